// Edits of the numbers that give a body its place, pose and size. Its rig follows, and so do the bodies jointed to it.

import type { Path } from '../design/path';
import type { Body, Scene } from '../design/scene';
import * as g from '../math/geometry';
import { carryAnchors, hangingFrom, landing } from './attachments';
import { carry, fitSprings } from './carry';
import { motionOf } from './motion';
import { bodyPart, reshapedAt, setInPart } from './parts';
import { readable, type Survey } from './survey';
import { untieRig } from './ties';
import { moveLink, turnLink } from './transform';
import { scaled } from './values';

function follow(before: Survey, changed: Scene, name: string, isRigid: boolean): Scene {
  const [old, body] = [before.body(name), before.of(changed).body(name)];
  let after = before.of(changed);
  if (body.mesh?.element_size !== undefined) {
    const factor = after.number(body.mesh.scale, 1) / before.number(old.mesh?.scale, 1);
    after = after.of(
      setInPart(changed, bodyPart(name), ['mesh', 'element_size'], scaled(body.mesh.element_size, factor)),
    );
  }
  const motion = motionOf(before, after, name);
  const angle = after.number(body.pose?.angle) - before.number(old.pose?.angle);
  const hanging = hangingFrom(before, name);
  let scene = carry(before, after, name, motion);
  for (const [link, at] of hanging) {
    const delta = g.subtract(landing(before, after, name, at, motion.to(at)), at);
    scene = angle === 0 ? moveLink(after.of(scene), link, delta) : turnLink(after.of(scene), link, angle, motion);
  }
  if (isRigid) scene = carryAnchors(after.of(scene), name, motion.to);
  return fitSprings(before, scene, [name, ...hanging.keys()]);
}

/** For a body that a mistyped number has spoilt, the last sound one, which is where its rig still is. */
const lastSound = new WeakMap<Body, Body>();

/** Completes an edit that made `changed` by writing at `path`, if that has moved, turned or resized a body. */
export function withRig(survey: Survey, changed: Scene, path: Path): Scene {
  const name = reshapedAt(changed, path);
  if (name === undefined || changed === survey.scene) return changed;
  const rigged = lastSound.get(survey.body(name)) ?? survey.body(name);
  const before = survey.of(setInPart(survey.scene, bodyPart(name), [], rigged));
  const isRigid = path[2] === 'pose' || path[3] === 'center';
  const followed = readable([name], () => follow(before, changed, name, isRigid)).at(0);
  if (!followed && readable([name], () => before.shape(name)).length > 0)
    lastSound.set(survey.of(changed).body(name), rigged);
  return followed ? untieRig(before.scene, followed, path, name) : changed;
}
