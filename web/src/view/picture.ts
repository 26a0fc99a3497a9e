import type { Layout } from 'pliant-wasm';
import type { Run } from '../engine/protocol';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { actuatorDrawables } from './actuators';
import { bodyDrawable } from './body';
import { boundsOfBodies, Camera } from './camera';
import { colliderDrawable } from './collider';
import { ColourScale, roundUp } from './colour-scale';
import { type Drawable, LAYERS, type Options, PLAIN } from './drawable';
import type { Palette } from './palette';
import { Pen } from './pen';

/** The height of the legend's strip, in pixels. Panes keep clear of it. */
export const LEGEND_HEIGHT = 36;

const drawables = new WeakMap<Layout, Drawable[]>();

function drawablesOf(layout: Layout): Drawable[] {
  const found = drawables.get(layout) ?? [
    ...layout.colliders.map(colliderDrawable),
    ...layout.bodies.map(bodyDrawable),
    ...actuatorDrawables(layout),
  ];
  drawables.set(layout, found);
  return found;
}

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
export class Picture {
  readonly pen = new Pen();
  readonly camera = new Camera();
  runs: readonly Run[] = [];
  options: Options = PLAIN;
  panes: Pane[] = [];
  scale: ColourScale | undefined;
  largestForce = 0;
  /** The height of the controls that lie over its top, in pixels. Panes keep clear of them too. */
  topInset = 0;

  private whole: Point = [1, 1];
  private columns = 1;

  get size(): Point {
    return this.whole;
  }

  /** Where the first pane starts. */
  get top(): number {
    return this.runs.length > 1 ? this.topInset : 0;
  }

  /** The scales only ever widen, until this is called. */
  resetScales(): void {
    this.scale = undefined;
    this.largestForce = 0;
  }

  /** Takes in what is to be drawn, and widens the scales to it. The camera is left to the caller. */
  update(runs: readonly Run[], options: Options, size: Point): void {
    if (runs.length !== this.runs.length || String(size) !== String(this.whole)) this.columns = bestColumns(runs, size);
    this.runs = runs;
    this.options = options;
    this.whole = size;
    const rows = Math.ceil(runs.length / this.columns);
    this.camera.size =
      runs.length > 1 ? [size[0] / this.columns, Math.max(size[1] - LEGEND_HEIGHT - this.topInset, 1) / rows] : size;

    if (options.field !== this.scale?.field) this.scale = options.field && new ColourScale(options.field);
    for (const { layout, frame } of runs) this.scale?.cover(layout, frame);
    if (!options.contacts) this.largestForce = 0;
    for (const { contacts } of options.contacts ? runs.flatMap(({ frame }) => frame.bodies) : []) {
      for (let i = 0; i < contacts.length; i += 3) {
        const force = Math.hypot(contacts[i + 1], contacts[i + 2]);
        if (force > this.largestForce) this.largestForce = roundUp(force);
      }
    }
  }

  /** Sets the camera and the scales so that they hold every one of these. */
  frameAll(shots: readonly (readonly Run[])[], options: Options, size: Point): void {
    for (const runs of shots) this.update(runs, options, size);
    this.camera.reset();
    this.camera.follow(shots.flat());
  }

  draw(palette: Palette): void {
    const { pen, camera, scale, options, largestForce, columns } = this;
    pen.clear();
    this.panes = this.runs.map(({ layout, frame }, index) => {
      const first = pen.vertexCount;
      const nodes = frame.bodies.map(({ positions }) => camera.project(positions));
      const context = { pen, camera, palette, options, scale, largestForce, nodes, frame };
      for (const layer of LAYERS) for (const drawable of drawablesOf(layout)) drawable[layer]?.(context);
      const origin: Point = [
        (index % columns) * camera.size[0],
        this.top + Math.floor(index / columns) * camera.size[1],
      ];
      return { origin, first, count: pen.vertexCount - first };
    });
  }
}
