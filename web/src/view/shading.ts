import type { ColourScale } from './colour-scale';
import type { Colour } from './palette';
import type { Pen } from './pen';

/** x, y and a place on the scale, for each corner of a triangle. */
export type Corners = Float64Array;

/** A band of a triangle has at most five corners. */
const band = new Float64Array(15);

/** Puts the part of a triangle between two places on the scale into `band`, and returns how many numbers it took. */
function cutBand(corners: Corners, low: number, high: number): number {
  let size = 0;
  const add = (from: number, to: number, place: number) => {
    const share = from === to ? 0 : (place - corners[from + 2]) / (corners[to + 2] - corners[from + 2]);
    band[size++] = corners[from] + share * (corners[to] - corners[from]);
    band[size++] = corners[from + 1] + share * (corners[to + 1] - corners[from + 1]);
    band[size++] = place;
  };
  for (let from = 0; from < 9; from += 3) {
    const to = (from + 3) % 9;
    const start = corners[from + 2];
    const end = corners[to + 2];
    if (start >= low && start <= high) add(from, from, start);
    for (const limit of start < end ? [low, high] : [high, low]) {
      if ((start - limit) * (end - limit) < 0) add(from, to, limit);
    }
  }
  return size;
}

/**
 * Shades a triangle smoothly. A display blends colours along a straight line, and the scale is straight only between
 * its stops, so the triangle is cut at those.
 */
export function shadeTriangle(pen: Pen, corners: Corners, scale: ColourScale, tint: (colour: Colour) => Colour): void {
  const last = scale.stops.length - 1;
  const first = bandOf(Math.min(corners[2], corners[5], corners[8]), last);
  const final = bandOf(Math.max(corners[2], corners[5], corners[8]), last);
  const vertex = (points: Float64Array, at: number) =>
    pen.vertex(points[at], points[at + 1], tint(scale.colourAt(points[at + 2])));
  if (!(first < final)) {
    for (let at = 0; at < 9; at += 3) vertex(corners, at);
    return;
  }
  for (let stop = first; stop <= final; stop++) {
    const size = cutBand(corners, stop < 0 ? -Infinity : stop, stop < last ? stop + 1 : Infinity);
    for (let at = 6; at < size; at += 3) {
      vertex(band, 0);
      vertex(band, at - 3);
      vertex(band, at);
    }
  }
}

/** There is one more band beyond each end of the scale. */
function bandOf(place: number, last: number): number {
  return Math.min(Math.max(Math.floor(place), -1), last);
}
