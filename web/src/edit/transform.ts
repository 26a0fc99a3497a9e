// Moving, turning, scaling and flipping, with all that is attached. Jointed bodies go together.

import { type Part, pathOf } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import { isRound, type Scene, type Signal, type Vector } from '../design/scene';
import { keysIn, takesNumber, takesSignal } from '../design/schema';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { cornersIn, drivesIn, linkageOf, pathsOf, placesOn, pointsIn, positionOf, remapAnchors } from './attachments';
import { moveCollider } from './colliders';
import { Bitmap } from './grid';
import { type Motion, motionAbout } from './motion';
import { scaledOutline } from './outlines';
import { bodyPart, bodyPath, entryOf, rigOf, setInPart, update } from './parts';
import { withBitmap } from './regrid';
import { remapRig, rescaleSprings } from './remap';
import { EditError, type SceneQuery } from './scene-query';
import { PixelShape, type Shape } from './shape';
import { offset, scaled, shifted } from './values';

function shiftAll(scene: Scene, paths: readonly Path[], delta: Point): Scene {
  return g.length(delta) < 1e-12 ? scene : update<Vector>(scene, paths, (point) => shifted(point, delta));
}

/** Multiplies those of these values that are given. */
function scaleAll(scene: Scene, paths: readonly Path[], factor: number): Scene {
  return update<Signal>(
    scene,
    paths.filter((path) => getIn(scene, path)),
    (signal) => scaled(signal, factor),
  );
}

function eachLink(query: SceneQuery, name: string, change: (query: SceneQuery, link: string) => Scene): Scene {
  return linkageOf(query.scene, name).reduce((scene, link) => change(query.of(scene), link), query.scene);
}

/** Finishes a motion. `reshaped` has the body in its new form, anywhere; this puts it in its place, with its rig. */
function placeWithRig(query: SceneQuery, name: string, reshaped: Scene, motion: Motion): Scene {
  const after = query.of(reshaped);
  const drift = g.subtract(motion.to(query.shape(name).centroid), after.shape(name).centroid);
  return remapRig(query, query.of(shiftAll(reshaped, [positionOf(after, name)], drift)), name, motion);
}

/** One body and its rig, without those that are jointed to it. */
export function moveLink(query: SceneQuery, name: string, delta: Point): Scene {
  const { scene } = query;
  return shiftAll(scene, [positionOf(query, name), ...placesOn(scene, name)], delta);
}

/** Off the axis, a round part would gain a hole, and lose any chamber that the axis closes. */
function isOnAxis(query: SceneQuery, { section, name }: Part): boolean {
  return isRound(query.scene) && section === 'bodies' && Math.abs(query.shape(name).bounds[0][0]) < 1e-9;
}

export function movePart(query: SceneQuery, part: Part, wanted: Point): Scene {
  const { scene } = query;
  const delta: Point = isOnAxis(query, part) ? [0, wanted[1]] : wanted;
  const [path, collider] = [pathOf(scene, part), entryOf(scene, 'colliders', part)];
  if (!path || g.length(delta) === 0) return scene;
  if (collider) return moveCollider(scene, collider, delta);
  if (part.section === 'bodies') {
    const moved = eachLink(query, part.name, (now, link) => moveLink(now, link, delta));
    return remapAnchors(query.of(moved), part.name, (point) => g.add(point, delta));
  }
  return shiftAll(scene, [...pathsOf(pointsIn(scene, path)), ...cornersIn(scene, path)], delta);
}

/** The centroid, or the pixel's corner next to it, so that after a quarter turn pixels still line up with others. */
export function pivotOf(shape: Shape): Point {
  if (!(shape instanceof PixelShape)) return shape.centroid;
  const { lattice, centroid } = shape;
  const [x, y] = lattice.fromWorld(centroid).map((place) => Math.round(place + 1e-6));
  return lattice.toWorld([x, y]);
}

/** One body and its rig, by a motion that turns through `angle`. */
export function turnLink(query: SceneQuery, name: string, angle: number, motion: Motion): Scene {
  const { pose } = query.body(name);
  const total = offset(pose?.angle, angle, 'deg');
  const isWhole = (typeof total === 'number' || /^-?\d+ deg$/.test(total)) && Math.cos(query.number(total)) === 1;
  const posed = setInPart(query.scene, bodyPart(name), ['pose', 'angle'], isWhole ? 0 : total);
  return placeWithRig(query, name, posed, motion);
}

