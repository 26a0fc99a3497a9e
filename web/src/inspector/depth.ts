// A depth turns N/m into N, and so on. Giving a scene one, or taking it away, converts its loads so that it moves as before.

import { attempt } from '../attempt';
import { literalOf, realIn } from '../design/entry';
import { replaceUses, usesFeedback, usesOf } from '../design/names';
import { namesIn, type Part } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import { hasDepth, isArray, isObject, type Real, type Scene } from '../design/scene';
import { keysIn, schemaAt } from '../design/schema';
import { valuePath } from '../design/sliders';
import { parametersIn } from '../design/uses';
import { linkageOf } from '../edit/attachments';
import { bodyPart } from '../edit/parts';
import { EditError, type SceneQuery, tryMap } from '../edit/scene-query';
import { movePart } from '../edit/transform';
import { quantity, scaled } from '../edit/values';
import { tidy, type Unit } from '../math/units';
import { setField } from './edits';
import { readPreset, writePreset } from './presets';

const USUAL_DEPTH = '10 mm';

/** A number whose unit changes with the depth. */
interface Load {
  path: Path;
  from: Unit;
  to: Unit;
}

function numbersAt(path: Path, value: unknown): Path[] {
  if (isArray(value)) return value.flatMap((part, i) => numbersAt([...path, i], part));
  const keyframes = getIn(value, ['keyframes']);
  return isArray(keyframes) ? keyframes.map((_, i) => [...path, 'keyframes', i, 1]) : [path];
}

function loadsOf(scene: Scene): Load[] {
  return keysIn(scene, ['actuators']).flatMap(
    ({ path, value, schema: { 'x-unit': perMetre, 'x-unit-with-depth': whole } }) => {
      if (value === undefined || !perMetre || !whole) return [];
      const [from, to] = scene.depth === undefined ? [perMetre, whole] : [whole, perMetre];
      return numbersAt(path, value).map((each) => ({ path: each, from, to }));
    },
  );
}

function scaleLoads(before: SceneQuery, changed: Scene, loads: Load[], factor: number): Scene {
  let scene = changed;
  const valueAt = (path: Path) => getIn(before.scene, path) as Real;
  const inUnit = (value: Real, unit: Unit) => realIn(before.number(value) * factor, unit, 10, value);
  const keepsMeaning = (next: Scene, old: Real, value: Real, { symbol }: Unit) =>
    attempt(() => {
      const duration = before.number(scene.duration, 1);
      const [was, is] = [before.sample(old, duration, 50), before.of(next).sample(value, duration, 50, symbol)];
      return was.every((level, i) => Math.abs(level * factor - is[i]) <= 1e-8 * Math.abs(is[i]));
    });

  // A slider that only sets the size of loads is converted itself.
  for (const { name, unit } of attempt(() => before.parameters()) ?? []) {
    const uses = usesOf(scene, name).map((use) => loads.find(({ path }) => path.join() === use.join()));
    const [first] = uses;
    const entry = ['parameters', name];
    if (!first || !unit || !before.unit(unit, first.from) || parametersIn(scene, valueAt(entry)).length > 0) continue;
    const ends = [valuePath(scene, name), [...entry, 'min'], [...entry, 'max']].filter(valueAt);
    let next = ends.reduce((each, path) => setIn(each, path, inUnit(valueAt(path), first.to)), scene);
    if (isObject(valueAt(entry))) next = setIn(next, [...entry, 'unit'], first.to.symbol);
    const follows = (use?: Load) =>
      use &&
      !usesFeedback(scene, valueAt(use.path)) &&
      keepsMeaning(next, valueAt(use.path), valueAt(use.path), use.to);
    if (uses.every(follows)) [scene, loads] = [next, loads.filter((load) => !uses.includes(load))];
  }

  const times = (value: Real, unit: Unit): Real => {
    const preset = readPreset(value);
    if (preset)
      return writePreset({
        ...preset,
        base: preset.base && times(preset.base, unit),
        height: times(preset.height, unit),
      });
    const byDepth = scene.depth === undefined ? `/ (${quantity(1 / factor, 'mm')})` : `* ${quantity(factor, 'mm')}`;
    const plain = literalOf(value) ? tryMap([value], () => inUnit(value, unit)) : [];
    const spellings = [...plain, scaled(value, factor), `(${value}) ${byDepth}`];
    return spellings.find((spelling) => keepsMeaning(scene, value, spelling, unit)) ?? `si(${value}) * ${tidy(factor)}`;
  };
  for (const { path, to } of loads) {
    const value = valueAt(path);
    scene = setIn(scene, path, typeof value === 'number' ? value && inUnit(value, to) : times(value, to));
  }
  return scene;
}

