// What is attached to a body: the points of its actuators and probes, and the bodies that joints tie to it.

import { getIn, type Path } from '../design/path';
import { isArray, type Scene, type Vector } from '../design/scene';
import { type Key, keysIn, keysWithRole, type Schema, schemaAt, takesSignal } from '../design/schema';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { bodyPath, rigOf, update } from './parts';
import { distanceToEdge, nearestNode } from './picking';
import { distance } from './plane';
import type { SceneQuery } from './scene-query';
import type { Shape } from './shape';
import { shifted } from './values';

export interface Attachment {
  path: Path;
  /** None for a point of the world. */
  body?: string;
  /** Whether it may lie off the material, as a pivot or a point in a chamber does. */
  isFree: boolean;
}

/** The points that an actuator or a probe has, but for the corners of boxes. One that is a signal is in the world. */
export function pointsIn(scene: Scene, owner: Path): Attachment[] {
  return keysWithRole(scene, owner, 'place', 'point').flatMap(({ path, schema, value }) => {
    const holder = path.slice(0, -1);
    const named = getIn(scene, [...(schemaAt(scene, holder)?.properties?.body ? holder : owner), 'body']);
    const body = takesSignal(schema) ? undefined : (named as string | undefined);
    const isFree = schema['x-role'] === 'point' || getIn(scene, [...owner, 'type']) === 'pressure';
    const paths = schema.items?.items && isArray(value) ? value.map((_, i) => [...path, i]) : [path];
    return paths.map((each) => ({ path: each, body, isFree }));
  });
}

export const pathsOf = (list: readonly { path: Path }[]) => list.map(({ path }) => path);

export function pointsOn(scene: Scene, body: string): Attachment[] {
  return rigOf(scene).flatMap((owner) => pointsIn(scene, owner).filter((point) => point.body === body));
}

export function cornersIn(scene: Scene, owner: Path): Path[] {
  return keysWithRole(scene, owner, 'corners').flatMap(({ path }) => [0, 1].map((corner) => [...path, corner]));
}

/** All that moves with a body: the points on it, and the corners of its selections. */
export function placesOn(scene: Scene, body: string): Path[] {
  const owners = [bodyPath(scene, body), ...rigOf(scene, body)];
  return [...pathsOf(pointsOn(scene, body)), ...owners.flatMap((owner) => cornersIn(scene, owner))];
}

/** The directions in a body's material that an actuator or a probe has, each an angle or a vector. */
export function directionsIn(scene: Scene, owner: Path): Key[] {
  return keysWithRole(scene, owner, 'direction').filter(({ schema }) => !takesSignal(schema));
}

/** Its signals that are loads or motions in the world: vectors, and angles and torques, whose sign is a way round. */
export function drivesIn(scene: Scene, owner: Path): Key[] {
  const turns = (schema: Schema) =>
    ['°', 'rad/s', 'N m'].includes((schema['x-unit-with-depth'] ?? schema['x-unit'])?.symbol ?? '');
  return keysIn(scene, owner).filter(
    ({ path, schema }) =>
      path.length === 3 && takesSignal(schema) && !schema['x-role'] && (schema.items ?? turns(schema)),
  );
}

/** The place of the vector that says where a body is. */
export function positionOf(query: SceneQuery, name: string): Path {
  const { pixels, mesh, pose } = query.body(name);
  const keys = mesh || pose?.translation ? ['pose', 'translation'] : [pixels ? 'pixels' : 'shape', 'center'];
  return [...bodyPath(query.scene, name), ...keys];
}

function jointsOf({ actuators = [] }: Scene): { pair: string[]; at: Vector }[] {
  return actuators.flatMap((entry) =>
    entry.type === 'joint' ? [{ pair: [entry.body, entry.to.body], at: entry.at }] : [],
  );
}

/** A body, and all that joints tie to it other than through `except`. */
export function linkageOf(scene: Scene, body: string, except?: string): string[] {
  const pairs = jointsOf(scene).flatMap(({ pair }) => (pair.some((name) => name === except) ? [] : [pair]));
  const linked = new Set([body]);
  for (const name of linked) for (const other of pairs.filter((pair) => pair.includes(name)).flat()) linked.add(other);
  return [...linked];
}

/** Each other body of the linkage, with the joint on this body that leads to it. In a closed loop, the first. */
export function jointedBodies(query: SceneQuery, body: string): Map<string, Point> {
  const hanging = new Map<string, Point>();
  for (const { pair, at } of jointsOf(query.scene)) {
    const other = pair.includes(body) ? pair.find((name) => name !== body) : undefined;
    if (other === undefined || hanging.has(other)) continue;
    for (const name of linkageOf(query.scene, other, body)) hanging.set(name, query.point(at));
  }
  return hanging;
}

/** The distance from a point to the material, in cells. */
function gapTo(shape: Shape, point: Point): number {
  return shape.contains(point) ? 0 : distanceToEdge(shape, point) / shape.cellSize;
}

/** The new position of an attachment: `to`, or the nearest node if there is no material there any more. */
export function remapPoint(before: SceneQuery, after: SceneQuery, name: string, from: Point, to: Point): Point {
  const gap = gapTo(before.shape(name), from);
  const isLost = gap <= 1 && gapTo(after.shape(name), to) > Math.max(gap, 0.5) + 1e-6;
  return isLost ? nearestNode(after, name, to).at : to;
}

/** Moves a body's attachment points with their material. */
export function remapPoints(
  before: SceneQuery,
  after: SceneQuery,
  name: string,
  motion: (point: Point) => Point,
): Scene {
  return pointsOn(after.scene, name).reduce((scene, { path, isFree }) => {
    return update<Vector>(scene, [path], (vector) => {
      const from = after.point(vector);
      const to = isFree ? motion(from) : remapPoint(before, after, name, from, motion(from));
      return distance(from, to) < 1e-12 ? vector : shifted(vector, g.subtract(to, from));
    });
  }, after.scene);
}

/**
 * When a pinned or held linkage moves as a whole, the points that its actuators have in the world move with it. A free linkage hangs
 * from those points, so they stay.
 */
export function remapAnchors(query: SceneQuery, name: string, motion: (point: Point) => Point): Scene {
  const { scene } = query;
  const links = linkageOf(scene, name);
  const rig = [...(scene.actuators ?? []).entries()].filter(([, { body }]) => links.includes(body));
  if (!rig.some(([, { type }]) => type === 'pin' || type === 'hold')) return scene;
  const anchors = rig.flatMap(([i]) => pointsIn(scene, ['actuators', i]).filter(({ body }) => body === undefined));
  return update<Vector>(scene, pathsOf(anchors), (vector) => {
    const from = query.point(vector);
    return shifted(vector, g.subtract(motion(from), from));
  });
}
