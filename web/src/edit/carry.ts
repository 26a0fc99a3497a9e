// Bringing a body's rig along when the body moves, turns or changes its form.

import { setIn } from '../design/path';
import type { Actuator, Probe, Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { carryPoints } from './attachments';
import type { Motion } from './motion';
import { placeOfVertex, rimOf } from './outlines';
import { rigOf, update } from './parts';
import { distance, heading, inBox, indexOfLeast, snap, towards } from './plane';
import { follow, followMaps } from './regrid';
import {
  describe,
  type Kind,
  pointsOf,
  replaced,
  selected,
  type Selection,
  selectionsIn,
  type Side,
  SIDES,
} from './selections';
import { PixelShape, type Shape } from './shape';
import type { Survey } from './survey';
import { offset, redirected, scaled, shifted } from './values';

/** A side or a box after the motion. It may hold other nodes than it did. */
function movedSelection(survey: Survey, { side, box }: Selection, motion: Motion): Selection[] {
  if (side) {
    const sides = Object.keys(SIDES) as Side[];
    return [{ side: sides[indexOfLeast(sides, (other) => -g.dot(SIDES[other], motion.turn(SIDES[side])))] }];
  }
  if (!box) return [];
  const corners = box.map((corner) => survey.point(corner));
  const [low, high] = g.boxAround(corners.map(motion.to));
  return [{ box: [shifted(box[0], g.subtract(low, corners[0])), shifted(box[1], g.subtract(high, corners[1]))] }];
}

function keepsNumbers(before: Shape, after: Shape, motion: Motion): boolean {
  const isInPlace = (node: Point, i: number) => distance(motion.to(node), after.nodes[i]) < 1e-3 * after.grain;
  return before.nodes.length === after.nodes.length && before.nodes.every(isInPlace);
}

/** The nodes or elements of a new mesh that stand where some of the old one did. Those of a rim stay on it. */
function renumbered(before: Shape, after: Shape, motion: Motion, kind: Kind, indices: number[]): number[] {
  const [olds, news] = [pointsOf(before, kind), pointsOf(after, kind)];
  const nearest = (points: readonly Point[], to: Point) => indexOfLeast(points, (point) => distance(point, to));
  const followed = () => {
    if (before instanceof PixelShape && after instanceof PixelShape)
      return follow(before, after, motion.back, kind, indices);
    const [oldRim, rim] = [before, after].map(({ edges }) => new Set(edges.flat()));
    const isOnRim = indices.every((index) => oldRim.has(olds[index]));
    const [chosen, box] = [new Set(indices), g.inflate(g.boxAround(indices.map((i) => olds[i])), before.grain)];
    const wasChosen = (point: Point) => inBox(box, point) && chosen.has(nearest(olds, point));
    return [...news.keys()].filter((i) => (!isOnRim || rim.has(news[i])) && wasChosen(motion.back(news[i])));
  };
  const found = followed();
  return found.length > 0 ? found : [nearest(news, motion.to(olds[indices[0]]))];
}

/** Whether two sets of points reach about as far each way. */
function spanAlike(a: Point[], b: Point[], slack: number): boolean {
  const [first, second] = [g.boxAround(a), g.boxAround(b)];
  return [0, 1].every((corner) => distance(first[corner], second[corner]) <= slack);
}

function carrySelections(before: Survey, after: Survey, name: string, motion: Motion, isRenumbered: boolean): Scene {
  const [from, to] = [before.shape(name), after.shape(name)];
  const carried = (kind: Kind, selection: Selection): Selection => {
    const old = selected(after, from, kind, selection);
    const offers = movedSelection(after, selection, motion);
    if (old.length === 0) return offers.at(0) ?? selection;
    if (!isRenumbered) return selection.indices ? selection : describe(after, to, kind, old, offers);
    // Another mesh has other nodes, so a side or a box will do if it covers the same ground.
    const ground = old.map((index) => motion.to(pointsOf(from, kind)[index]));
    const points = (offer: Selection) => selected(after, to, kind, offer).map((index) => pointsOf(to, kind)[index]);
    const fitting = offers.find((offer) => spanAlike(points(offer), ground, 2 * Math.max(from.grain, to.grain)));
    return fitting ?? describe(after, to, kind, renumbered(from, to, motion, kind, old));
  };
  return selectionsIn(after.scene, name).reduce((scene, { path, kind, selection }) => {
    if (!selection || selection.near || selection.paint || selection.group) return scene;
    const next = replaced(selection, carried(kind, selection));
    return JSON.stringify(next) === JSON.stringify(selection) ? scene : setIn(scene, path, next);
  }, after.scene);
}

/** An area that grows as the chamber at a point does, or as all of them do. */
function roomIn(survey: Survey, name: string, at: Point | undefined): number {
  const { shape } = survey.body(name);
  if (!shape) return survey.shape(name).area;
  return (shape.holes ?? [])
    .map((hole) => rimOf(survey, hole, true).map((corner) => placeOfVertex(survey, name, corner)))
    .filter((rim) => !at || g.encloses(g.segmentsOf(rim, true), at))
    .reduce((sum, rim) => sum + Math.abs(g.signedArea(rim)), 0);
}

/** By how much something has grown, less the noise of rounding. It is 1 if that cannot be said. */
function growth(from: number, to: number): number {
  return from > 0 && to > 0 ? Number((to / from).toPrecision(7)) : 1;
}

/** Fibres and magnetizations turn with the body, and a syringe fills its chambers as far as it did. */
function carryDrive(before: Survey, after: Survey, name: string, motion: Motion, entry: Actuator | Probe) {
  if ('magnetization' in entry) {
    const from = after.point(entry.magnetization);
    return setIn(entry, ['magnetization'], redirected(entry.magnetization, from, motion.turn(from)));
  }
  if ('area' in entry && entry.area !== undefined) {
    const at = entry.at && after.point(entry.at);
    const factor = growth(roomIn(before, name, at && motion.back(at)), roomIn(after, name, at));
    return setIn(entry, ['area'], scaled(entry.area, factor));
  }
  if (!('fiber' in entry)) return entry;
  const from = towards(after.number(entry.fiber));
  const turn = heading([g.dot(from, motion.turn(from)), g.cross(from, motion.turn(from))]);
  return setIn(entry, ['fiber'], offset(entry.fiber, turn - snap(turn, Math.PI), 'deg'));
}

/** `after` has the body in its new form and place, and its rig as it was. Brings its points, selections and maps along. */
export function carry(before: Survey, after: Survey, name: string, motion: Motion): Scene {
  const [from, to] = [before.shape(name), after.shape(name)];
  const isRenumbered = !keepsNumbers(from, to, motion);
  let { scene } = after;
  if (isRenumbered && from instanceof PixelShape) scene = followMaps(after, name, from, motion.back);
  scene = carryPoints(before, after.of(scene), name, motion.to);
  scene = carrySelections(before, after.of(scene), name, motion, isRenumbered);
  return update<Actuator | Probe>(scene, rigOf(scene, name), (entry) => carryDrive(before, after, name, motion, entry));
}

/** A spring between these bodies keeps the ratio of its length to its span, so that it pulls as it did. */
export function fitSprings(before: Survey, after: Scene, bodies: readonly string[]): Scene {
  const span = (entry: Actuator | undefined) =>
    entry?.type === 'spring' ? distance(before.point(entry.at), before.point(entry.to.at)) : 0;
  return (after.actuators ?? []).reduce((scene, entry, i) => {
    if (entry.type !== 'spring' || entry.length === undefined) return scene;
    if (!bodies.includes(entry.body) || !bodies.some((body) => body === entry.to.body)) return scene;
    const factor = growth(span(before.scene.actuators?.[i]), span(entry));
    return setIn(scene, ['actuators', i, 'length'], scaled(entry.length, factor));
  }, after);
}
