// What is attached to a body: the points of its actuators and probes, and the bodies that joints tie to it.

import { pathOf } from '../design/parts';
import { getIn, type Path } from '../design/path';
import type { Scene, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { distanceToEdge, spotOn } from './aim';
import { bodyPart, rigOf, update } from './parts';
import { distance } from './plane';
import { selectionsIn } from './selections';
import type { Shape } from './shape';
import type { Survey } from './survey';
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
export function positionOf(survey: Survey, name: string): Path {
  const { pixels, mesh, pose } = survey.body(name);
  const keys = mesh || pose?.translation ? ['pose', 'translation'] : [pixels ? 'pixels' : 'shape', 'center'];
  return [...(pathOf(survey.scene, bodyPart(name)) ?? []), ...keys];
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

/** Each other body of a linkage, with the point of this one that it hangs from. Of a closed loop's two, that is the first. */
export function hangingFrom(survey: Survey, body: string): Map<string, Point> {
  const hanging = new Map<string, Point>();
  for (const { pair, at } of jointsOf(survey.scene)) {
    const other = pair.includes(body) ? pair.find((name) => name !== body) : undefined;
    if (other === undefined || hanging.has(other)) continue;
    for (const name of linkageOf(survey.scene, other, body)) hanging.set(name, survey.point(at));
  }
  return hanging;
}

/** How far off the material a point is, in grains. */
function gapTo(shape: Shape, point: Point): number {
  return shape.contains(point) ? 0 : distanceToEdge(shape, point) / shape.grain;
}

/** Where a point of a body lands: at `to`, or at the nearest node if there is no material there any more. */
export function landing(before: Survey, after: Survey, name: string, from: Point, to: Point): Point {
  const gap = gapTo(before.shape(name), from);
  const isLost = gap <= 1 && gapTo(after.shape(name), to) > Math.max(gap, 0.5) + 1e-6;
  return isLost ? spotOn(after, name, to).at : to;
}

/** Takes the points on a body to where a change of it has taken their material. */
export function carryPoints(before: Survey, after: Survey, name: string, motion: (point: Point) => Point): Scene {
  return pointsOn(after.scene, name).reduce((scene, path) => {
    const isFree = path[2] === 'about' || getIn(scene, [...path.slice(0, 2), 'type']) === 'pressure';
    return update<Vector>(scene, [path], (vector) => {
      const from = after.point(vector);
      const to = isFree ? motion(from) : landing(before, after, name, from, motion(from));
      return distance(from, to) < 1e-12 ? vector : shifted(vector, g.subtract(to, from));
    });
  }, after.scene);
}

/**
 * A linkage that is pinned or held takes its mounting along when it moves as a whole, and so the ends that its springs
 * have in the world. A free one hangs from those, and they stay.
 */
export function carryAnchors(survey: Survey, name: string, motion: (point: Point) => Point): Scene {
  const { scene } = survey;
  const links = linkageOf(scene, name);
  const rig = [...(scene.actuators ?? []).entries()].filter(([, { body }]) => links.includes(body));
  if (!rig.some(([, { type }]) => type === 'pin' || type === 'hold')) return scene;
  const anchors = rig.flatMap(([i, entry]) =>
    entry.type === 'spring' && entry.to.body === undefined ? [['actuators', i, 'to', 'at']] : [],
  );
  return update<Vector>(scene, anchors, (vector) => {
    const from = survey.point(vector);
    return shifted(vector, g.subtract(motion(from), from));
  });
}
