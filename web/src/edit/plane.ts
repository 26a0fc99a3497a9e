// The geometry that editing needs beyond what drawing does.

import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';

export const distance = (a: Point, b: Point): number => g.length(g.subtract(a, b));
export const heading = ([x, y]: Point): number => Math.atan2(y, x);
export const fromAngle = (angle: number): Point => [Math.cos(angle), Math.sin(angle)];
export const snap = (value: number, step: number): number => Math.round(value / step) * step;
export const snapPoint = ([x, y]: Point, step: number): Point => [snap(x, step), snap(y, step)];

export function totalLength(segments: readonly Segment[]): number {
  return segments.reduce((sum, [from, to]) => sum + distance(from, to), 0);
}

export function rotate(vector: Point, angle: number): Point {
  return g.add(g.scale(vector, Math.cos(angle)), g.scale(g.perp(vector), Math.sin(angle)));
}

/** A unit vector to six decimals, as a scene would give it. */
export function direction([x, y]: Point): Point {
  return [Number(x.toFixed(6)) || 0, Number(y.toFixed(6)) || 0];
}

export function inBox([min, max]: Box, [x, y]: Point): boolean {
  return x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1];
}

export function boxesOverlap([min, max]: Box, [low, high]: Box): boolean {
  return min[0] <= high[0] && low[0] <= max[0] && min[1] <= high[1] && low[1] <= max[1];
}

/** Counter-clockwise from the bottom left. */
export function cornersOf([min, max]: Box): Point[] {
  return [min, [max[0], min[1]], max, [min[0], max[1]]];
}

export function nearestOnSegment([from, to]: Segment, point: Point): Point {
  const span = g.subtract(to, from);
  const share = g.dot(g.subtract(point, from), span) / (g.dot(span, span) || 1);
  return g.mix(from, to, Math.min(Math.max(share, 0), 1));
}

export function distanceToSegment(segment: Segment, point: Point): number {
  return distance(point, nearestOnSegment(segment, point));
}

/** The index of the item with the least score, the first of equals; -1 if there is none. */
export function argMin<Item>(items: readonly Item[], score: (item: Item) => number): number {
  let [best, least] = [-1, Infinity];
  items.forEach((item, index) => {
    const value = score(item);
    if (value < least) [best, least] = [index, value];
  });
  return best;
}

/** The index of the point that is nearest to `to`; -1 if there is none. */
export function nearest(points: readonly Point[], to: Point): number {
  return argMin(points, (point) => distance(point, to));
}

export function nearestSegment(segments: readonly Segment[], to: Point): Segment {
  return segments[argMin(segments, (segment) => distanceToSegment(segment, to))];
}

/** The first principal component, from −90° to 90°, and the length of a uniform bar with the same variance. */
export function principalAxis(points: readonly Point[]): { angle: number; length: number } {
  const centre = g.mean(points);
  let [xx, xy, yy] = [0, 0, 0];
  for (const point of points) {
    const [x, y] = g.subtract(point, centre);
    [xx, xy, yy] = [xx + x * x, xy + x * y, yy + y * y];
  }
  const variance = ((xx + yy) / 2 + Math.hypot((xx - yy) / 2, xy)) / points.length;
  return { angle: Math.atan2(2 * xy, xx - yy) / 2, length: Math.sqrt(12 * variance) };
}
