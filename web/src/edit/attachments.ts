// What is attached to a body: the points of its actuators and probes, and the bodies that joints tie to it.

import { pathOf } from '../design/parts';
import { getIn, type Path } from '../design/path';
import type { Scene, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { bodyPart, rigOf, update } from './parts';
import { distanceToEdge, nearestNode } from './picking';
import { distance } from './plane';
import type { SceneQuery } from './scene-query';
import { selectionsIn } from './selections';
import type { Shape } from './shape';
import { shifted } from './values';

/** The places of the points that an actuator or a probe has on its own body, but for the corners of boxes. */
export function pointsIn(scene: Scene, owner: Path): Path[] {
  const through = getIn(scene, [...owner, 'through']);
  const eyelets = Array.isArray(through) ? through.map((_, i) => ['through', i]) : [];
  const paths = [['at'], ['about'], ['nodes', 'near'], ...eyelets].map((keys) => [...owner, ...keys]);
  return paths.filter((path) => getIn(scene, path));
}

export function pointsOn(scene: Scene, body: string): Path[] {
  const farEnds = (scene.actuators ?? []).flatMap((entry, i) =>
    entry.type === 'spring' && getIn(entry, ['to', 'body']) === body ? [['actuators', i, 'to', 'at']] : [],
  );
  return [...rigOf(scene, body).flatMap((owner) => pointsIn(scene, owner)), ...farEnds];
}

export function cornersIn(scene: Scene, selection: Path): Path[] {
  return getIn(scene, [...selection, 'box']) ? [0, 1].map((corner) => [...selection, 'box', corner]) : [];
}

export function cornersOn(scene: Scene, body: string): Path[] {
  return selectionsIn(scene, body).flatMap(({ path }) => cornersIn(scene, path));
}

/** The place of the vector that says where a body is. */
export function positionOf(query: SceneQuery, name: string): Path {
  const { pixels, mesh, pose } = query.body(name);
  const keys = mesh || pose?.translation ? ['pose', 'translation'] : [pixels ? 'pixels' : 'shape', 'center'];
  return [...(pathOf(query.scene, bodyPart(name)) ?? []), ...keys];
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
  return pointsOn(after.scene, name).reduce((scene, path) => {
    const isFree = path[2] === 'about' || getIn(scene, [...path.slice(0, 2), 'type']) === 'pressure';
    return update<Vector>(scene, [path], (vector) => {
      const from = after.point(vector);
      const to = isFree ? motion(from) : remapPoint(before, after, name, from, motion(from));
      return distance(from, to) < 1e-12 ? vector : shifted(vector, g.subtract(to, from));
    });
  }, after.scene);
}

/**
 * When a pinned or held linkage moves as a whole, the world anchors of its springs move with it. A free linkage hangs
 * from those anchors, so they stay.
 */
export function remapAnchors(query: SceneQuery, name: string, motion: (point: Point) => Point): Scene {
  const { scene } = query;
  const links = linkageOf(scene, name);
  const rig = [...(scene.actuators ?? []).entries()].filter(([, { body }]) => links.includes(body));
  if (!rig.some(([, { type }]) => type === 'pin' || type === 'hold')) return scene;
  const anchors = rig.flatMap(([i, entry]) =>
    entry.type === 'spring' && entry.to.body === undefined ? [['actuators', i, 'to', 'at']] : [],
  );
  return update<Vector>(scene, anchors, (vector) => {
    const from = query.point(vector);
    return shifted(vector, g.subtract(motion(from), from));
  });
}