/** `factor` is the new depth over the old, of which one is a metre. */
function convert(before: SceneQuery, changed: Scene, factor: number): Scene {
  // A deeper chamber takes more air, so its valve must resist less.
  const all = loadsOf(before.scene);
  const valves = all.filter(({ path }) => path.includes('resistance'));
  const loads = all.filter((load) => !valves.includes(load));
  const scene = scaleLoads(before, scaleLoads(before, changed, loads, factor), valves, 1 / factor);

  // What is fed back from a probe of a force or an energy stays the number that it was.
  const fed = namesIn(scene, 'probes')
    .filter((_, i) => schemaAt(scene, ['probes', i])?.['x-reading']?.unit.endsWith('/m'))
    .reduce((each, name) => replaceUses(each, name, (axis) => `(${name}${axis} * ${tidy(1 / factor)})`), scene);
  // A probe's expression that is only plotted follows the probes in it to their new units.
  return (scene.probes ?? []).reduce(
    (each, probe, i) =>
      probe.type === 'expression' && probe.unit === undefined && usesOf(scene, probe.name).length === 0
        ? setIn(each, ['probes', i], probe)
        : each,
    fed,
  );
}

/** Throws for a depth that is no length, as there would then be no way back. */
export function withDepth(query: SceneQuery, depth: Real | undefined): Scene {
  const { scene } = query;
  const next = attempt(() => query.sample(depth ?? 1, 0, 0, 'mm')[0]) ?? 0;
  if (next <= 0) throw new EditError(`“${depth}” is no depth. Give a length above 0, such as 10 mm.`);
  const old = attempt(() => query.number(scene.depth, 1)) ?? 0;
  const changed = setIn(scene, ['depth'], depth);
  return hasDepth(scene) !== hasDepth(changed) && old > 0 ? convert(query, changed, next / old) : changed;
}

/** Moves everything to the right, as far as it takes for no body to cross the axis. */
function clearOfAxis(query: SceneQuery): Scene {
  const overhang = -Math.min(0, ...query.shapes().map(({ shape }) => shape.bounds[0][0]));
  if (overhang < 1e-9) return query.scene;
  const { scene } = query;
  const bodies = query.shapes().map(({ name }) => name);
  // A linkage moves as one, with the first of its bodies.
  const leaders = bodies.filter((name) => bodies.find((other) => linkageOf(scene, name).includes(other)) === name);
  const colliders = namesIn(scene, 'colliders').map((name): Part => ({ section: 'colliders', name }));
  return [...leaders.map(bodyPart), ...colliders].reduce(
    (each, part) => movePart(query.of(each), part, [overhang, 0]),
    scene.view?.bounds ? setField(scene, ['view', 'bounds'], undefined) : scene,
  );
}

/** A round part's forces are in N, though it has no depth. So it comes from, and goes back to, a scene that has one. */
export function withPlane(query: SceneQuery, plane: Scene['plane']): Scene {
  const { scene } = query;
  if (plane === 'axisymmetric') {
    const deep = hasDepth(scene) ? scene : withDepth(query, USUAL_DEPTH);
    return setIn(setIn(clearOfAxis(query.of(deep)), ['depth'], undefined), ['plane'], plane);
  }
  const flat = setIn(scene, ['plane'], plane);
  return hasDepth(scene) && !hasDepth(flat) ? setIn(flat, ['depth'], USUAL_DEPTH) : flat;
}