export function turnBody(query: SceneQuery, name: string, angle: number): Scene {
  if (angle === 0) return query.scene;
  const motion = motionAbout(pivotOf(query.shape(name)), [1, 1], angle);
  const turned = eachLink(query, name, (now, link) => turnLink(now, link, angle, motion));
  return remapAnchors(query.of(turned), name, motion.to);
}

function scaleLink(query: SceneQuery, name: string, factor: number, motion: Motion): Scene {
  const { mesh, shape } = query.body(name);
  const body = bodyPath(query.scene, name);
  let { scene } = query;
  if (mesh) scene = setIn(scene, [...body, 'mesh', 'scale'], scaled(mesh.scale ?? 1, factor));
  if (shape) scene = setIn(scene, [...body, 'shape'], scaledOutline(shape, factor));
  // Elements grow with the body, as they do by themselves if it states no size. So do its rig's fixed lengths.
  const sizes = [
    ['pixels', 'size', 0],
    ['pixels', 'size', 1],
    ['mesh', 'element_size'],
    ['shape', 'element_size'],
  ];
  const lengths = rigOf(scene, name)
    .flatMap((owner) => keysIn(scene, owner))
    .filter(({ schema }) => schema['x-unit']?.symbol === 'mm' && takesNumber(schema) && !takesSignal(schema));
  return placeWithRig(
    query,
    name,
    scaleAll(scene, [...sizes.map((keys) => [...body, ...keys]), ...pathsOf(lengths)], factor),
    motion,
  );
}

export function scaleBody(query: SceneQuery, name: string, factor: number, about: Point): Scene {
  if (factor === 1) return query.scene;
  const motion = motionAbout(about, [factor, factor]);
  const scene = eachLink(query, name, (now, link) => scaleLink(now, link, factor, motion));
  return rescaleSprings(query, scene, linkageOf(scene, name));
}

function flipLink(query: SceneQuery, name: string, axis: 0 | 1, motion: Motion): Scene {
  const { pixels, mesh, shape, fill, E_scale } = query.body(name);
  if (shape && (fill || E_scale)) throw new EditError(`A flip meshes “${name}” anew, which would spoil its maps.`);
  const set = (scene: Scene, keys: Path, value: unknown) => setInPart(scene, bodyPart(name), keys, value);
  let { scene } = query;
  if (pixels) {
    const { bitmap } = query.pixels(name);
    const flipped = Bitmap.of(bitmap.columns, bitmap.rows, ([x, y]) =>
      bitmap.at(axis === 0 ? [bitmap.columns - 1 - x, y] : [x, bitmap.rows - 1 - y]),
    );
    scene = set(scene, ['pixels'], withBitmap(query, pixels, flipped));
  }
  if (mesh)
    scene = set(
      scene,
      ['mesh', 'vertices'],
      mesh.vertices?.map(([x, y]) => (axis === 0 ? [scaled(x, -1), y] : [x, scaled(y, -1)])),
    );
  if (shape) scene = set(scene, ['shape'], scaledOutline(shape, 1, axis));
  const own = [['pose', 'angle'], ['velocity', axis], ['omega']].map((keys) => [...bodyPath(scene, name), ...keys]);
  const drives = rigOf(scene, name).flatMap((owner) => drivesIn(scene, owner));
  const signed = [...own, ...drives.map(({ path, schema }) => (schema.items ? [...path, axis] : path))];
  return placeWithRig(query, name, scaleAll(scene, signed, -1), motion);
}

/**
 * Mirrors in x; or in y, if the part is round, and so the same on both sides.
 * The actuators are mirrored too, so that a flipped copy of a finger closes against the first.
 */
export function flipBody(query: SceneQuery, name: string): Scene {
  const bounds = g.boundingBox(linkageOf(query.scene, name).flatMap((link) => query.shape(link).bounds));
  const axis = isRound(query.scene) ? 1 : 0;
  const motion = motionAbout(g.centreOf(bounds), axis === 0 ? [-1, 1] : [1, -1]);
  const flipped = eachLink(query, name, (now, link) => flipLink(now, link, axis, motion));
  return remapAnchors(query.of(flipped), name, motion.to);
}
