import type { Run } from '../engine/protocol';
import * as g from '../math/geometry';
import type { Box, Point } from '../math/geometry';
import { itemsOf, placesOf } from './items';

/** The share of the view's shorter side that stays free all round, and the least in pixels, but in a small pane. */
const MARGIN = 0.13;
const MIN_MARGIN = 36;
/** The camera keeps where the bodies have been, up to this many times their size away. Then it follows them. */
const TRAIL = 1.5;
/** The time constant of the exponential smoothing, in seconds. */
const EASING = 0.2;
/** In pixels a metre. */
const ZOOMS = [1e-2, 1e9];
/** What is shown of a scene with no body. */
const BLANK = g.pairOf(-0.05, -0.025, 0.05, 0.025);
/** The sections that the camera does not follow. */
const SCENERY = ['colliders', 'fluid'];

/** With their actuators, such as the fixed end of a spring. Undefined if there are no bodies. */
export function boundsOfBodies(runs: readonly Run[]): Box | undefined {
  const parts = runs.flatMap(({ frame }) => frame.parts.filter(({ section }) => !SCENERY.includes(section)));
  const points = placesOf(parts.flatMap(itemsOf));
  return points.length > 0 ? g.boundingBox(points) : undefined;
}

/** The scene's own bounds, or as much of each collider and of the water's surface as is near the bodies. */
function scenery({ layout, frame }: Run, bodies: Box): readonly Point[] {
  if (layout.bounds) return layout.bounds;
  const near = g.inflate(bodies, Math.max(...g.sizeOf(bodies)));
  const items = frame.parts.filter(({ section }) => SCENERY.includes(section)).flatMap(itemsOf);
  const points = items.flatMap((item) => {
    if (!item.endless) return placesOf([item]);
    const [[at, start], [, end]] = item.paths[0];
    const ahead = g.subtract(end, start);
    return [g.shift(at, ahead, g.dot(g.subtract(g.centreOf(bodies), at), ahead))];
  });
  return points.filter((point) => g.length(g.subtract(g.clampTo(near, point), point)) === 0);
}

export interface View {
  centre: Point;
  /** Pixels a metre. */
  zoom: number;
}

/**
 * Keeps the motion in view, until it is placed. Screen coordinates are CSS pixels from the bottom left corner, with
 * y up.
 */
export class Camera {
  private screen: Point = [1, 1];
  private placed: View | undefined;
  private goal: Box | undefined;
  private shown = BLANK;
  /** The view's size when following resumed, or 0. After that it tracks only the bodies, not the scenery. */
  private resumedAt = 0;

  get size(): Point {
    return this.screen;
  }

  /** When a panel takes some of the height, a placed picture stays where it is. */
  set size(size: Point) {
    const { placed, screen } = this;
    if (placed && size[0] === screen[0]) {
      this.placed = { ...placed, centre: g.shift(placed.centre, [0, 1], (screen[1] - size[1]) / 2 / placed.zoom) };
    }
    this.screen = size;
  }

  get following(): boolean {
    return !this.placed;
  }

  get view(): View {
    return this.placed ?? this.viewOf(this.shown);
  }

  get zoom(): number {
    return this.view.zoom;
  }

  viewOf(box: Box): View {
    const [width, height] = g.sizeOf(box);
    return { centre: g.centreOf(box), zoom: Math.min(this.room[0] / width, this.room[1] / height, ZOOMS[1]) };
  }

  /** A flat list of points of the world, on the screen. */
  project(flat: ArrayLike<number>): Float64Array {
    const { size } = this;
    const { centre, zoom } = this.view;
    const result = new Float64Array(flat.length);
    for (let i = 0; i < flat.length; i++) result[i] = (flat[i] - centre[i & 1]) * zoom + size[i & 1] / 2;
    return result;
  }

  unproject(point: Point): Point {
    const { centre, zoom } = this.view;
    return g.shift(centre, g.shift(point, this.size, -0.5), 1 / zoom);
  }

  place(view = this.view): void {
    this.placed = view;
  }

  /** Zooms by a factor, and carries what is at one point of the screen to another. */
  move(from: Point, to: Point, factor = 1): void {
    const zoom = Math.min(Math.max(this.zoom * factor, ZOOMS[0]), ZOOMS[1]);
    this.place({ zoom, centre: g.shift(this.unproject(from), g.shift(to, this.size, -0.5), -1 / zoom) });
  }

  /** Follows the bodies again, from the present view. */
  resume(): void {
    const { centre, zoom } = this.view;
    this.goal = this.shown = [g.shift(centre, this.room, -0.5 / zoom), g.shift(centre, this.room, 0.5 / zoom)];
    this.resumedAt = Math.max(...g.sizeOf(this.shown));
    this.placed = undefined;
  }

  /** The next frame is fitted anew. */
  reset(): void {
    this.goal = this.placed = undefined;
    this.shown = BLANK;
    this.resumedAt = 0;
  }

  /** Takes in the bodies at once, and sets the goal for the rest. */
  follow(runs: readonly Run[]): void {
    if (this.placed) return;
    const bodies = boundsOfBodies(runs);
    if (!bodies) return;
    const wanted = this.resumedAt ? bodies : g.boundingBox([...bodies, ...scenery(runs[0], bodies)]);
    const limit = g.inflate(wanted, Math.max(TRAIL * Math.max(...g.sizeOf(wanted)), this.resumedAt));
    const trail = (box: Box) => box.map((corner) => g.clampTo(limit, corner));
    this.shown = this.goal ? g.boundingBox([...bodies, ...trail(this.shown)]) : wanted;
    this.goal = g.boundingBox([...wanted, ...trail(this.goal ?? wanted)]);
  }

  /** Moves towards the goal. Returns whether it has further to go. */
  ease(seconds: number): boolean {
    const { goal } = this;
    if (!goal || this.placed) return false;
    const eased = this.shown.map((corner, index) => g.mix(corner, goal[index], 1 - Math.exp(-seconds / EASING)));
    this.shown = g.boundingBox(eased);
    const moving = this.shown.some((corner, index) => g.length(g.subtract(corner, goal[index])) * this.zoom > 0.5);
    if (!moving) this.shown = goal;
    return moving;
  }

  /** The screen, less its margins. */
  private get room(): Point {
    const { size } = this;
    const inner = (side: number) => side - 2 * Math.max(MARGIN * Math.min(...size), Math.min(MIN_MARGIN, side / 6));
    return [inner(size[0]), inner(size[1])];
  }
}
