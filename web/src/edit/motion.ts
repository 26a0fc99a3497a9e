// The map from a body's points before an edit to the same material points after it.

import type { Outline } from '../design/scene';
import * as g from '../math/geometry';
import type { Box, Point } from '../math/geometry';
import { Lattice } from './grid';
import { placeOfVertex, rimOf } from './outlines';
import { distanceToSegment, rotate } from './plane';
import type { SceneQuery } from './scene-query';
import { PixelShape } from './shape';

export interface Motion {
  to: (point: Point) => Point;
  back: (point: Point) => Point;
  /** Maps a direction: it is rotated and mirrored, but not stretched. */
  turn: (vector: Point) => Point;
}

/** The motion that takes one lattice to another. */
function between(from: Lattice, to: Lattice): Motion {
  const signs = [0, 1].map((axis) => Math.sign(to.pixel[axis] / from.pixel[axis]));
  return {
    to: (point) => to.toWorld(from.fromWorld(point)),
    back: (point) => from.toWorld(to.fromWorld(point)),
    turn(vector) {
      const [x, y] = rotate(vector, -from.angle);
      return rotate([signs[0] * x, signs[1] * y], to.angle);
    },
  };
}

/** A stretch along x and y, where −1 mirrors, and then a turn, both about a point. */
export function motionAbout(centre: Point, stretch: Point, angle = 0): Motion {
  return between(new Lattice(centre, [1, 1]), new Lattice(centre, stretch, angle));
}

/** Moves a point with a polygon's corners, by mean value coordinates (Floater 2003). Edges stay straight. */
function warp(from: readonly Point[], to: readonly Point[], point: Point): Point {
  const arms = from.map((corner) => g.subtract(corner, point));
  let [sum, total]: [Point, number] = [[0, 0], 0];
  for (const [i, arm] of arms.entries()) {
    const j = (i + 1) % arms.length;
    const [near, far] = [g.length(arm), g.length(arms[j])];
    if (distanceToSegment([from[i], from[j]], point) <= 1e-7 * (near + far))
      return g.mix(to[i], to[j], near / (near + far));
    const tangent = Math.tan(Math.atan2(g.cross(arm, arms[j]), g.dot(arm, arms[j])) / 2);
    sum = g.shift(g.shift(sum, to[i], tangent / near), to[j], tangent / far);
    total += tangent / near + tangent / far;
  }
  return g.scale(sum, 1 / total);
}

/** The lattice whose first cell is this box, given relative to the shape's centre. */
function frameOf(query: SceneQuery, name: string, box: Box): Lattice {
  return new Lattice(placeOfVertex(query, name, box[0]), g.sizeOf(box), query.number(query.body(name).pose?.angle));
}

/** The motion of a shape's outline or of one of its holes, and where that was. */
function outlineMotion(
  before: SceneQuery,
  after: SceneQuery,
  name: string,
  from: Outline,
  to: Outline,
  isHole: boolean,
) {
  const [old, rim] = [rimOf(before, from, isHole), rimOf(after, to, isHole)];
  const [was, is] = [
    old.map((corner) => placeOfVertex(before, name, corner)),
    rim.map((corner) => placeOfVertex(after, name, corner)),
  ];
  const isRedrawn = from.type === 'polygon' && to.type === 'polygon' && from.vertices !== to.vertices;
  const framed = between(
    frameOf(before, name, g.boundingBox(old)),
    frameOf(after, name, g.boundingBox(isRedrawn ? old : rim)),
  );
  const warped: Motion = { ...framed, to: (point) => warp(was, is, point), back: (point) => warp(is, was, point) };
  return { ...(isRedrawn && was.length === is.length ? warped : framed), was, is };
}

/** What is in a hole or on its rim goes with the hole, and all else with the outline. */
function shapeMotion(before: SceneQuery, after: SceneQuery, name: string, from: Outline, to: Outline): Motion {
  const outer = outlineMotion(before, after, name, from, to, false);
  const [olds, news] = [from.holes ?? [], to.holes ?? []];
  const holes =
    olds.length === news.length ? olds.map((hole, i) => outlineMotion(before, after, name, hole, news[i], true)) : [];
  const reach = before.shape(name).cellSize / 4;
  const covers = (rim: Point[], point: Point) => {
    const edges = g.segmentsOf(rim, true);
    return g.encloses(edges, point) || edges.some((edge) => distanceToSegment(edge, point) < reach);
  };
  return {
    to: (point) => (holes.find(({ was }) => covers(was, point)) ?? outer).to(point),
    back: (point) => (holes.find(({ is }) => covers(is, point)) ?? outer).back(point),
    turn: outer.turn,
  };
}

/** A material frame of a pixel or mesh body, independent of its resolution. */
function latticeOf(query: SceneQuery, name: string): Lattice {
  const [{ mesh, pose }, shape] = [query.body(name), query.shape(name)];
  const [angle, scale] = [query.number(pose?.angle), query.number(mesh?.scale, 1)];
  if (!(shape instanceof PixelShape)) return new Lattice(shape.centroid, [scale, scale], angle);
  const { lattice, bitmap } = shape;
  return new Lattice(lattice.origin, [lattice.pixel[0] * bitmap.columns, lattice.pixel[1] * bitmap.rows], angle);
}

/** The motion of a body whose place, pose or size is another in `after`. */
export function motionOf(before: SceneQuery, after: SceneQuery, name: string): Motion {
  const [from, to] = [before.body(name).shape, after.body(name).shape];
  return from && to
    ? shapeMotion(before, after, name, from, to)
    : between(latticeOf(before, name), latticeOf(after, name));
}
