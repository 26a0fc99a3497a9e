// Moving, turning, scaling and flipping, with all that is attached.

import { type Part, pathOf } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import type { Actuator, Probe, Scene, Vector, VectorSignal } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { moveCollider } from './colliders';
import { Picture } from './grid';
import { scaledOutline } from './outlines';
import { bodyPart, entryOf, rigOf, setInPart, update } from './parts';
import { heading, indexOfLeast, rotate, snap, towards } from './plane';
import { follow, followMaps, withPicture } from './regrid';
import { describe, replaced, selected, type Selection, selectionsIn, type Side, SIDES } from './selections';
import { PixelShape, type Shape } from './shape';
import { Refusal, type Survey } from './survey';
import { offset, quantity, redirected, scaled, shifted } from './values';

type Motion = (point: Point) => Point;

/** The places of the points that an actuator or a probe has on its own body, but for the corners of boxes. */
function pointsIn(scene: Scene, owner: Path): Path[] {
  const through = getIn(scene, [...owner, 'through']);
  const eyelets = Array.isArray(through) ? through.map((_, i) => ['through', i]) : [];
  const paths = [['at'], ['about'], ['nodes', 'near'], ...eyelets].map((keys) => [...owner, ...keys]);
  return paths.filter((path) => getIn(scene, path));
}

function pointsOn(scene: Scene, body: string): Path[] {
  const farEnds = (scene.actuators ?? []).flatMap((entry, i) =>
    entry.type === 'spring' && getIn(entry, ['to', 'body']) === body ? [['actuators', i, 'to', 'at']] : [],
  );
  return [...rigOf(scene, body).flatMap((owner) => pointsIn(scene, owner)), ...farEnds];
}

function cornersIn(scene: Scene, selection: Path): Path[] {
  return getIn(scene, [...selection, 'box']) ? [0, 1].map((corner) => [...selection, 'box', corner]) : [];
}

function shiftAll(scene: Scene, paths: readonly Path[], delta: Point): Scene {
  return update<Vector>(scene, paths, (point) => shifted(point, delta));
}

function shiftShape(survey: Survey, name: string, delta: Point): Scene {
  if (g.length(delta) < 1e-12) return survey.scene;
  const { pixels, mesh, pose } = survey.body(name);
  const keys = mesh || pose?.translation ? ['pose', 'translation'] : [pixels ? 'pixels' : 'shape', 'center'];
  return shiftAll(survey.scene, [[...(pathOf(survey.scene, bodyPart(name)) ?? []), ...keys]], delta);
}

function moveBody(survey: Survey, name: string, delta: Point): Scene {
  const corners = selectionsIn(survey.scene, name).flatMap(({ path }) => cornersIn(survey.scene, path));
  return shiftAll(shiftShape(survey, name, delta), [...pointsOn(survey.scene, name), ...corners], delta);
}

/** A body, and all that joints tie to it. */
function linkageOf({ actuators = [] }: Scene, body: string): string[] {
  const pairs = actuators.flatMap((entry) => (entry.type === 'joint' ? [[entry.body, entry.to.body]] : []));
  const linked = new Set([body]);
  for (const name of linked) for (const other of pairs.filter((pair) => pair.includes(name)).flat()) linked.add(other);
  return [...linked];
}

export function movePart(survey: Survey, part: Part, delta: Point): Scene {
  const { scene } = survey;
  const [path, collider] = [pathOf(scene, part), entryOf(scene, 'colliders', part)];
  if (!path || g.length(delta) === 0) return scene;
  if (collider) return moveCollider(scene, collider, delta);
  if (part.section === 'bodies')
    return linkageOf(scene, part.name).reduce((moved, name) => moveBody(survey.of(moved), name, delta), scene);
  const corners = ['nodes', 'elements'].flatMap((kind) => cornersIn(scene, [...path, kind]));
  const farEnd = getIn(scene, [...path, 'to', 'at']) ? [[...path, 'to', 'at']] : [];
  return shiftAll(scene, [...pointsIn(scene, path), ...corners, ...farEnd], delta);
}

/** A side or a box after the motion. It may hold other nodes than it did. */
function movedSelection(survey: Survey, { side, box }: Selection, motion: Motion): Selection[] {
  if (side) {
    const out = g.subtract(motion(SIDES[side]), motion([0, 0]));
    const sides = Object.keys(SIDES) as Side[];
    return [{ side: sides[indexOfLeast(sides, (other) => -g.dot(SIDES[other], out))] }];
  }
  if (!box) return [];
  const corners = box.map((corner) => survey.point(corner));
  const [low, high] = g.boxAround(corners.map(motion));
  return [{ box: [shifted(box[0], g.subtract(low, corners[0])), shifted(box[1], g.subtract(high, corners[1]))] }];
}

/**
 * Finishes a motion. `reshaped` has the body in its new form, anywhere; this puts it in its place and brings its points,
 * selections and directions along. A flip, which is its own inverse, renumbers pixels and meshes a shape anew.
 */
