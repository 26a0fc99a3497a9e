// Remaps a body's rig (its actuators and probes) when the body moves, turns or changes shape.

import { setIn } from '../design/path';
import type { Actuator, Probe, Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { remapPoints } from './attachments';
import { keepsNumbering, relist, renumbered } from './lists';
import type { Motion } from './motion';
import { placeOfVertex, rimOf } from './outlines';
import { rigOf, update } from './parts';
import { argMin, distance, fromAngle, heading, snap } from './plane';
import { remapMaps } from './regrid';
import type { SceneQuery } from './scene-query';
import type { Kind, Selection, Side } from './selections';
import { pointsOf, replaced, selected, selectionFor, selectionsIn, SIDES } from './selections';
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
    const old = selected(after, from, kind, selection);
    const offers = movedSelection(after, selection, motion);
    if (old.length === 0) return offers.at(0) ?? selection;
    if (!isRenumbered && !isFitted) return selection.indices ? selection : selectionFor(after, to, kind, old, offers);
    // A shape's mesh follows a box, so an upright one is exact, and one round a slanted part holds too much.
    if (isFitted && selection.box) return isUpright ? offers[0] : { indices: old };
    // Remeshing changes the nodes, so a side or a box is accepted if it covers about the same extent.
    const ground = old.map((index) => motion.to(pointsOf(from, kind)[index]));
    const points = (offer: Selection) => selected(after, to, kind, offer).map((index) => pointsOf(to, kind)[index]);
    const fitting = offers.find((offer) => sameExtent(points(offer), ground, 2 * Math.max(from.cellSize, to.cellSize)));
    if (isFitted) return fitting ?? (selection.indices ? selection : { indices: old });
    return fitting ?? selectionFor(after, to, kind, renumbered(from, to, motion, kind, old));
  };
  const moved = selectionsIn(after.scene, name).reduce((scene, { path, kind, selection }) => {
    if (!selection || selection.near || selection.paint || selection.group) return scene;
    const next = replaced(selection, carried(kind, selection));
    return JSON.stringify(next) === JSON.stringify(selection) ? scene : setIn(scene, path, next);
  }, after.scene);
  // Its numbering is known only now that its boxes are.
  return isFitted ? relist(after.of(moved), name, from, motion) : moved;
}

/** An area proportional to that of the chamber at a point, or of all chambers. */
function chamberArea(query: SceneQuery, name: string, at: Point | undefined): number {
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

/** Fibres and magnetizations turn with the body, and a syringe's area scales with its chambers. */
function remapEntry(before: SceneQuery, after: SceneQuery, name: string, motion: Motion, entry: Actuator | Probe) {
  if ('magnetization' in entry) {
    const from = after.point(entry.magnetization);
    return setIn(entry, ['magnetization'], redirected(entry.magnetization, from, motion.turn(from)));
  }
  if ('area' in entry && entry.area !== undefined) {
    const at = entry.at && after.point(entry.at);
    const factor = growthRatio(chamberArea(before, name, at && motion.back(at)), chamberArea(after, name, at));
    return setIn(entry, ['area'], scaled(entry.area, factor));
  }
  if (!('fiber' in entry)) return entry;
  const from = fromAngle(after.number(entry.fiber));
  const turn = heading([g.dot(from, motion.turn(from)), g.cross(from, motion.turn(from))]);
  return setIn(entry, ['fiber'], offset(entry.fiber, turn - snap(turn, Math.PI), 'deg'));
}

/** `after` has the changed body with its old rig. Remaps the rig's points and selections, and the element maps. */
export function remapRig(before: SceneQuery, after: SceneQuery, name: string, motion: Motion): Scene {
  const [from, to] = [before.shape(name), after.shape(name)];
  const isRenumbered = !keepsNumbering(from, to, motion);
  let { scene } = after;
  if (isRenumbered && from instanceof PixelShape) scene = remapMaps(after, name, from, motion.back);
  scene = remapPoints(before, after.of(scene), name, motion.to);
  scene = remapSelections(before, after.of(scene), name, motion, isRenumbered);
  return update<Actuator | Probe>(scene, rigOf(scene, name), (entry) => remapEntry(before, after, name, motion, entry));
}

/** A spring between these bodies keeps the ratio of its rest length to its span, and so its prestrain. */
export function rescaleSprings(before: SceneQuery, after: Scene, bodies: readonly string[]): Scene {
  const span = (entry: Actuator | undefined) =>
    entry?.type === 'spring' ? distance(before.point(entry.at), before.point(entry.to.at)) : 0;
  return (after.actuators ?? []).reduce((scene, entry, i) => {
    if (entry.type !== 'spring' || entry.length === undefined) return scene;
    if (!bodies.includes(entry.body) || !bodies.some((body) => body === entry.to.body)) return scene;
    const factor = growthRatio(span(before.scene.actuators?.[i]), span(entry));
    return setIn(scene, ['actuators', i, 'length'], scaled(entry.length, factor));
  }, after);
}
