// Picking: from a pointer position or a box to a body, a node, a face or a set of nodes or elements.

import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';
import {
  argMin,
  distance,
  distanceToSegment,
  inBox,
  nearest,
  nearestOnSegment,
  nearestSegment,
  snap,
  snapPoint,
} from './plane';
import type { SceneQuery } from './scene-query';
import { type Kind, pointsOf, type Selection } from './selections';
import { PixelShape, type Shape } from './shape';
import { boxInMm, pointInMm } from './values';

/** A point on a body. */
export interface BodyPoint {
  body: string;
  at: Point;
}

/** Nodes or elements of a body, ascending. */
export interface IndexSet {
  body: string;
  indices: number[];
  /** On a shape, whose mesh follows what is selected: the box or the point that was meant. */
  exact?: Selection;
}

export function distanceToEdge(shape: Shape, point: Point): number {
  return shape.edges.reduce((least, edge) => Math.min(least, distanceToSegment(edge, point)), Infinity);
}

/** The body under the point, or else the nearest within `reach`. */
export function pickBody(query: SceneQuery, point: Point, reach: number): string | undefined {
  const near = query.shapes().filter(({ shape }) => inBox(g.inflate(shape.bounds, reach), point));
  const gaps = near.map(({ shape }) => (shape.contains(point) ? 0 : distanceToEdge(shape, point)));
  const least = argMin(gaps, (gap) => gap);
  return gaps[least] <= reach ? near[least].name : undefined;
}

/** On a pixel body this snaps to a pixel corner, which is a node at any `refine`. */
export function nearestNode(query: SceneQuery, body: string, point: Point): BodyPoint {
  const shape = query.shape(body);
  const node = shape.nodes[nearest(shape.nodes, point)];
  return { body, at: shape instanceof PixelShape ? shape.lattice.nearestCorner(node) : node };
}

/** Where a selection of one node goes. A shape gets a node wherever one is asked for. */
export function nodeSite(query: SceneQuery, body: string, point: Point, free = false): BodyPoint {
  return query.body(body).shape ? nearestPlace(query, body, point, free) : nearestNode(query, body, point);
}

export function pickNode(query: SceneQuery, point: Point, reach: number): BodyPoint | undefined {
  const body = pickBody(query, point, reach);
  return body === undefined ? undefined : nodeSite(query, body, point);
}

/** The one node that a click means. */
export function pickPoint(query: SceneQuery, point: Point, reach: number): IndexSet | undefined {
  const spot = pickNode(query, point, reach);
  if (!spot) return undefined;
  const { body, at } = spot;
  const indices = [nearest(query.shape(body).nodes, at)];
  return { body, indices, ...(query.body(body).shape && { exact: { near: pointInMm(at) } }) };
}

/**
 * Where a tendon, a spring, a pin or a joint goes: at a round place in the material, or on its outline. On pixels that
 * is a corner, unless it is `free`, which also makes the steps finer.
 */
export function nearestPlace(query: SceneQuery, body: string, point: Point, free = false): BodyPoint {
  const shape = query.shape(body);
  if (shape instanceof PixelShape && !free) return nearestNode(query, body, point);
  const step = 10 ** Math.floor(Math.log10(shape.cellSize / (free ? 5 : 1.5)));
  const round = snapPoint(point, step);
  const edge = nearestSegment(shape.edges, round);
  const isInside = shape.contains(round) && distanceToSegment(edge, round) > step / 2;
  return { body, at: isInside ? round : nearestOnSegment(edge, round) };
}

export function pickPlace(query: SceneQuery, point: Point, reach: number, free = false): BodyPoint | undefined {
  const body = pickBody(query, point, reach);
  return body === undefined ? undefined : nearestPlace(query, body, point, free);
}

/** A place near the point that is on, or within half a cell of, another body too. Later bodies win ties. */
export function pickJointSite(
  query: SceneQuery,
  point: Point,
  reach: number,
  free = false,
): { spot: BodyPoint; other: string } | undefined {
  const near = query.shapes().filter(({ shape }) => inBox(g.inflate(shape.bounds, reach + shape.cellSize), point));
  const seams = near.reverse().flatMap(({ name }) => {
    const spot = nearestPlace(query, name, point, free);
    const meets = (shape: Shape) => shape.contains(spot.at) || distanceToEdge(shape, spot.at) <= shape.cellSize / 2;
    return near
      .filter((other) => other.name !== name && meets(other.shape))
      .map((other) => ({ spot, other: other.name }));
  });
  return seams.at(argMin(seams, ({ spot }) => snap(distance(spot.at, point), 1e-9)));
}

/** The straight stretch of the outline that is nearest to the point. */
function faceNear(shape: Shape, point: Point): Segment {
  const [from, to] = nearestSegment(shape.edges, point);
  const along = g.unit(g.subtract(to, from));
  const station = (end: Point) => g.dot(g.subtract(end, from), along);
  const slack = 1e-4 * shape.cellSize;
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
export function pickFace(query: SceneQuery, point: Point, reach: number): IndexSet | undefined {
  const body = pickBody(query, point, reach);
  if (body === undefined) return undefined;
  const shape = query.shape(body);
  const face = faceNear(shape, point);
  const middle = g.mix(...face, 0.5);
  const isShort = distance(...face) < 2.5 * shape.cellSize;
  const edges = isShort
    ? shape.edges.filter((edge) => distance(g.mix(...edge, 0.5), middle) < 2.6 * shape.cellSize)
    : [face];
  const isOn = (node: Point) => edges.some((edge) => distanceToSegment(edge, node) < 1e-4 * shape.cellSize);
  return { body, indices: shape.nodes.flatMap((node, index) => (isOn(node) ? [index] : [])) };
}

/** The part of a box that is on a shape, with round edges where they cross the material. */
function boxOn({ bounds, cellSize }: Shape, box: Box): Selection | undefined {
  const step = 10 ** Math.floor(Math.log10(cellSize / 1.5));
  const clamped = (corner: Point, axis: number) =>
    Math.min(Math.max(snap(corner[axis], step), bounds[0][axis]), bounds[1][axis]);
  const [low, high] = box.map((corner): Point => [clamped(corner, 0), clamped(corner, 1)]);
  return low[0] < high[0] && low[1] < high[1] ? { box: boxInMm([low, high]) } : undefined;
}

/** The nodes or elements in a box, from the body that has the most there. */
export function pickInBox(query: SceneQuery, box: Box, kind: Kind): IndexSet | undefined {
  const patches = query.shapes().map(({ name, shape }) => {
    const indices = pointsOf(shape, kind).flatMap((point, index) => (inBox(box, point) ? [index] : []));
    const isMet = indices.length > 0 || shape.contains(g.centreOf(box));
    const exact = isMet && query.body(name).shape && boxOn(shape, box);
    return { body: name, indices, ...(exact && { exact }) };
  });
  return patches
    .filter(({ indices, exact }) => indices.length > 0 || exact)
    .sort((a, b) => b.indices.length - a.indices.length)
    .at(0);
}
