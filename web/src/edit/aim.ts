// What the pointer means on a body: a node, an edge or the nodes in a box.

import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';
import { distance, distanceToSegment, inBox, indexOfLeast, snap } from './plane';
import { type Kind, pointsOf } from './selections';
import { PixelShape, type Shape } from './shape';
import type { Survey } from './survey';

/** A node of a body. */
export interface Spot {
  body: string;
  at: Point;
}

/** Nodes or elements of a body, ascending. */
export interface Patch {
  body: string;
  indices: number[];
}

export function distanceToEdge(shape: Shape, point: Point): number {
  return shape.edges.reduce((least, edge) => Math.min(least, distanceToSegment(edge, point)), Infinity);
}

/** The body under the point, or else the nearest within `reach`. */
export function bodyNear(survey: Survey, point: Point, reach: number): string | undefined {
  const near = survey.shapes().filter(({ shape }) => inBox(g.inflate(shape.bounds, reach), point));
  const gaps = near.map(({ shape }) => (shape.contains(point) ? 0 : distanceToEdge(shape, point)));
  const nearest = indexOfLeast(gaps, (gap) => gap);
  return gaps[nearest] <= reach ? near[nearest].name : undefined;
}

/** On pixels it is a corner of one, which is a node at any `refine`. */
export function spotOn(survey: Survey, body: string, point: Point): Spot {
  const shape = survey.shape(body);
  const nearest = shape.nodes[indexOfLeast(shape.nodes, (node) => distance(node, point))];
  return { body, at: shape instanceof PixelShape ? shape.lattice.nearestCorner(nearest) : nearest };
}

export function spotNear(survey: Survey, point: Point, reach: number): Spot | undefined {
  const body = bodyNear(survey, point, reach);
  return body === undefined ? undefined : spotOn(survey, body, point);
}

/** A node near the point that is also on another body, or within half a grain of one. The later body comes first. */
export function seamNear(survey: Survey, point: Point, reach: number): { spot: Spot; other: string } | undefined {
  const near = survey.shapes().filter(({ shape }) => inBox(g.inflate(shape.bounds, reach + shape.grain), point));
  const seams = near.reverse().flatMap(({ name }) => {
    const spot = spotOn(survey, name, point);
    const meets = (shape: Shape) => shape.contains(spot.at) || distanceToEdge(shape, spot.at) <= shape.grain / 2;
    return near
      .filter((other) => other.name !== name && meets(other.shape))
      .map((other) => ({ spot, other: other.name }));
  });
  return seams.at(indexOfLeast(seams, ({ spot }) => snap(distance(spot.at, point), 1e-9)));
}

/** The straight stretch of the outline that is nearest to the point. */
function faceNear(shape: Shape, point: Point): Segment {
  const [from, to] = shape.edges[indexOfLeast(shape.edges, (edge) => distanceToSegment(edge, point))];
  const along = g.unit(g.subtract(to, from));
  const station = (end: Point) => g.dot(g.subtract(end, from), along);
  const slack = 1e-4 * shape.grain;
  const spans = shape.edges
    .filter((edge) => edge.every((end) => Math.abs(g.cross(g.subtract(end, from), along)) < slack))
    .map((edge) => edge.map(station))
    .filter(([start, end]) => end > start)
    .sort((a, b) => a[0] - b[0]);
  const last = spans.reduce((reached, [start, end]) => (Math.abs(start - reached) < slack ? end : reached), 0);
  const first = spans.reduceRight((reached, [start, end]) => (Math.abs(end - reached) < slack ? start : reached), 0);
  return [g.shift(from, along, first), g.shift(from, along, last)];
}

/** The nodes of the face nearest to the point. Where the outline is curved, those of the outline round about. */
export function faceAt(survey: Survey, point: Point, reach: number): Patch | undefined {
  const body = bodyNear(survey, point, reach);
  if (body === undefined) return undefined;
  const shape = survey.shape(body);
  const face = faceNear(shape, point);
  const middle = g.mix(...face, 0.5);
  const isShort = distance(...face) < 2.5 * shape.grain;
  const edges = isShort
    ? shape.edges.filter((edge) => distance(g.mix(...edge, 0.5), middle) < 2.6 * shape.grain)
    : [face];
  const isOn = (node: Point) => edges.some((edge) => distanceToSegment(edge, node) < 1e-4 * shape.grain);
  return { body, indices: shape.nodes.flatMap((node, index) => (isOn(node) ? [index] : [])) };
}

/** Of the body that has most of them there. */
export function patchIn(survey: Survey, box: Box, kind: Kind): Patch | undefined {
  const patches = survey.shapes().map(({ name, shape }) => ({
    body: name,
    indices: pointsOf(shape, kind).flatMap((point, index) => (inBox(box, point) ? [index] : [])),
  }));
  return patches
    .filter(({ indices }) => indices.length > 0)
    .sort((a, b) => b.indices.length - a.indices.length)
    .at(0);
}