function carry(survey: Survey, name: string, reshaped: Scene, motion: Motion, renumbers = false): Scene {
  const before = survey.shape(name);
  const drift = g.subtract(motion(before.centroid), survey.of(reshaped).shape(name).centroid);
  let scene = shiftShape(survey.of(reshaped), name, drift);
  const remeshes = renumbers && !(before instanceof PixelShape);
  if (renumbers && !remeshes) scene = followMaps(survey.of(scene), name, survey.pixels(name), motion);
  const after = survey.of(scene);

  scene = update<Vector>(scene, pointsOn(scene, name), (vector) => {
    const point = survey.point(vector);
    return shifted(vector, g.subtract(motion(point), point));
  });
  for (const { path, kind, selection } of selectionsIn(scene, name)) {
    if (!selection || selection.near || selection.paint || selection.group) continue;
    if (remeshes) {
      scene = setIn(scene, path, replaced(selection, movedSelection(survey, selection, motion)[0]));
      continue;
    }
    const old = selected(survey, before, kind, selection);
    const indices = renumbers ? follow(survey.pixels(name), after.pixels(name), motion, kind, old) : old;
    const offers = selection.indices ? [selection] : movedSelection(survey, selection, motion);
    scene = setIn(scene, path, replaced(selection, describe(survey, after.shape(name), kind, indices, offers)));
  }

  const turned = (vector: Point) => g.scale(g.unit(g.subtract(motion(vector), motion([0, 0]))), g.length(vector));
  return update<Actuator | Probe>(scene, rigOf(scene, name), (entry) => {
    if ('magnetization' in entry) {
      const from = survey.point(entry.magnetization);
      return { ...entry, magnetization: redirected(entry.magnetization, from, turned(from)) };
    }
    if (!('fiber' in entry)) return entry;
    const from = towards(survey.number(entry.fiber));
    const turn = heading([g.dot(from, turned(from)), g.cross(from, turned(from))]);
    return { ...entry, fiber: offset(entry.fiber, turn - snap(turn, Math.PI), 'deg') };
  });
}

/** The centroid, or the pixel's corner next to it, so that after a quarter turn pixels still line up with others. */
export function pivotOf(shape: Shape): Point {
  if (!(shape instanceof PixelShape)) return shape.centroid;
  const { lattice, centroid } = shape;
  const [x, y] = lattice.fromWorld(centroid).map((place) => Math.round(place + 1e-6));
  return lattice.toWorld([x, y]);
}

export function turnBody(survey: Survey, name: string, angle: number): Scene {
  if (angle === 0) return survey.scene;
  const pivot = pivotOf(survey.shape(name));
  const total = offset(survey.body(name).pose?.angle, angle, 'deg');
  const isWhole = (typeof total === 'number' || /^-?\d+ deg$/.test(total)) && Math.cos(survey.number(total)) === 1;
  const posed = setInPart(survey.scene, bodyPart(name), ['pose', 'angle'], isWhole ? 0 : total);
  return carry(survey, name, posed, (point) => g.add(pivot, rotate(g.subtract(point, pivot), angle)));
}

export function scaleBody(survey: Survey, name: string, factor: number, about: Point): Scene {
  if (factor === 1) return survey.scene;
  const { pixels, mesh, shape } = survey.body(name);
  const set = (scene: Scene, keys: Path, value: unknown) => setInPart(scene, bodyPart(name), keys, value);
  let { scene } = survey;
  if (pixels)
    scene = set(
      scene,
      ['pixels', 'size'],
      pixels.size.map((side) => scaled(side, factor)),
    );
  if (mesh) scene = set(scene, ['mesh', 'scale'], scaled(mesh.scale ?? 1, factor));
  if (mesh?.element_size) scene = set(scene, ['mesh', 'element_size'], scaled(mesh.element_size, factor));
  if (shape) {
    // Its elements grow with it, so that they keep their numbers.
    const size = scaled(shape.element_size ?? quantity(survey.shape(name).grain, 'mm'), factor);
    scene = set(scene, ['shape'], { ...scaledOutline(shape, factor), element_size: size });
  }
  return carry(survey, name, scene, (point) => g.mix(about, point, factor));
}

/** Left for right. Its drives are mirrored too, so that a flipped copy of a finger closes against the first. */
export function flipBody(survey: Survey, name: string): Scene {
  const { pixels, mesh, shape, pose, fill, E_scale } = survey.body(name);
  if (shape && (fill || E_scale || selectionsIn(survey.scene, name).some(({ selection }) => selection?.indices)))
    throw new Refusal(`A flip meshes “${name}” anew, which would spoil its maps and lists of indices.`);
  const [middle] = g.centreOf(survey.shape(name).bounds);
  const set = (scene: Scene, keys: Path, value: unknown) => setInPart(scene, bodyPart(name), keys, value);
  let { scene } = survey;
  if (pixels) {
    const { picture } = survey.pixels(name);
    const flipped = Picture.of(picture.columns, picture.rows, ([x, y]) => picture.at([picture.columns - 1 - x, y]));
    scene = set(scene, ['pixels'], withPicture(survey, pixels, flipped));
  }
  if (mesh)
    scene = set(
      scene,
      ['mesh', 'vertices'],
      mesh.vertices.map(([x, y]) => [scaled(x, -1), y]),
    );
  if (shape) scene = set(scene, ['shape'], scaledOutline(shape, 1, true));
  if (pose?.angle) scene = set(scene, ['pose', 'angle'], scaled(pose.angle, -1));
  const drives = rigOf(scene, name).flatMap((owner) =>
    [['translation', 0], ['force', 0], ['angle'], ['torque']]
      .map((keys) => [...owner, ...keys])
      .filter((path) => getIn(scene, path)),
  );
  scene = update<VectorSignal[0]>(scene, drives, (signal) => scaled(signal, -1));
  return carry(survey, name, scene, ([x, y]) => [2 * middle - x, y], mesh === undefined);
}
