// Remaps a body's rig (its actuators and probes) when the body moves, turns or changes shape.

import { getIn, type Path, setIn } from '../design/path';
import { type Actuator, isRound, type Real, type Scene, type Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { directionsIn, pathsOf, pointsIn, remapPoints } from './attachments';
import { keepsNumbering, relist, renumbered } from './lists';
import type { Motion } from './motion';
import { placeOfVertex, rimOf } from './outlines';
import { bodyPath, rigOf, update } from './parts';
import { argMin, distance, fromAngle, heading, snap } from './plane';
import { remapMaps } from './regrid';
import type { SceneQuery } from './scene-query';
import type { Kind, Selection, Side } from './selections';
import { pointsOf, replaced, selectionFor, selectionsIn, SIDES } from './selections';
import { PixelShape } from './shape';
import { offset, redirected, scaled, shifted } from './values';

/** A side or a box after the motion. It may hold other nodes than it did. */
function movedSelection(query: SceneQuery, { side, box }: Selection, motion: Motion): Selection[] {
  if (side) {
    const sides = Object.keys(SIDES) as Side[];
    return [{ side: sides[argMin(sides, (other) => -g.dot(SIDES[other], motion.turn(SIDES[side])))] }];
  }
  if (!box) return [];
  const corners = box.map((corner) => query.point(corner));
  const [low, high] = g.boundingBox(corners.map(motion.to));
  return [{ box: [shifted(box[0], g.subtract(low, corners[0])), shifted(box[1], g.subtract(high, corners[1]))] }];
}

/** Whether two sets of points have about the same bounding box. */
function sameExtent(a: Point[], b: Point[], slack: number): boolean {
  const [first, second] = [g.boundingBox(a), g.boundingBox(b)];
  return [0, 1].every((corner) => distance(first[corner], second[corner]) <= slack);
}

function remapSelections(
  before: SceneQuery,
  after: SceneQuery,
  name: string,
  motion: Motion,
  isRenumbered: boolean,
): Scene {
  const [from, to] = [before.shape(name), after.shape(name)];
  const isFitted = after.body(name).shape !== undefined;
  const isUpright = motion.turn([1, 0]).some((part) => Math.abs(part) < 1e-9);
  const carried = (kind: Kind, selection: Selection): Selection => {
    const old = from.select(kind, selection);
    const offers = movedSelection(after, selection, motion);
    if (old.length === 0) return offers.at(0) ?? selection;
    if (!isRenumbered && !isFitted) return selection.indices ? selection : selectionFor(to, kind, old, offers);
    // A shape's mesh follows a box, so an upright one is exact, and one round a slanted part holds too much.
    if (isFitted && selection.box) return isUpright ? offers[0] : { indices: old };
    // Remeshing changes the nodes, so a side or a box is accepted if it covers about the same extent.
    const ground = old.map((index) => motion.to(pointsOf(from, kind)[index]));
    const points = (offer: Selection) => to.select(kind, offer).map((index) => pointsOf(to, kind)[index]);
    const fitting = offers.find((offer) => sameExtent(points(offer), ground, 2 * Math.max(from.cellSize, to.cellSize)));
    if (isFitted) return fitting ?? (selection.indices ? selection : { indices: old });
    return fitting ?? selectionFor(to, kind, renumbered(from, to, motion, kind, old));
  };
  const moved = selectionsIn(after.scene, name).reduce((scene, { path, kind, selection }) => {
    if (!selection || selection.near || selection.paint || selection.group) return scene;
    const next = replaced(selection, carried(kind, selection));
    return JSON.stringify(next) === JSON.stringify(selection) ? scene : setIn(scene, path, next);
  }, after.scene);
  // Its numbering is known only now that its boxes are.
  return isFitted ? relist(after.of(moved), name, from, motion) : moved;
}

/** A size proportional to that of the chamber at a point, or of all chambers. */
function chamberSize(query: SceneQuery, name: string, at: Point | undefined): number {
  // By Pappus's theorem, this grows as a round part's volume does.
  if (isRound(query.scene)) return query.shape(name).area * query.shape(name).centroid[0];
  const { shape } = query.body(name);
  if (!shape) return query.shape(name).area;
  return (shape.holes ?? [])
    .map((hole) => rimOf(query, hole, true).map((corner) => placeOfVertex(query, name, corner)))
    .filter((rim) => !at || g.encloses(g.segmentsOf(rim, true), at))
    .reduce((sum, rim) => sum + Math.abs(g.signedArea(rim)), 0);
}

/** The ratio `to / from` without round-off, or 1 unless both are positive. */
function growthRatio(from: number, to: number): number {
  return from > 0 && to > 0 ? Number((to / from).toPrecision(7)) : 1;
}

/** A syringe's area or volume scales with its chambers. */
function rescaleSyringes(before: SceneQuery, after: SceneQuery, name: string, motion: Motion): Scene {
  return (after.scene.actuators ?? []).reduce((scene, entry, i) => {
    if (entry.type !== 'pressure' || entry.body !== name) return scene;
    const key = entry.area === undefined ? 'volume' : 'area';
    const filling = entry[key];
    if (filling === undefined) return scene;
    const at = entry.at && after.point(entry.at);
    const factor = growthRatio(chamberSize(before, name, at && motion.back(at)), chamberSize(after, name, at));
    return setIn(scene, ['actuators', i, key], scaled(filling, factor));
  }, after.scene);
}

/** An angle is that of a line, which has no head. */
function turned(query: SceneQuery, direction: Real | Vector, motion: Motion): Real | Vector {
  if (typeof direction === 'object')
    return redirected(direction, query.point(direction), motion.turn(query.point(direction)));
  const from = fromAngle(query.number(direction));
  const turn = heading([g.dot(from, motion.turn(from)), g.cross(from, motion.turn(from))]);
  return offset(direction, turn - snap(turn, Math.PI), 'deg');
}

/** `after` has the changed body with its old rig. Remaps the rig's points and selections, and the element maps. */
export function remapRig(before: SceneQuery, after: SceneQuery, name: string, motion: Motion): Scene {
  const [from, to] = [before.shape(name), after.shape(name)];
  const isRenumbered = !keepsNumbering(from, to, motion);
  let { scene } = after;
  if (isRenumbered && from instanceof PixelShape) scene = remapMaps(after, name, from, motion.back);
  scene = remapPoints(before, after.of(scene), name, motion.to);
  scene = remapSelections(before, after.of(scene), name, motion, isRenumbered);
  const owners = [...rigOf(scene, name), [...bodyPath(scene, name), 'directional_friction']];
  const directions = owners.flatMap((owner) => pathsOf(directionsIn(scene, owner)));
  scene = update<Real | Vector>(scene, directions, (direction) => turned(after, direction, motion));
  return rescaleSyringes(before, after.of(scene), name, motion);
}

/** A spring keeps the ratio of its rest length to its span, and so its prestrain. Any other part stays as it is. */
export function keepPrestrain(before: SceneQuery, after: Scene, owner: Path): Scene {
  const [old, entry] = [before.scene, after].map((scene) => getIn(scene, owner) as Actuator | undefined);
  if (old?.type !== 'spring' || entry?.type !== 'spring' || entry.length === undefined) return after;
  const [from, to] = [old, entry].map((spring) => distance(before.point(spring.at), before.point(spring.to.at)));
  return setIn(after, [...owner, 'length'], scaled(entry.length, growthRatio(from, to)));
}

/** The same for all that have both ends on these bodies. */
export function rescaleSprings(before: SceneQuery, after: Scene, bodies: readonly string[]): Scene {
  return bodies
    .flatMap((name) => rigOf(after, name))
    .filter((owner) => pointsIn(after, owner).every(({ body }) => bodies.includes(body ?? '')))
    .reduce((scene, owner) => keepPrestrain(before, scene, owner), after);
}
