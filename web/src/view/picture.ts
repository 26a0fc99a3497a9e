import type { Run } from '../engine/protocol';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { boundsOfBodies, Camera } from './camera';
import { type Easel, type Options, paint, PLAIN } from './paint';
import { type Colour, FIELDS, type Palette } from './palette';
import { Pen } from './pen';

/** The height of the legend's strip, in pixels. Panes keep clear of it. */
export const LEGEND_HEIGHT = 36;

/** The number of columns in which the runs come out largest. A shape is taken to grow no flatter than 3 : 2. */
function bestColumns(runs: readonly Run[], [width, height]: Point): number {
  const box = boundsOfBodies(runs);
  const aspect = box ? Math.min(Math.max(g.sizeOf(box)[0] / g.sizeOf(box)[1], 2 / 3), 3 / 2) : 1;
  const fit = (columns: number) => Math.min(width / columns / aspect, height / Math.ceil(runs.length / columns));
  return runs.map((_, index) => index + 1).reduce((best, columns) => (fit(columns) > fit(best) ? columns : best), 1);
}

/** The part of the picture that shows one run. It has the camera's size. */
export interface Pane {
  /** In pixels from the picture's top left corner. */
  origin: Point;
  /** Its range of the pen's vertices. */
  first: number;
  count: number;
}

/** Runs side by side as triangles, under one camera and one colour scale. It knows nothing of the DOM or WebGL. */
export class Picture implements Easel {
  readonly pen = new Pen();
  readonly camera = new Camera();
  runs: readonly Run[] = [];
  options: Options = PLAIN;
  size: Point = [1, 1];
  panes: Pane[] = [];
  reach = 0;
  largestForce = 0;
  /** The height of the controls that lie over its top, in pixels. Panes keep clear of them too. */
  topInset = 0;

  private columns = 1;

  /** Where the first pane starts. */
  get top(): number {
    return this.runs.length > 1 ? this.topInset : 0;
  }

  /** Of the field's colour map. */
  get stops(): readonly Colour[] {
    return FIELDS[this.options.field ?? 'stress'].stops;
  }

  /** The scales only ever widen, so that colours can be compared along a run, until this is called. */
  resetScales(): void {
    this.reach = this.largestForce = 0;
  }

  /** Takes in what is to be drawn, and widens the scales to it. The camera is left to the caller. */
  update(runs: readonly Run[], options: Options, size: Point): void {
    if (runs.length !== this.runs.length || String(size) !== String(this.size)) this.columns = bestColumns(runs, size);
    if (options.field !== this.options.field) this.reach = 0;
    this.runs = runs;
    this.options = options;
    this.size = size;
    const rows = Math.ceil(runs.length / this.columns);
    this.camera.size =
      runs.length > 1 ? [size[0] / this.columns, Math.max(size[1] - LEGEND_HEIGHT - this.topInset, 1) / rows] : size;

    for (const { frame } of runs) {
      this.largestForce = options.contacts ? Math.max(this.largestForce, frame.largestForce) : 0;
      for (const { fields } of frame.bodies)
        this.reach = Math.max(this.reach, (options.field && fields[options.field]?.reach) ?? 0);
    }
  }

  /** Sets the camera and the scales so that they hold every one of these. */
  frameAll(shots: readonly (readonly Run[])[], options: Options, size: Point): void {
    for (const runs of shots) this.update(runs, options, size);
    this.camera.reset();
    this.camera.follow(shots.flat());
  }

  draw(palette: Palette): void {
    const { pen, camera, columns } = this;
    pen.clear();
    this.panes = this.runs.map((run, index) => {
      const first = pen.vertexCount;
      paint(this, palette, run);
      const origin: Point = [
        (index % columns) * camera.size[0],
        this.top + Math.floor(index / columns) * camera.size[1],
      ];
      return { origin, first, count: pen.vertexCount - first };
    });
  }
}
