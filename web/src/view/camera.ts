import type { Layout } from 'pliant-wasm';
import type { Frame } from '../engine/protocol';
import * as g from './geometry';
import type { Box, Point } from './geometry';

/** The share of the view's shorter side that stays free all round, and the least in pixels. */
const MARGIN = 0.11;
const LEAST_MARGIN = 36;
/** The camera keeps where the bodies have been, up to this many times their size away. Then it follows them. */
const TRAIL = 1.5;
/** It closes all but 1/e of the way to its goal in this many seconds. */
const EASING = 0.2;

function boundsOfBodies(layout: Layout, frame: Frame): Box {
  const corners = layout.bodies.flatMap((body, index) =>
    g.boxAround(Array.from(body.boundary, (node) => g.pointAt(frame.bodies[index].positions, node))),
  );
  const anchors = layout.actuators.filter(({ type, toBody }) => type === 'spring' && toBody < 0);
  return g.boxAround([...corners, ...anchors.map(({ anchor }) => anchor)]);
}

/** The bodies, with as much of each collider as is near them. */
function boundsOfScene(layout: Layout, frame: Frame, bodies: Box): Box {
  const reach = Math.max(...g.sizeOf(bodies));
  const near = g.inflate(bodies, reach);
  const points = layout.colliders.flatMap(({ outline, normal }, index) => {
    const position = g.pointAt(frame.colliders[index], 0);
    if (outline.length > 0) return g.pointsOf(outline).map((point) => g.add(point, position));
    const centre = g.centreOf(bodies);
    return [g.shift(centre, normal, g.dot(g.subtract(position, centre), normal))];
  });
  const isNear = (point: Point) => g.length(g.subtract(g.clampTo(near, point), point)) === 0;
  return g.boxAround([...bodies, ...points.filter(isNear)]);
}

/** Keeps the motion in view. Screen coordinates are CSS pixels from the bottom left corner, with y up. */
export class Camera {
  /** Of the screen. */
  size: Point = [1, 1];
  private goal: Box | undefined;
  private shown: Box = [
    [0, 0],
    [1, 1],
  ];

  /** Pixels a metre. */
  get zoom(): number {
    const margin = Math.max(MARGIN * Math.min(...this.size), LEAST_MARGIN);
    const [width, height] = g.sizeOf(this.shown);
    return Math.min(Math.max(this.size[0] - 2 * margin, 1) / width, Math.max(this.size[1] - 2 * margin, 1) / height);
  }

  /** A flat list of points of the world, on the screen. */
  project(flat: ArrayLike<number>): Float64Array {
    const { zoom, size } = this;
    const centre = g.centreOf(this.shown);
    const result = new Float64Array(flat.length);
    for (let i = 0; i < flat.length; i++) result[i] = (flat[i] - centre[i & 1]) * zoom + size[i & 1] / 2;
    return result;
  }

  /** The next frame is fitted anew. */
  forget(): void {
    this.goal = undefined;
  }

  /** Takes in the bodies at once, and sets the goal for the rest. */
  follow(layout: Layout, frame: Frame): void {
    if (layout.bodies.length === 0) return;
    const bodies = boundsOfBodies(layout, frame);
    const wanted = g.boxAround([...bodies, ...(layout.bounds ?? boundsOfScene(layout, frame, bodies))]);
    const limit = g.inflate(wanted, TRAIL * Math.max(...g.sizeOf(wanted)));
    const trail = (box: Box) => box.map((corner) => g.clampTo(limit, corner));
    this.shown = this.goal ? g.boxAround([...bodies, ...trail(this.shown)]) : wanted;
    this.goal = g.boxAround([...wanted, ...trail(this.goal ?? wanted)]);
  }

  /** Moves towards the goal. Returns whether it has further to go. */
  ease(seconds: number): boolean {
    const { goal } = this;
    if (!goal) return false;
    const eased = this.shown.map((corner, index) => g.mix(corner, goal[index], 1 - Math.exp(-seconds / EASING)));
    this.shown = g.boxAround(eased);
    const moving = this.shown.some((corner, index) => g.length(g.subtract(corner, goal[index])) * this.zoom > 0.5);
    if (!moving) this.shown = goal;
    return moving;
  }
}
