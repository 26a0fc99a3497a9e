// Edits of the numbers that give a body its place, pose and size. Its rig follows, and so do the bodies jointed to it.

import { attempt } from '../attempt';
import type { Path } from '../design/path';
import type { Body, Scene } from '../design/scene';
import * as g from '../math/geometry';
import { jointedBodies, remapAnchors, remapPoint } from './attachments';
import { motionOf } from './motion';
import { bodyPart, reshapedAt, setInPart } from './parts';
import { remapRig, rescaleSprings } from './remap';
import type { SceneQuery } from './scene-query';
import { unbindRig } from './slider-binding';
import { moveLink, turnLink } from './transform';
import { scaled } from './values';

function updateRig(before: SceneQuery, changed: Scene, name: string, isRigid: boolean): Scene {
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
  const hanging = jointedBodies(before, name);
  let scene = remapRig(before, after, name, motion);
  for (const [link, at] of hanging) {
    const delta = g.subtract(remapPoint(before, after, name, at, motion.to(at)), at);
    scene = angle === 0 ? moveLink(after.of(scene), link, delta) : turnLink(after.of(scene), link, angle, motion);
  }
  if (isRigid) scene = remapAnchors(after.of(scene), name, motion.to);
  return rescaleSprings(before, scene, [name, ...hanging.keys()]);
}

/** For a body that a mistyped number made invalid, its last valid version, which its rig still matches. */
const lastValid = new WeakMap<Body, Body>();

/** Completes an edit that made `changed` by writing at `path`, if that has moved, turned or resized a body. */
export function withRig(query: SceneQuery, changed: Scene, path: Path): Scene {
  const name = reshapedAt(changed, path);
  if (name === undefined || changed === query.scene) return changed;
  const rigged = lastValid.get(query.body(name)) ?? query.body(name);
  const before = query.of(setInPart(query.scene, bodyPart(name), [], rigged));
  const isRigid = path[2] === 'pose' || path[3] === 'center';
  const followed = attempt(() => updateRig(before, changed, name, isRigid));
  if (!followed && attempt(() => before.shape(name))) lastValid.set(query.of(changed).body(name), rigged);
  return followed ? unbindRig(before.scene, followed, path, name) : changed;
}
