// A slider changes a body with no edit, so the body's rig can follow only if it is written in terms of that slider.

import { attempt } from '../attempt';
import { inlineAndRemove, usesOf } from '../design/names';
import { namesIn } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import type { Real, Scene, Vector } from '../design/scene';
import { schemaAt } from '../design/schema';
import { valuePath } from '../design/sliders';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { directionsIn, jointedBodies, linkageOf, pathsOf, placesOn, pointsOn, positionOf } from './attachments';
import { relist, STILL } from './lists';
import { motionOf } from './motion';
import { bodyPath, reshapedAt, rigOf, update } from './parts';
import type { SceneQuery } from './scene-query';
import { replaced, selectionsIn } from './selections';
import { plus } from './values';

/** How far a point moves with a slider: a sum of vectors, each times an expression of that slider. */
type Displacement = (point: Point) => [Point, string][];

function addTerms(vector: Vector | undefined, terms: ReturnType<Displacement>): Vector {
  const along = (axis: number) => terms.reduce((sum, [by, term]) => plus(sum, by[axis], term), vector?.[axis] ?? 0);
  return [along(0), along(1)];
}

function bindPoints(query: SceneQuery, paths: Path[], motion: Displacement): Scene {
  return paths.reduce((scene, path) => {
    const vector = getIn(scene, path) as Vector | undefined;
    const bound = addTerms(vector, motion(query.point(vector)));
    return bound.every((value, axis) => value === (vector?.[axis] ?? 0)) ? scene : setIn(scene, path, bound);
  }, query.scene);
}

/** Points move linearly with any length of a body, so one finite difference gives the exact coefficients. */
function bindLength(query: SceneQuery, name: string, slider: string, change: string): Scene {
  const start = query.number(slider);
  const trial = query.of(
    setIn(query.scene, valuePath(query.scene, slider), `si(${start + 1e-3 * (Math.abs(start) || 1e-3)})`),
  );
  const [{ to }, step] = [motionOf(query, trial, name), trial.number(slider) - start];
  const motion: Displacement = (point) => [[g.scale(g.subtract(to(point), point), 1 / step), change]];
  return [...jointedBodies(query, name)].reduce(
    (scene, [link, at]) =>
      bindPoints(query.of(scene), [positionOf(query, link), ...placesOn(scene, link)], () => motion(at)),
    bindPoints(query, placesOn(query.scene, name), motion),
  );
}

/** Side and box selections are axis-aligned and cannot rotate, so they become index lists. */
function bindAngle(query: SceneQuery, name: string, change: string): Scene {
  const turning: Displacement = (arm) => [
    [arm, `(cos(${change}) - 1)`],
    [g.perp(arm), `sin(${change})`],
  ];
  const motion: Displacement = (point) => turning(g.subtract(point, query.shape(name).centroid));
  const turned = (angle: Real | undefined) => plus(angle ?? 0, 1, `(${change})`);
  let { scene } = query;
  for (const link of [name, ...jointedBodies(query, name).keys()]) {
    const shape = query.shape(link);
    scene = bindPoints(query.of(scene), pathsOf(pointsOn(scene, link)), motion);
    for (const { path, schema } of rigOf(scene, link).flatMap((owner) => directionsIn(query.scene, owner)))
      scene = schema.items ? bindPoints(query.of(scene), [path], turning) : update(scene, [path], turned);
    for (const { path, kind, selection } of selectionsIn(scene, link)) {
      if (selection?.side ?? selection?.box)
        scene = setIn(scene, path, replaced(selection, { indices: shape.select(kind, selection) }));
    }
    scene = relist(query.of(scene), link, shape, STILL);
    if (link === name) continue;
    const pose = [...bodyPath(scene, link), 'pose'];
    scene = bindPoints(query.of(scene), [[...pose, 'translation']], () => motion(shape.centroid));
    scene = update(scene, [[...pose, 'angle']], turned);
  }
  return scene;
}

/** After the number at `path` has become a new slider: if that moves a body, writes the body's rig in terms of it. */
export function bindRig(query: SceneQuery, path: Path, slider: string): Scene {
  const { scene } = query;
  const name = reshapedAt(scene, path);
  if (name === undefined) return scene;
  const start = getIn(scene, valuePath(scene, slider)) as Real;
  const change = /^0( \w+)?$/.test(String(start))
    ? slider
    : `${slider} - ${/^[\w. ]+$/.test(String(start)) ? start : `(${start})`}`;
  const bind = () =>
    path.at(-1) === 'angle'
      ? bindAngle(query, name, change)
      : bindLength(query, name, slider, change === slider ? slider : `(${change})`);
  return attempt(bind) ?? scene;
}

/** Whether `bindRig` writes to a place. */
function isBound(scene: Scene, path: Path): boolean {
  const roles = path.map((_, i) => schemaAt(scene, path.slice(0, i + 1))?.['x-role']);
  return path[2] === 'pose' || ['place', 'point', 'corners', 'direction'].some((role) => roles.includes(role));
}

/** Removes a slider that the edit at `path` took out of a body, if it would now move only the rig, off the body. */
export function unbindRig(before: Scene, after: Scene, path: Path, name: string): Scene {
  const linkage: unknown[] = linkageOf(after, name);
  const isBinding = (use: Path) =>
    reshapedAt(after, use) !== name &&
    isBound(after, use) &&
    linkage.includes(getIn(after, [use[0], use[1], use[0] === 'bodies' ? 'name' : 'body']));
  return namesIn(after, 'parameters')
    .filter((slider) => usesOf(before, slider, path, getIn(before, path) ?? 0).length > 0)
    .filter((slider) => usesOf(after, slider).length > 0 && usesOf(after, slider).every(isBinding))
    .reduce((scene, slider) => inlineAndRemove(scene, { section: 'parameters', name: slider }), after);
}
