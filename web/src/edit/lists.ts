// Keeps lists of indices on their material when a body is numbered anew.

import { attempt } from '../attempt';
import { setIn } from '../design/path';
import type { Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { type Motion, motionAbout } from './motion';
import { distance, inBox, nearest, nearestSegment } from './plane';
import { remapIndices } from './regrid';
import type { SceneQuery } from './scene-query';
import { type Kind, pointsOf, type Selection, selectionsIn } from './selections';
import { PixelShape, type Shape } from './shape';

export const STILL = motionAbout([0, 0], [1, 1]);

export function keepsNumbering(before: Shape, after: Shape, motion: Motion): boolean {
  const isInPlace = (node: Point, i: number) => distance(motion.to(node), after.nodes[i]) < 1e-3 * after.cellSize;
  return before.nodes.length === after.nodes.length && before.nodes.every(isInPlace);
}

/** The nodes on the stretches of outline that the old ones span. It stops at a corner, however the sizes differ there. */
function alongRim(before: Shape, after: Shape, motion: Motion, chosen: ReadonlySet<Point>): number[] {
  const [rim, slack] = [new Set(after.edges.flat()), 1e-3 * before.cellSize];
  const wasChosen = (point: Point) => {
    const edge = nearestSegment(before.edges, point);
    return edge.every((end) => chosen.has(end)) || edge.some((end) => chosen.has(end) && distance(end, point) < slack);
  };
  return [...after.nodes.keys()].filter((i) => rim.has(after.nodes[i]) && wasChosen(motion.back(after.nodes[i])));
}

/** Transfers a selection to a new mesh by nearest neighbour. A boundary selection stays on the boundary. */
export function renumbered(before: Shape, after: Shape, motion: Motion, kind: Kind, indices: number[]): number[] {
  const [olds, news] = [pointsOf(before, kind), pointsOf(after, kind)];
  const followed = () => {
    if (before instanceof PixelShape && after instanceof PixelShape)
      return remapIndices(before, after, motion.back, kind, indices);
    const [points, rim] = [indices.map((index) => olds[index]), new Set(before.edges.flat())];
    const chosen = new Set(points);
    if (points.every((point) => rim.has(point))) return alongRim(before, after, motion, chosen);
    const box = g.inflate(g.boundingBox(points), 4 * before.cellSize);
    const wasChosen = (point: Point) => inBox(box, point) && chosen.has(olds[nearest(olds, point)]);
    return [...news.keys()].filter((i) => wasChosen(motion.back(news[i])));
  };
  const found = followed();
  return found.length > 0 ? found : [nearest(news, motion.to(olds[indices[0]]))];
}

/** Rewrites a body's lists, which count on `from`, for the mesh that it has now. With `only`, just those. */
export function relist(
  query: SceneQuery,
  name: string,
  from: Shape,
  motion: Motion,
  only?: readonly (Selection | undefined)[],
): Scene {
  const to = query.shape(name);
  if (keepsNumbering(from, to, motion)) return query.scene;
  return selectionsIn(query.scene, name).reduce((scene, { path, kind, selection }) => {
    const old = selection?.indices && (only?.includes(selection) ?? true) ? from.select(kind, selection) : [];
    return old.length > 0 ? setIn(scene, [...path, 'indices'], renumbered(from, to, motion, kind, old)) : scene;
  }, query.scene);
}

/** Completes any edit: a box or a point that is added, moved or removed numbers its shape anew, under the other lists. */
export function withListsInPlace(before: SceneQuery, changed: Scene): Scene {
  return (before.scene.bodies ?? []).reduce((scene, { name, shape, pose }) => {
    const body = scene.bodies?.find((other) => other.name === name);
    // An edit of the shape itself has seen to its lists.
    if (!shape || body?.shape !== shape || body.pose !== pose) return scene;
    const lists = selectionsIn(before.scene, name).flatMap(({ selection }) => (selection?.indices ? [selection] : []));
    if (lists.length === 0) return scene;
    return attempt(() => relist(before.of(scene), name, before.shape(name), STILL, lists)) ?? scene;
  }, changed);
}
