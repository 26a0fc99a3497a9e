// Painting. A stroke goes into the body that it touches, joins those that it bridges, and elsewhere starts a new one.

import { setIn } from '../design/path';
import type { Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { outlineOf } from './colliders';
import { AROUND, type Cell, EMPTY, keyOf, Lattice, Picture, PLAIN } from './grid';
import { type Ink, paintableMaterials, paintFor, withMaterial } from './inks';
import { absorb, canAbsorb, isPlain } from './merge';
import { bodyPart, create } from './parts';
import { cornersOf, longAxis } from './plane';
import { setPixels, windowAround } from './regrid';
import { addMuscle } from './rig';
import { PixelShape } from './shape';
import { cellsOf, flood, type Mirror, mirrored, type Stroke } from './strokes';
import { checkPixelCount, type Edit, readable, Refusal, type Survey } from './survey';
import { place } from './values';

export interface Brushwork {
  ink: Ink;
  /** Changes only pixels that have material. */
  inside?: boolean;
  /** The body whose pixels a new one copies. */
  body?: string;
  /** Of a new body's pixels, in metres, if there is none to copy. */
  pixel: number;
}

function drawnBodies(survey: Survey, first: string | undefined): { name: string; shape: PixelShape }[] {
  const drawn = survey.shapes().flatMap(({ name, shape }) => (shape instanceof PixelShape ? [{ name, shape }] : []));
  return drawn.sort((a, b) => Number(b.name === first) - Number(a.name === first));
}

/** New bodies line up with the old, so that a later stroke can join them. */
function blankLattice(survey: Survey, { body, pixel }: Brushwork): Lattice {
  const lattices = drawnBodies(survey, body).map(({ shape }) => shape.lattice);
  const [first = new Lattice([0, 0], [pixel, pixel])] = lattices;
  return lattices.find(({ angle }) => angle === 0) ?? new Lattice(first.origin, first.pixel);
}

function touched(survey: Survey, stroke: Stroke, { body, ink, inside }: Brushwork) {
  const reach: Cell[] = ink.kind === 'empty' || inside ? [[0, 0]] : AROUND;
  const covered = readable(drawnBodies(survey, body), (entry) => ({
    ...entry,
    cells: cellsOf(entry.shape.lattice, stroke),
  }));
  const met = covered.filter(({ shape, cells }) =>
    cells.some((cell) => reach.some((step) => shape.picture.isSolid(g.add(cell, step)))),
  );
  // The first takes in the others, so it is the one with most to lose.
  const plain = (name: string) => Number(isPlain(survey.body(name)));
  return met.sort((a, b) => plain(a.name) - plain(b.name) || b.shape.area - a.shape.area);
}

/** The pixels that a stroke would go on. */
export function latticeFor(survey: Survey, stroke: Stroke | undefined, work: Brushwork): Lattice {
  const target = stroke && touched(survey, stroke, { ...work, inside: false }).at(0);
  return target?.shape.lattice ?? blankLattice(survey, work);
}

/** Paint stops short of colliders and other bodies, which it must not touch at the start. */
function clearOfOthers(survey: Survey, name: string | undefined, lattice: Lattice): (cell: Cell) => boolean {
  const others = [
    ...survey.shapes().flatMap((other) => (other.name === name ? [] : [other.shape])),
    ...readable(survey.scene.colliders, (collider) => outlineOf(survey, collider)),
  ];
  const samples = [
    ...cornersOf([
      [-0.01, -0.01],
      [1.01, 1.01],
    ]),
    [0.5, 0.5] as const,
  ];
  return (cell) => !others.some((other) => samples.some((step) => other.contains(lattice.toWorld(g.add(cell, step)))));
}

/** What makes a first drawing behave like rubber on a bench: it settles, and it grips. */
export function furnished(scene: Scene): Scene {
  if (scene.bodies?.length) return scene;
  const damped = setIn(scene, ['damping'], scene.damping ?? 20);
  return setIn(damped, ['contact', 'body_friction'], scene.contact?.body_friction ?? 0.8);
}

function startBody(survey: Survey, lattice: Lattice, cells: readonly Cell[], ink: Ink): Required<Edit> {
  const window = windowAround(cells);
  const [columns, rows] = g.sizeOf(window);
  checkPixelCount(columns * rows);
  const solid = new Set(cells.map(keyOf));
  const picture = Picture.of(columns, rows, (cell) => (solid.has(keyOf(g.add(cell, window[0]))) ? PLAIN : EMPTY));
  const soft = ink.kind === 'material' ? ink.name : paintableMaterials(survey.scene)[0];
  const material = ink.kind === 'rigid' ? 'plastic' : soft;
  return create(withMaterial(furnished(survey.scene), material), 'bodies', ink.kind === 'rigid' ? 'block' : 'body', {
    ...(ink.kind === 'rigid' && { kind: 'rigid' }),
    material,
    pixels: {
      size: place([columns * lattice.pixel[0], rows * lattice.pixel[1]]),
      center: place(lattice.toWorld(g.centreOf(window))),
      rows: picture.write(),
    },
  });
}

/** Muscle that is painted onto muscle extends it. Elsewhere it is a new one, with fibres along the stroke. */
function paintMuscle(survey: Survey, name: string, cells: readonly Cell[], along: readonly Point[]): Edit {
  const { picture } = survey.pixels(name);
  const under = new Set(cells.map((cell) => picture.at(cell)));
  for (const entry of survey.scene.actuators ?? []) {
    const paint = entry.type === 'active' && entry.body === name && entry.elements?.paint;
    if (!paint || !under.has(paint)) continue;
    const scene = setPixels(
      survey,
      name,
      cells.map((cell) => [cell, paint]),
    );
    return { scene, select: { section: 'actuators', name: entry.name } };
  }
  const body = survey.body(name);
  const material = body.kind === 'rigid' ? paintableMaterials(survey.scene)[0] : body.material;
  const { scene, paint } = paintFor(survey, name, { material, rigid: false }, 'M');
  const painted = setPixels(
    survey.of(scene),
    name,
    cells.map((cell) => [cell, paint]),
  );
  return addMuscle(survey.of(painted), name, paint, longAxis(along).angle);
}

function paintCells(
  survey: Survey,
  name: string,
  all: readonly Cell[],
  { ink, inside }: Brushwork,
  along: readonly Point[],
): Edit {
  const { picture, lattice } = survey.pixels(name);
  const isClear = clearOfOthers(survey, name, lattice);
  const cells = all.filter((cell) => picture.isSolid(cell) || (!inside && isClear(cell)));
  if (cells.length === 0) return { scene: survey.scene };
  if (ink.kind === 'muscle') return paintMuscle(survey, name, cells, along);
  const wanted = {
    material: ink.kind === 'material' ? ink.name : survey.body(name).material,
    rigid: ink.kind === 'rigid',
  };
  const { scene, paint } =
    ink.kind === 'empty' ? { scene: survey.scene, paint: EMPTY } : paintFor(survey, name, wanted);
  return {
    scene: setPixels(
      survey.of(scene),
      name,
      cells.map((cell) => [cell, paint]),
    ),
    select: bodyPart(name),
  };
}

export function paintStroke(survey: Survey, stroke: Stroke, work: Brushwork): Edit {
  const targets = touched(survey, stroke, work);
  const centres = (lattice: Lattice) =>
    cellsOf(lattice, { ...stroke, mirror: undefined }).map((cell) => lattice.centreOf(cell));
  if (work.ink.kind === 'empty' || work.inside) {
    return targets.reduceRight<Edit>(
      ({ scene }, { name, shape, cells }) => paintCells(survey.of(scene), name, cells, work, centres(shape.lattice)),
      { scene: survey.scene },
    );
  }

  let name = targets.at(0)?.name;
  let { scene } = survey;
  if (name === undefined) {
    const lattice = blankLattice(survey, work);
    const cells = cellsOf(lattice, stroke).filter(clearOfOthers(survey, undefined, lattice));
    if (cells.length === 0)
      throw new Refusal('There is no room to draw there. Meshes and obstacles cannot be painted.');
    const started = startBody(survey, lattice, cells, work.ink);
    if (work.ink.kind !== 'muscle') return started;
    [scene, name] = [started.scene, started.select.name];
  }
  for (const other of targets.slice(1)) {
    if (canAbsorb(survey.of(scene), name, other.name)) scene = absorb(survey.of(scene), name, other.name);
  }
  const { lattice } = survey.of(scene).pixels(name);
  return paintCells(survey.of(scene), name, cellsOf(lattice, stroke), work, centres(lattice));
}

/** The patch of one paint, or the closed void, at a point. */
export function patchAt(survey: Survey, point: Point, mirror?: Mirror) {
  const bodies = drawnBodies(survey, undefined).sort(
    (a, b) => Number(b.shape.contains(point)) - Number(a.shape.contains(point)),
  );
  for (const { name, shape } of bodies) {
    const { picture, lattice } = shape;
    const [own, ...images] = mirrored(lattice, [lattice.cellAt(point)], mirror).map((seed) => flood(picture, seed));
    if (own.length > 0) return { name, lattice, own, cells: own.concat(...images) };
  }
  return undefined;
}

export function fillAt(survey: Survey, point: Point, work: Brushwork, mirror?: Mirror): Edit {
  const patch = patchAt(survey, point, mirror);
  if (!patch) throw new Refusal('Fill works on a drawn body, or in a hole that is closed all round.');
  const along = patch.own.map((cell) => patch.lattice.centreOf(cell));
  return paintCells(survey, patch.name, patch.cells, { ...work, inside: false }, along);
}
