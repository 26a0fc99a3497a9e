import type { Cell, Lattice } from '../edit/grid';
import { cornersOf } from '../edit/plane';
import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';
import { type Colour, cssColour } from '../view/palette';
import type { Viewer } from '../view/viewer';

export interface Style {
  colour?: Colour;
  alpha?: number;
  width?: number;
  dashed?: boolean;
}

/** Draws things of the world over the stage. Sizes are in CSS pixels, and the colour defaults to the accent. */
export class Painter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly stage: Viewer,
  ) {}

  lines(segments: readonly Segment[], style: Style = {}): void {
    const path = new Path2D();
    for (const [from, to] of segments) {
      path.moveTo(...this.stage.toScreen(from));
      path.lineTo(...this.stage.toScreen(to));
    }
    this.styled(style).stroke(path);
  }

  /** Fills closed loops, whose segments may come in any order: the triangles from one point to each cancel outside. */
  inside(edges: readonly Segment[], style: Style): void {
    const path = new Path2D();
    for (const edge of edges) {
      path.moveTo(...this.stage.toScreen(edges[0][0]));
      for (const end of edge) path.lineTo(...this.stage.toScreen(end));
    }
    this.styled(style).fill(path);
  }

  cells(lattice: Lattice, cells: readonly Cell[], style: Style): void {
    const [origin, x, y] = g.pointsOf([0, 0, 1, 0, 0, 1]).map((point) => this.stage.toScreen(lattice.toWorld(point)));
    const path = new Path2D();
    for (const cell of cells) path.rect(...cell, 1, 1);
    const context = this.styled(style);
    context.save();
    context.transform(...g.subtract(x, origin), ...g.subtract(y, origin), ...origin);
    context.fill(path);
    context.restore();
  }

  box(box: Box, style: Style = {}): void {
    this.lines(g.segmentsOf(cornersOf(box), true), { width: 1, ...style });
  }

  dots(points: readonly Point[], radius: number, style: Style = {}): void {
    const path = new Path2D();
    for (const point of points) {
      const [x, y] = this.stage.toScreen(point);
      path.moveTo(x + radius, y);
      path.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.styled(style).fill(path);
  }

  /** A shape with the background's colour inside. Corners as large as its size make it round. */
  knob(at: Point, size: number, corner: number, style: Style = {}): void {
    const [x, y] = this.stage.toScreen(at);
    const path = new Path2D();
    path.roundRect(x - size, y - size, 2 * size, 2 * size, corner);
    this.styled({ colour: this.stage.palette.background }).fill(path);
    this.styled({ width: 1.5, ...style }).stroke(path);
  }

  cross(at: Point, size: number, style: Style = {}): void {
    const reach = size / this.stage.zoom;
    const arm = (direction: Point): Segment => [g.shift(at, direction, -reach), g.shift(at, direction, reach)];
    this.lines([arm([1, 0]), arm([0, 1])], { width: 1.5, ...style });
  }

  arrow([from, to]: Segment, style: Style = {}): void {
    const back = g.scale(g.unit(g.subtract(from, to)), 9 / this.stage.zoom);
    const barb = (side: number): Segment => [to, g.shift(g.add(to, back), g.perp(back), side * 0.55)];
    this.lines([[from, to], barb(1), barb(-1)], style);
  }

  /** Above and to the right of a point, and always inside the stage. */
  label(at: Point, text: string, style: Style = {}): void {
    const context = this.styled({ colour: this.stage.palette.background, width: 4 });
    context.font = '12px system-ui, sans-serif';
    const [x, y] = this.stage.toScreen(at);
    const place = [Math.min(x + 10, this.stage.size[0] - context.measureText(text).width - 4), y - 10] as const;
    context.strokeText(text, ...place);
    this.styled(style).fillText(text, ...place);
  }

  private styled({
    colour = this.stage.palette.accent,
    alpha = 1,
    width = 2,
    dashed,
  }: Style): CanvasRenderingContext2D {
    const { context } = this;
    context.fillStyle = context.strokeStyle = cssColour(colour);
    context.globalAlpha = alpha;
    context.lineWidth = width;
    context.lineCap = context.lineJoin = 'round';
    context.setLineDash(dashed ? [5, 5] : []);
    return context;
  }
}
