import type { Part } from '../design/parts';
import { setIn } from '../design/path';
import type { Collider, Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';
import { create, setInPart } from './parts';
import { direction, inBox, towards } from './plane';
import type { Edit, Survey } from './survey';
import { offset, place, quantity, redirected, shifted } from './values';

export type ColliderShape = Collider['shape'];

export interface Outline {
  centre: Point;
  /** Of a ground or a plane, whose one edge is a stretch of the endless line. */
  normal?: Point;
  edges: Segment[];
  bounds: Box;
  contains(point: Point): boolean;
}

/** Metres each way. */
const ENDLESS = 100;

function halfPlane(centre: Point, normal: Point): Outline {
  const edge: Segment = [g.shift(centre, g.left(normal), -ENDLESS), g.shift(centre, g.left(normal), ENDLESS)];
  const contains = (point: Point) => g.dot(g.subtract(point, centre), normal) <= 0;
  return { centre, normal, edges: [edge], bounds: [centre, centre], contains };
}

/** The hull of equal ellipses about the corners. */
function hull(centre: Point, corners: readonly Point[], [rx, ry]: Point): Outline {
  const points = Array.from({ length: 48 }, (_, i) => {
    const out = towards(((i + 0.5) * Math.PI) / 24);
    const corner = corners.reduce((best, next) => (g.dot(next, out) > g.dot(best, out) ? next : best));
    return g.add(g.add(centre, corner), [rx * out[0], ry * out[1]]);
  });
  const [edges, bounds] = [g.segmentsOf(points, true), g.boxAround(points)];
  return { centre, edges, bounds, contains: (point) => inBox(bounds, point) && g.encloses(edges, point) };
}

/** Where a collider is at the start, closely enough to point at. */
export function outlineOf(survey: Survey, collider: Collider): Outline {
  if (collider.shape === 'ground') return halfPlane([0, survey.number(collider.height)], [0, 1]);
  if (collider.shape === 'plane')
    return halfPlane(survey.point(collider.origin), g.unit(survey.point(collider.normal)));
  const centre = survey.point(collider.center);
  const [rx, ry] = survey.point('radius' in collider ? [collider.radius, collider.radius] : [collider.rx, collider.ry]);
  if (collider.shape === 'disc' || collider.shape === 'ellipse') return hull(centre, [[0, 0]], [rx, ry]);
  const round = survey.number(collider.corner_radius);
  const corners =
    collider.shape === 'box'
      ? [-1, 1].flatMap((x) => [-1, 1].map((y): Point => [x * (rx - round), y * (ry - round)]))
      : [3, 7, 11].map((sixths) => g.scale(towards((sixths * Math.PI) / 6), rx - round));
  return hull(centre, corners, [round, round]);
}

/** A ground that is clicked against a body stays this share of a pixel from it, as bodies must start apart. */
const GAP = 1 / 8;

function groundHeight(survey: Survey, height: number, grain: number): number {
  const cut = survey.shapes().filter(({ shape }) => shape.bounds[0][1] < height + grain / 2);
  return cut.reduce(
    (lowest, { shape }) => Math.min(lowest, shape.bounds[0][1] - GAP * shape.grain),
    height - GAP * grain,
  );
}

/** The collider that a drag spans. A click gives one ten grains wide. A plane faces the bodies. */
export function colliderFor(survey: Survey, shape: ColliderShape, [from, to]: Segment, grain: number): Collider {
  const name = shape === 'plane' ? 'wall' : shape;
  const span = g.subtract(to, from);
  const isClick = g.length(span) < grain / 2;
  if (shape === 'ground') return { name, shape, height: quantity(groundHeight(survey, to[1], grain), 'mm') };
  if (shape === 'plane') {
    const bodies = survey.shapes().map(({ shape }) => shape.centroid);
    const across = isClick ? ([1, 0] as const) : g.unit(g.left(span));
    const faces = bodies.length === 0 || g.dot(g.subtract(g.mean(bodies), from), across) >= 0;
    return { name, shape, normal: direction(g.scale(across, faces ? 1 : -1)), origin: place(from) };
  }
  const [rx, ry] = span.map((side) => (isClick ? 5 * grain : Math.max(Math.abs(side), grain) / 2));
  const center = place(g.mix(from, to, 0.5));
  if (shape === 'disc' || shape === 'triangle')
    return { name, shape, center, radius: quantity(Math.max(rx, ry), 'mm') };
  return { name, shape, center, rx: quantity(rx, 'mm'), ry: quantity(ry, 'mm') };
}

/** A ground brings gravity with it, unless the scene has its own. */
export function addCollider({ scene }: Survey, collider: Collider): Edit {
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
export function tiltCollider(survey: Survey, collider: Collider, normal: Point, x: number): Scene {
  const part: Part = { section: 'colliders', name: collider.name };
  if (collider.shape === 'plane') {
    return setInPart(
      survey.scene,
      part,
      ['normal'],
      redirected(collider.normal, survey.point(collider.normal), normal),
    );
  }
  if (collider.shape !== 'ground' || direction(normal)[1] === 1) return survey.scene;
  const { height = 0, ...rest } = collider;
  const plane = { ...rest, shape: 'plane', normal: direction(normal), origin: [quantity(x, 'mm'), height] };
  return setInPart(survey.scene, part, [], plane);
}
