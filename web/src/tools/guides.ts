// What is drawn over the design to help with editing it.

import { namesIn } from '../design/parts';
import { pressureIn } from '../edit/chambers';
import { readDirected } from '../edit/directed';
import type { Lattice } from '../edit/grid';
import type { HitShape } from '../edit/hit-test';
import type { Ink } from '../edit/inks';
import { entryOf } from '../edit/parts';
import { cornersOf } from '../edit/plane';
import { axesIn, type Mirror } from '../edit/strokes';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { formatQuantity } from '../math/units';
import { type Colour, materialColour } from '../view/palette';
import type { Painter, Style } from './painter';
import type { Workbench } from './workbench';

const ARROW = 40;

export function inkColour({ stage: { palette }, design }: Workbench, ink: Ink): Colour {
  if (ink.kind !== 'material') {
    return { rigid: palette.rigid, muscle: palette.actuators.active, empty: palette.background }[ink.kind];
  }
  // One that is not in the scene yet will be its next.
  const names = namesIn(design.scene, 'materials');
  const next = Math.max(names.length, ink.name === 'stiff' ? 1 : 0);
  return materialColour(palette, names.includes(ink.name) ? names.indexOf(ink.name) : next);
}

export function sizeText(lengths: readonly number[]): string {
  return formatQuantity(lengths, 'm')
    .replace(/[()]|\.0+\b/g, '')
    .replace(', ', ' × ');
}

/** The part of a lattice that the stage shows. */
function visible({ stage }: Painter, lattice: Lattice) {
  return g.boundingBox(cornersOf([[0, 0], stage.size]).map((corner) => lattice.fromWorld(stage.toWorld(corner))));
}

function ruling(painter: Painter, lattice: Lattice, axis: number, at: number): Segment {
  const [from, to] = visible(painter, lattice).map(([x, y]) => lattice.toWorld(axis === 0 ? [at, y] : [x, at]));
  return [from, to];
}

export function drawLattice(painter: Painter, lattice: Lattice): void {
  const spacing = Math.min(...lattice.pixel) * painter.stage.zoom;
  if (spacing < 1) return;
  const [low, high] = visible(painter, lattice);
  const rulings = (every: number) =>
    [0, 1].flatMap((axis) => {
      const first = Math.ceil(low[axis] / every);
      const length = high[axis] / every - first + 1;
      return Array.from({ length }, (_, i) => ruling(painter, lattice, axis, (first + i) * every));
    });
  const style = { colour: painter.stage.palette.outline, width: 1 };
  if (spacing >= 4) painter.lines(rulings(1), { ...style, alpha: Math.min(spacing / 160, 0.07) });
  painter.lines(rulings(10), { ...style, alpha: 0.07 });
}

/** The knob lies on the axis, near an edge of the stage, out of the drawing's way. */
export function mirrorKnob({ stage }: Workbench, { at, leftRight, upDown }: Mirror): Point {
  const [x, y] = stage.toScreen(at);
  return stage.toWorld([leftRight ? x : 30, upDown ? y : stage.size[1] - 30]);
}

export function drawMirror(painter: Painter, bench: Workbench, lattice: Lattice): void {
  const { mirror } = bench.settings;
  if (!mirror) return;
  const axes = axesIn(lattice, mirror);
  const shown = [mirror.leftRight, mirror.upDown].flatMap((on, axis) =>
    on ? [ruling(painter, lattice, axis, axes[axis])] : [],
  );
  painter.lines(shown, { dashed: true, width: 1.5 });
  const knob = mirrorKnob(bench, { ...mirror, at: lattice.toWorld(axes) });
  painter.knob(knob, 9, 9);
  painter.cross(knob, 4);
}

export function drawHitShape(painter: Painter, { lines, dots }: HitShape, style: Style = {}): void {
  painter.lines(lines, { width: 2.5, ...style });
  painter.dots(dots, dots.length > 1 ? 2.5 : 5, style);
}

/** Sealed chambers that have no air yet, muscles, forces and probes; and over a preview, the bodies that a tool would meet. */
export function drawDesign(painter: Painter, bench: Workbench): void {
  const { query, chambers, hitShapes, design, stage } = bench;
  if (design.preview) for (const { shape } of query.shapes()) painter.lines(shape.edges, { dashed: true, width: 1.5 });
  const colour = stage.palette.actuators.pressure;
  for (const chamber of chambers.filter((chamber) => !pressureIn(query, chamber))) {
    painter.inside(chamber.edges, { colour, alpha: 0.16 });
    painter.lines(chamber.edges, { colour, width: 1.5 });
  }
  for (const { part, lines, dots } of hitShapes) {
    const actuator = entryOf(design.scene, 'actuators', part);
    if (actuator?.type === 'active') painter.inside(lines, { colour: stage.palette.actuators.active, alpha: 0.3 });
    if (dots.length === 0) continue;
    // A force that eases in is still zero at rest, so the picture has no arrow for it.
    const force = actuator?.type === 'force' && readDirected(actuator.force);
    if (force) {
      const tip = g.shift(g.mean(dots), force.along, ARROW / stage.zoom);
      painter.arrow([g.mean(dots), tip], { colour: stage.palette.actuators.force, width: 2.5 });
    }
    if (part.section !== 'probes') continue;
    const [at, style] = [g.mean(dots), { colour: stage.palette.outline }];
    painter.knob(at, 4, 4, style);
    painter.cross(at, 7, style);
    painter.label(at, part.name, style);
  }
}
