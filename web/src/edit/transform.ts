// Moving, turning, scaling and flipping, with all that is attached. Jointed bodies go together.

import { type Part, pathOf } from '../design/parts';
import { getIn, type Path } from '../design/path';
import type { Scene, Signal, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { carryAnchors, cornersIn, cornersOn, linkageOf, pointsIn, pointsOn, positionOf } from './attachments';
import { carry, fitSprings } from './carry';
import { moveCollider } from './colliders';
import { Picture } from './grid';
import { type Motion, motionAbout } from './motion';
import { scaledOutline } from './outlines';
import { bodyPart, entryOf, rigOf, setInPart, update } from './parts';
import { withPicture } from './regrid';
import { PixelShape, type Shape } from './shape';
import { Refusal, type Survey } from './survey';
import { offset, quantity, scaled, shifted } from './values';

function shiftAll(scene: Scene, paths: readonly Path[], delta: Point): Scene {
  return g.length(delta) < 1e-12 ? scene : update<Vector>(scene, paths, (point) => shifted(point, delta));
}

/** Multiplies each of these keys that the parts at `owners` have. */
function scaleAll(scene: Scene, owners: readonly Path[], keys: readonly Path[], factor: number): Scene {
  const paths = owners.flatMap((owner) => keys.map((key) => [...owner, ...key])).filter((path) => getIn(scene, path));
  return update<Signal>(scene, paths, (signal) => scaled(signal, factor));
}

function eachLink(survey: Survey, name: string, change: (survey: Survey, link: string) => Scene): Scene {
  return linkageOf(survey.scene, name).reduce((scene, link) => change(survey.of(scene), link), survey.scene);
}

/** Finishes a motion. `reshaped` has the body in its new form, anywhere; this puts it in its place, with its rig. */
function settle(survey: Survey, name: string, reshaped: Scene, motion: Motion): Scene {
  const after = survey.of(reshaped);
  const drift = g.subtract(motion.to(survey.shape(name).centroid), after.shape(name).centroid);
  return carry(survey, survey.of(shiftAll(reshaped, [positionOf(after, name)], drift)), name, motion);
}

/** One body and its rig, without those that are jointed to it. */
export function moveLink(survey: Survey, name: string, delta: Point): Scene {
  const { scene } = survey;
  return shiftAll(scene, [positionOf(survey, name), ...pointsOn(scene, name), ...cornersOn(scene, name)], delta);
}

export function movePart(survey: Survey, part: Part, delta: Point): Scene {
  const { scene } = survey;
  const [path, collider] = [pathOf(scene, part), entryOf(scene, 'colliders', part)];
  if (!path || g.length(delta) === 0) return scene;
  if (collider) return moveCollider(scene, collider, delta);
  if (part.section === 'bodies') {
    const moved = eachLink(survey, part.name, (now, link) => moveLink(now, link, delta));
    return carryAnchors(survey.of(moved), part.name, (point) => g.add(point, delta));
  }
  const corners = ['nodes', 'elements'].flatMap((kind) => cornersIn(scene, [...path, kind]));
  const farEnd = getIn(scene, [...path, 'to', 'at']) ? [[...path, 'to', 'at']] : [];
  return shiftAll(scene, [...pointsIn(scene, path), ...corners, ...farEnd], delta);
}

/** The centroid, or the pixel's corner next to it, so that after a quarter turn pixels still line up with others. */
export function pivotOf(shape: Shape): Point {
  if (!(shape instanceof PixelShape)) return shape.centroid;
  const { lattice, centroid } = shape;
  const [x, y] = lattice.fromWorld(centroid).map((place) => Math.round(place + 1e-6));
  return lattice.toWorld([x, y]);
}

/** One body and its rig, by a motion that turns through `angle`. */
export function turnLink(survey: Survey, name: string, angle: number, motion: Motion): Scene {
  const { pose } = survey.body(name);
  const total = offset(pose?.angle, angle, 'deg');
  const isWhole = (typeof total === 'number' || /^-?\d+ deg$/.test(total)) && Math.cos(survey.number(total)) === 1;
  const posed = setInPart(survey.scene, bodyPart(name), ['pose', 'angle'], isWhole ? 0 : total);
  return settle(survey, name, posed, motion);
}

export function turnBody(survey: Survey, name: string, angle: number): Scene {
  if (angle === 0) return survey.scene;
  const motion = motionAbout(pivotOf(survey.shape(name)), [1, 1], angle);
  const turned = eachLink(survey, name, (now, link) => turnLink(now, link, angle, motion));
  return carryAnchors(survey.of(turned), name, motion.to);
}

function scaleLink(survey: Survey, name: string, factor: number, motion: Motion): Scene {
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
  return settle(survey, name, scaleAll(scene, rigOf(scene, name), [['radius']], factor), motion);
}

export function scaleBody(survey: Survey, name: string, factor: number, about: Point): Scene {
  if (factor === 1) return survey.scene;
  const motion = motionAbout(about, [factor, factor]);
  const scene = eachLink(survey, name, (now, link) => scaleLink(now, link, factor, motion));
  return fitSprings(survey, scene, linkageOf(scene, name));
}

/** What changes its sign in a mirror, of a body and of its rig. */
const MIRRORED: Record<'body' | 'rig', Path[]> = {
  body: [['pose', 'angle'], ['velocity', 0], ['omega']],
  rig: [['translation', 0], ['force', 0], ['field', 0], ['angle'], ['torque']],
};

function flipLink(survey: Survey, name: string, motion: Motion): Scene {
  const { pixels, mesh, shape, fill, E_scale } = survey.body(name);
  if (shape && (fill || E_scale)) throw new Refusal(`A flip meshes “${name}” anew, which would spoil its maps.`);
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
  scene = scaleAll(scene, [pathOf(scene, bodyPart(name)) ?? []], MIRRORED.body, -1);
  return settle(survey, name, scaleAll(scene, rigOf(scene, name), MIRRORED.rig, -1), motion);
}

/** Left for right. Its drives are mirrored too, so that a flipped copy of a finger closes against the first. */
export function flipBody(survey: Survey, name: string): Scene {
  const bounds = g.boxAround(linkageOf(survey.scene, name).flatMap((link) => survey.shape(link).bounds));
  const motion = motionAbout(g.centreOf(bounds), [-1, 1]);
  const flipped = eachLink(survey, name, (now, link) => flipLink(now, link, motion));
  return carryAnchors(survey.of(flipped), name, motion.to);
}
