// A slider changes a body with no edit, so the body's rig can follow only if it is written in terms of that slider.

import { dissolve, usesOf, valuePath, withParameter } from '../design/names';
import { namesIn, pathOf } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import type { Real, Scene, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { cornersOn, hangingFrom, linkageOf, pointsOn, positionOf } from './attachments';
import { motionOf } from './motion';
import { bodyPart, reshapedAt, rigOf, update } from './parts';
import { replaced, selected, selectionsIn } from './selections';
import { readable, type Survey } from './survey';
import { plus } from './values';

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

/** The keys under which a tie is written. */
const TIED = ['at', 'about', 'through', 'near', 'box', 'fiber', 'magnetization', 'center', 'pose'];

/** A slider that an edit at `path` has taken out of a body goes, if all that it could still do is to pull the rig off. */
export function untieRig(before: Scene, after: Scene, path: Path, name: string): Scene {
  const linkage: unknown[] = linkageOf(after, name);
  const isTie = (use: Path) =>
    reshapedAt(after, use) !== name &&
    use.some((key) => TIED.includes(String(key))) &&
    linkage.includes(getIn(after, [use[0], use[1], use[0] === 'bodies' ? 'name' : 'body']));
  return namesIn(after, 'parameters')
    .filter((slider) => usesOf(before, slider, path, getIn(before, path) ?? 0).length > 0)
    .filter((slider) => usesOf(after, slider).length > 0 && usesOf(after, slider).every(isTie))
    .reduce((scene, slider) => dissolve(scene, { section: 'parameters', name: slider }), after);
}
