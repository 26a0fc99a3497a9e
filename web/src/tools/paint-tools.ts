import { type Cell, edgesOf, type Lattice } from '../edit/grid';
import type { Ink } from '../edit/inks';
import { type BrushOptions, fillAt, latticeFor, paintStroke, patchAt } from '../edit/paint';
import { distance, fromAngle, heading, rotate, snap } from '../edit/plane';
import type { SceneQuery } from '../edit/scene-query';
import { cellsOf, type Stroke, type StrokeKind } from '../edit/strokes';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { drawLattice, drawMirror, inkColour, mirrorKnob, sizeText } from './guides';
import type { Painter } from './painter';
import type { EditTool, Input } from './tool';
import type { Workbench } from './workbench';

const HINTS: Record<StrokeKind, string> = {
  brush: 'Drag to paint. Paint that touches a body joins it; elsewhere it starts a new one.',
  line: 'Drag to draw a line. Shift keeps it level, upright or diagonal.',
  rectangle: 'Drag to draw a rectangle. With Empty, or the right button, it cuts a hole.',
  ellipse: 'Drag to draw an ellipse. Shift makes it a circle.',
};

function drawCells(painter: Painter, bench: Workbench, lattice: Lattice, cells: Cell[], ink: Ink, alpha: number): void {
  painter.cells(lattice, cells, { colour: inkColour(bench, ink), alpha });
  painter.lines(edgesOf(lattice, cells), { width: 1.5 });
}

/** Any paint tool drags the mirror by its knob. */
abstract class MirroredTool {
  protected movesMirror = false;

  constructor(protected readonly bench: Workbench) {}

  protected takesMirror({ at, reach }: Input): boolean {
    const { mirror } = this.bench.settings;
    return (this.movesMirror = mirror !== undefined && distance(mirrorKnob(this.bench, mirror), at) < 2 * reach);
  }

  protected dragMirror({ at }: Input): void {
    const { mirror } = this.bench.settings;
    if (mirror && this.movesMirror) this.bench.configure({ mirror: { ...mirror, at } });
  }

  protected drawGrid(painter: Painter, lattice: Lattice): void {
    drawLattice(painter, lattice);
    drawMirror(painter, this.bench, lattice);
  }
}

interface Painting {
  /** The scene before the stroke. Each move paints the whole stroke onto it anew. */
  base: SceneQuery;
  work: BrushOptions;
  path: Point[];
}

export class StrokeTool extends MirroredTool implements EditTool {
  private painting: Painting | undefined;

  constructor(
    bench: Workbench,
    private readonly figure: StrokeKind,
    private readonly erases = false,
  ) {
    super(bench);
  }

  get hint(): string {
    return this.erases ? 'Drag to erase. A hole that is closed all round lights up as a chamber.' : HINTS[this.figure];
  }

  down(input: Input): boolean {
    if (this.takesMirror(input)) return true;
    const { bench } = this;
    this.painting = { base: bench.query, work: bench.brushOptions(this.erases || input.secondary), path: [input.at] };
    if (this.figure === 'brush') this.paint(this.painting);
    return true;
  }

  move(input: Input): void {
    const { painting } = this;
    this.dragMirror(input);
    if (!painting) return;
    const { path, work } = painting;
    if (this.figure !== 'brush') {
      path[1] = input.shift ? this.regular(painting, input.at) : input.at;
    } else if (distance(input.at, path[path.length - 1]) > work.pixel / 2) {
      path.push(input.at);
      this.paint(painting);
    }
  }

  up(input: Input): void {
    this.move(input);
    const { painting } = this;
    this.painting = undefined;
    this.movesMirror = false;
    if (painting && this.figure !== 'brush') this.paint(painting);
    this.bench.design.endGesture();
  }

  cancel(): boolean {
    const { painting } = this;
    this.painting = undefined;
    this.movesMirror = false;
    this.bench.design.cancelGesture(painting);
    return painting !== undefined;
  }

  draw(painter: Painter, pointer: Input | undefined): void {
    const { bench, painting } = this;
    const { base, work } = painting ?? { base: bench.query, work: bench.brushOptions(this.erases) };
    const path = painting?.path ?? (pointer && !this.movesMirror ? [pointer.at] : []);
    const lattice = latticeFor(base, path.length > 0 ? this.stroke(path) : undefined, work);
    this.drawGrid(painter, lattice);
    if (path.length === 0) return;
    drawCells(painter, bench, lattice, cellsOf(lattice, this.stroke(path)), work.ink, painting ? 0.85 : 0.5);
    if (this.figure === 'brush' || path.length < 2) return;
    const [from, to] = path.map((point) => lattice.cellAt(point));
    const sides = [0, 1].map((axis) => (Math.abs(to[axis] - from[axis]) + 1) * lattice.pixel[axis]);
    painter.label(path[1], sizeText(this.figure === 'line' ? [distance(path[0], path[1])] : sides));
  }

  private stroke(path: readonly Point[]): Stroke {
    const { figure } = this;
    const { brushWidth, wallWidth, hollow, mirror } = this.bench.settings;
    return { figure, path, hollow, mirror, width: figure === 'brush' || figure === 'line' ? brushWidth : wallWidth };
  }

  /** The end that makes a square, a circle, or a line at a multiple of 45° to the pixels. */
  private regular({ base, work, path: [start] }: Painting, end: Point): Point {
    const { angle } = latticeFor(base, this.stroke([start]), work);
    const [x, y] = rotate(g.subtract(end, start), -angle);
    const side = Math.max(Math.abs(x), Math.abs(y));
    const line = g.scale(fromAngle(snap(heading([x, y]), Math.PI / 4)), Math.hypot(x, y));
    return g.add(start, rotate(this.figure === 'line' ? line : [x < 0 ? -side : side, y < 0 ? -side : side], angle));
  }

  private paint(painting: Painting): void {
    const { base, path, work } = painting;
    this.bench.apply(() => paintStroke(base, this.stroke(path), work), painting);
  }
}

export class FillTool extends MirroredTool implements EditTool {
  readonly hint = 'Click a patch of one paint to repaint it, or a closed hole to fill it.';
  readonly clicks = true;

  down(input: Input): boolean {
    this.takesMirror(input);
    return true;
  }

  move(input: Input): void {
    this.dragMirror(input);
  }

  up({ at, secondary }: Input): void {
    const { bench } = this;
    if (!this.cancel()) bench.apply((query) => fillAt(query, at, bench.brushOptions(secondary), bench.settings.mirror));
  }

  cancel(): boolean {
    const moved = this.movesMirror;
    this.movesMirror = false;
    return moved;
  }

  draw(painter: Painter, pointer: Input | undefined): void {
    const { bench } = this;
    const patch = pointer && patchAt(bench.query, pointer.at, bench.settings.mirror);
    this.drawGrid(painter, patch?.lattice ?? latticeFor(bench.query, undefined, bench.brushOptions(false)));
    if (patch) drawCells(painter, bench, patch.lattice, patch.cells, bench.ink, 0.5);
  }
}
