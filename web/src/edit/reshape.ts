// Edits of the numbers that give a body its place, pose and size. Its rig follows, and so do the bodies jointed to it.

import { withParameter, valuePath } from '../design/names';
import { partAt, pathOf } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import type { Body, Real, Scene, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { cornersOn, hangingFrom, landing, pointsOn, positionOf } from './attachments';
import { carry, fitSprings } from './carry';
import { motionOf } from './motion';
import { bodyPart, rigOf, setInPart, update } from './parts';
import { replaced, selected, selectionsIn } from './selections';
import { readable, type Survey } from './survey';
import { moveLink, turnLink } from './transform';
import { plus, scaled } from './values';

/** The body whose form a place is part of. */
function reshapedAt(scene: Scene, path: Path): string | undefined {
  const isForm = path[0] === 'bodies' && ['pixels', 'mesh', 'shape', 'pose', 'order'].includes(String(path[2]));
  return isForm ? partAt(scene, path)?.name : undefined;
}

function follow(before: Survey, changed: Scene, name: string): Scene {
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
  const followed = readable([name], () => follow(before, changed, name)).at(0);
  if (!followed && readable([name], () => before.shape(name)).length > 0)
    lastSound.set(survey.of(changed).body(name), rigged);
  return followed ?? changed;
}

/** How far a point moves with a slider: a sum of vectors, each times an expression of that slider. */
type Course = (point: Point) => [Point, string][];

function plusCourse(vector: Vector | undefined, terms: ReturnType<Course>): Vector {
  const along = (axis: number) => terms.reduce((sum, [by, term]) => plus(sum, by[axis], term), vector?.[axis] ?? 0);
  return [along(0), along(1)];
}

function tiePoints(survey: Survey, paths: Path[], course: Course): Scene {
  return paths.reduce((scene, path) => {
    const vector = getIn(scene, path) as Vector | undefined;
    const tied = plusCourse(vector, course(survey.point(vector)));
    return tied.every((value, axis) => value === (vector?.[axis] ?? 0)) ? scene : setIn(scene, path, tied);
  }, survey.scene);
}

/** Points move in proportion to any length of a body, so one trial of the slider tells by how much. */
function tieLength(survey: Survey, name: string, slider: string, change: string): Scene {
  const start = survey.number(slider);
  const trial = survey.of(withParameter(survey.scene, slider, start + 1e-3 * (Math.abs(start) || 1e-3), 15));
  const [{ to }, step] = [motionOf(survey, trial, name), trial.number(slider) - start];
  const course: Course = (point) => [[g.scale(g.subtract(to(point), point), 1 / step), change]];
  const placesOn = (body: string) => [...pointsOn(survey.scene, body), ...cornersOn(survey.scene, body)];
  return [...hangingFrom(survey, name)].reduce(
    (scene, [link, at]) => tiePoints(survey.of(scene), [positionOf(survey, link), ...placesOn(link)], () => course(at)),
    tiePoints(survey, placesOn(name), course),
  );
}

/** No side or box can turn, so those become lists. */
function tieAngle(survey: Survey, name: string, change: string): Scene {
  const turning: Course = (arm) => [
    [arm, `(cos(${change}) - 1)`],
    [g.left(arm), `sin(${change})`],
  ];
  const course: Course = (point) => turning(g.subtract(point, survey.shape(name).centroid));
  const turned = (angle: Real | undefined) => plus(angle ?? 0, 1, `(${change})`);
  let { scene } = survey;
  for (const link of [name, ...hangingFrom(survey, name).keys()]) {
    const [shape, rig] = [survey.shape(link), rigOf(scene, link)];
    const each = (key: string) => rig.map((owner) => [...owner, key]).filter((at) => getIn(scene, at) !== undefined);
    scene = tiePoints(survey.of(scene), pointsOn(scene, link), course);
    scene = tiePoints(survey.of(scene), each('magnetization'), turning);
    scene = update(scene, each('fiber'), turned);
    for (const { path, kind, selection } of selectionsIn(scene, link)) {
      if (selection?.side ?? selection?.box)
        scene = setIn(scene, path, replaced(selection, { indices: selected(survey, shape, kind, selection) }));
    }
    if (link === name) continue;
    const pose = [...(pathOf(scene, bodyPart(link)) ?? []), 'pose'];
    scene = tiePoints(survey.of(scene), [[...pose, 'translation']], () => course(shape.centroid));
    scene = update(scene, [[...pose, 'angle']], turned);
  }
  return scene;
}

/** After the number at `path` has become a new slider: if that moves a body, writes the body's rig in terms of it. */
export function tieRig(survey: Survey, path: Path, slider: string): Scene {
  const { scene } = survey;
  const name = reshapedAt(scene, path);
  if (name === undefined) return scene;
  const start = getIn(scene, valuePath(scene, slider)) as Real;
  const change = /^0( \w+)?$/.test(String(start))
    ? slider
    : `${slider} - ${/^[\w. ]+$/.test(String(start)) ? start : `(${start})`}`;
  const tie = () =>
    path.at(-1) === 'angle'
      ? tieAngle(survey, name, change)
      : tieLength(survey, name, slider, change === slider ? slider : `(${change})`);
  return readable([name], tie).at(0) ?? scene;
}
