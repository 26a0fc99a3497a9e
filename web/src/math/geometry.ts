import type { Point } from 'pliant-wasm';

export type { Point };
export type Segment = readonly [from: Point, to: Point];
export type Box = readonly [min: Point, max: Point];

export const add = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const subtract = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const scale = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const length = (a: Point): number => Math.sqrt(dot(a, a));
/** The vector turned a quarter turn counter-clockwise. */
export const perp = (a: Point): Point => [-a[1], a[0]];
export const shift = (point: Point, direction: Point, distance: number): Point =>
  add(point, scale(direction, distance));
export const mix = (a: Point, b: Point, share: number): Point => shift(a, subtract(b, a), share);

/** Zero stays zero. */
export function unit(a: Point): Point {
  return scale(a, 1 / (length(a) || 1));
}

export function mean(points: readonly Point[]): Point {
  return scale(points.reduce(add, [0, 0]), 1 / points.length);
}

/** A box or a segment, from the coordinates of its two points. */
export const pairOf = (x0: number, y0: number, x1: number, y1: number): readonly [Point, Point] => [
  [x0, y0],
  [x1, y1],
];

/** One entry of a flat list x₀, y₀, x₁, y₁, … */
export function pointAt(flat: ArrayLike<number>, index: number): Point {
  return [flat[2 * index], flat[2 * index + 1]];
}

export function pointsOf(flat: ArrayLike<number>): Point[] {
  return Array.from({ length: flat.length / 2 }, (_, index) => pointAt(flat, index));
}

export function segmentsOf(points: readonly Point[], closed = false): Segment[] {
  const starts = closed ? points : points.slice(0, -1);
  return starts.map((point, index) => [point, points[(index + 1) % points.length]]);
}

/** The shoelace formula. Positive if the polygon runs counter-clockwise. */
export function signedArea(polygon: readonly Point[]): number {
  return segmentsOf(polygon, true).reduce((sum, [a, b]) => sum + cross(a, b), 0) / 2;
}

/** Evenly spaced places along a run of segments, each with the unit direction there. */
export function sampleAlong(segments: readonly Segment[], spacing: number): { at: Point; tangent: Point }[] {
  const found = [];
  let ahead = spacing / 2;
  for (const [from, to] of segments) {
    const span = subtract(to, from);
    const tangent = unit(span);
    for (; ahead < length(span); ahead += spacing) found.push({ at: shift(from, tangent, ahead), tangent });
    ahead -= length(span);
  }
  return found;
}

export function boundingBox(points: Iterable<Point>): Box {
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    x0 = Math.min(x0, x);
    y0 = Math.min(y0, y);
    x1 = Math.max(x1, x);
    y1 = Math.max(y1, y);
  }
  return pairOf(x0, y0, x1, y1);
}

export const sizeOf = ([min, max]: Box): Point => subtract(max, min);
export const centreOf = ([min, max]: Box): Point => mix(min, max, 0.5);

export function inflate([min, max]: Box, margin: number): Box {
  return [shift(min, [1, 1], -margin), shift(max, [1, 1], margin)];
}

export function clampTo([min, max]: Box, [x, y]: Point): Point {
  return [Math.min(Math.max(x, min[0]), max[0]), Math.min(Math.max(y, min[1]), max[1])];
}

/** Whether closed loops of segments hold the point, by the even-odd rule. */
export function encloses(loops: readonly Segment[], [x, y]: Point): boolean {
  let inside = false;
  for (const [a, b] of loops) {
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) inside = !inside;
  }
  return inside;
}
