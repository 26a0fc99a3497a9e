import type { Part } from '../design/parts';
import { setIn } from '../design/path';
import type { Collider, Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';
import { create, setInPart } from './parts';
import { direction, fromAngle, inBox } from './plane';
import type { Edit, SceneQuery } from './scene-query';
import { offset, pointInMm, quantity, redirected, shifted } from './values';

export type ColliderShape = Collider['shape'];

export interface ColliderOutline {
  centre: Point;
  /** Only for a ground or a plane, whose one edge is a finite part of the infinite line. */
  normal?: Point;
  edges: Segment[];
  bounds: Box;
  contains(point: Point): boolean;
}

/** In metres, to each side of the origin. */
const EXTENT = 100;

function halfPlane(centre: Point, normal: Point): ColliderOutline {
  const edge: Segment = [g.shift(centre, g.perp(normal), -EXTENT), g.shift(centre, g.perp(normal), EXTENT)];
  const contains = (point: Point) => g.dot(g.subtract(point, centre), normal) <= 0;
  return { centre, normal, edges: [edge], bounds: [centre, centre], contains };
}

/** The Minkowski sum of a convex polygon and an ellipse, sampled in 48 directions. */
function hull(centre: Point, corners: readonly Point[], [rx, ry]: Point): ColliderOutline {
  const points = Array.from({ length: 48 }, (_, i) => {
    const out = fromAngle(((i + 0.5) * Math.PI) / 24);
    const corner = corners.reduce((best, next) => (g.dot(next, out) > g.dot(best, out) ? next : best));
    return g.add(g.add(centre, corner), [rx * out[0], ry * out[1]]);
  });
  const [edges, bounds] = [g.segmentsOf(points, true), g.boundingBox(points)];
  return { centre, edges, bounds, contains: (point) => inBox(bounds, point) && g.encloses(edges, point) };
}

/** A collider's outline at t = 0, accurate enough for picking. */
export function outlineOf(query: SceneQuery, collider: Collider): ColliderOutline {
  if (collider.shape === 'ground') return halfPlane([0, query.number(collider.height)], [0, 1]);
  if (collider.shape === 'plane') return halfPlane(query.point(collider.origin), g.unit(query.point(collider.normal)));
  const centre = query.point(collider.center);
  const [rx, ry] = query.point('radius' in collider ? [collider.radius, collider.radius] : [collider.rx, collider.ry]);
  if (collider.shape === 'disc' || collider.shape === 'ellipse') return hull(centre, [[0, 0]], [rx, ry]);
  const round = query.number(collider.corner_radius);
  const corners =
    collider.shape === 'box'
      ? [-1, 1].flatMap((x) => [-1, 1].map((y): Point => [x * (rx - round), y * (ry - round)]))
      : [3, 7, 11].map((sixths) => g.scale(fromAngle((sixths * Math.PI) / 6), rx - round));
  return hull(centre, corners, [round, round]);
}

/** A ground that is clicked against a body, or through it, goes just under it. */
function groundHeight(query: SceneQuery, height: number, cellSize: number): number {
  const cut = query.shapes().filter(({ shape }) => shape.bounds[0][1] < height + cellSize / 2);
  return cut.length > 0 ? Math.min(...cut.map(({ shape }) => shape.bounds[0][1])) : height;
}

/** The collider that a drag spans. A click gives one ten cells wide. A plane faces the bodies. */
export function colliderFor(query: SceneQuery, shape: ColliderShape, [from, to]: Segment, cellSize: number): Collider {
  const name = shape === 'plane' ? 'wall' : shape;
  const span = g.subtract(to, from);
  const isClick = g.length(span) < cellSize / 2;
  if (shape === 'ground') return { name, shape, height: quantity(groundHeight(query, to[1], cellSize), 'mm') };
  if (shape === 'plane') {
    const bodies = query.shapes().map(({ shape }) => shape.centroid);
    const across = isClick ? ([1, 0] as const) : g.unit(g.perp(span));
    const faces = bodies.length === 0 || g.dot(g.subtract(g.mean(bodies), from), across) >= 0;
    return { name, shape, normal: direction(g.scale(across, faces ? 1 : -1)), origin: pointInMm(from) };
  }
  const [rx, ry] = span.map((side) => (isClick ? 5 * cellSize : Math.max(Math.abs(side), cellSize) / 2));
  const center = pointInMm(g.mix(from, to, 0.5));
  if (shape === 'disc' || shape === 'triangle')
    return { name, shape, center, radius: quantity(Math.max(rx, ry), 'mm') };
  return { name, shape, center, rx: quantity(rx, 'mm'), ry: quantity(ry, 'mm') };
}

/** A ground brings gravity with it, unless the scene has its own. */
export function addCollider({ scene }: SceneQuery, collider: Collider): Edit {
  const falling = collider.shape === 'ground' ? setIn(scene, ['gravity'], scene.gravity ?? [0, -9.81]) : scene;
  return create(falling, 'colliders', collider.name, collider);
}

export function moveCollider(scene: Scene, collider: Collider, delta: Point): Scene {
  const part: Part = { section: 'colliders', name: collider.name };
  if (collider.shape === 'ground') return setInPart(scene, part, ['height'], offset(collider.height, delta[1], 'mm'));
  if (collider.shape === 'plane') return setInPart(scene, part, ['origin'], shifted(collider.origin, delta));
  return setInPart(scene, part, ['center'], shifted(collider.center, delta));
}

/** Only planes can turn, so a ground becomes one, through the point of it at `x`. */
export function tiltCollider(query: SceneQuery, collider: Collider, normal: Point, x: number): Scene {
  const part: Part = { section: 'colliders', name: collider.name };
  if (collider.shape === 'plane') {
    return setInPart(query.scene, part, ['normal'], redirected(collider.normal, query.point(collider.normal), normal));
  }
  if (collider.shape !== 'ground' || direction(normal)[1] === 1) return query.scene;
  const { height = 0, ...rest } = collider;
  const plane = { ...rest, shape: 'plane', normal: direction(normal), origin: [quantity(x, 'mm'), height] };
  return setInPart(query.scene, part, [], plane);
}
