// The inspector's edits, which leave a scene in a form that the schema allows.

import { attempt } from '../attempt';
import { NO_UNIT, realOf } from '../design/entry';
import { inlineAndRemove, usesOf } from '../design/names';
import { type Part, pathOf } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import { choicesAt } from '../design/references';
import { isArray, isList, isObject, type Material, type Scene, type Section, type Signal } from '../design/scene';
import {
  conflictingKeys,
  dependantsOf,
  keysRuledOut,
  type Schema,
  schemaAt,
  takesNumber,
  takesSignal,
  unitIn,
} from '../design/schema';
import { withoutOrphans } from '../design/uses';
import { create } from '../edit/parts';
import { snapPoint } from '../edit/plane';
import type { Edit, SceneQuery } from '../edit/scene-query';
import { pointInMm, rounded, scaled } from '../edit/values';
import * as g from '../math/geometry';
import { readPreset, writePreset } from './presets';

const CHAMBER_DRIVES = ['area', 'volume', 'gas'];

/** Whether an object has an effect just by being there, as water has, so that it needs a switch. */
export const isSwitched = (schema: Schema) => schema['x-first'] !== undefined;

/** The keys that a choice leaves no use for. The format allows the first of these, and only their readers object. */
export function unusedKeys(scene: Scene, path: Path): string[] {
  const at = (key: string) => getIn(scene, [...path, key]);
  if (at('ambient') === true) return ['at', ...CHAMBER_DRIVES];
  if (at('plane') === 'axisymmetric') return ['depth'];
  if (at('kind') === 'kinematic') return ['velocity', 'omega'];
  return keysRuledOut(scene, path);
}

/** The keys that a preset sets besides its model. Old values would override it, so choosing one clears them. */
const PRESET_KEYS = ['nu', 'density'];

/** Yeoh's C₁ for a rubber's first term, which is half of its shear modulus. */
function firstConstant({ C, shear_modulus, moduli, exponents }: Material) {
  if (moduli) return scaled(moduli[0], (Number(exponents?.[0]) || 2) / 4);
  return shear_modulus === undefined ? C?.[0] : scaled(shear_modulus, 0.5);
}

/** The constants of every model, at about the same stiffness: E ≈ 6 C₁ for an incompressible rubber. */
function withModel(material: Material, model: Material['model']): Material {
  const own = firstConstant(material);
  const first = own ?? scaled(material.E ?? '1 MPa', 0.17);
  return {
    ...material,
    model,
    E: own === undefined ? material.E : scaled(own, 6),
    C: model === 'yeoh' ? [first] : [first, 0],
    shear_modulus: scaled(first, 2),
    Jm: 50,
    moduli: [scaled(first, 2)],
    exponents: [2],
  };
}

/** Gives a key a value, or removes it, along with the keys that then cannot stay. */
export function setField(scene: Scene, path: Path, value: unknown): Scene {
  const [parent, key] = [path.slice(0, -1), path.at(-1)];
  if (typeof key !== 'string') return setIn(scene, path, value);
  const schema = schemaAt(scene, parent) ?? {};
  // The outline has no chamber for a syringe or air to fill.
  if (key === 'ambient' && value === true && getIn(scene, [...parent, 'pressure']) === undefined)
    return setField(setField(scene, [...parent, 'pressure'], schema.properties?.pressure['x-first']), path, value);
  const changed =
    parent[0] === 'materials' && key === 'model'
      ? setIn(scene, parent, withModel(getIn(scene, parent) as Material, value as Material['model']))
      : setIn(scene, path, value);
  const dropped = [
    ...(value === undefined ? dependantsOf(schema, key) : conflictingKeys(schema, key)),
    ...unusedKeys(changed, parent),
    ...(key === 'preset' && value !== undefined ? PRESET_KEYS : []),
  ];
  const rest = dropped.reduce((each, other) => setIn(each, [...parent, other], undefined), changed);
  const result = rest === changed ? rest : withoutOrphans(changed, rest);
  const owner = getIn(result, parent);
  const optional =
    parent.length > 0 &&
    typeof parent.at(-1) === 'string' &&
    !isSwitched(schema) &&
    !['materials', 'states'].includes(String(parent[0]));
  return optional && isObject(owner) && Object.keys(owner).length === 0 ? setIn(result, parent, undefined) : result;
}

/** The keys that an object cannot do without. Of alternatives, the first. */
const neededKeys = ({ required = [], oneOf }: Schema) => [...required, ...(oneOf?.[0].required ?? [])];

/** A first value for a key that needs one. Points go on the body that it belongs to, or beside it if they are the world's. */
export function initialValue(query: SceneQuery, path: Path): unknown {
  const { scene } = query;
  const schema = schemaAt(scene, path) ?? {};
  const { 'x-first': first, 'x-role': role, items } = schema;
  if (isObject(first)) return first;
  if (first !== undefined) {
    // It is for a metre of depth.
    const depth = schema['x-unit-with-depth'] ? rounded(attempt(() => query.depth()) ?? 1) : 1;
    const sized = (signal: unknown) => {
      const preset = readPreset(signal);
      if (depth === 1 || !preset || preset.base !== undefined) return scaled(signal as Signal, depth);
      return writePreset({ ...preset, height: scaled(Number(preset.height) || preset.height, depth) });
    };
    return isArray(first) ? first.map(sized) : sized(first);
  }
  if (schema.properties)
    return Object.fromEntries(neededKeys(schema).map((key) => [key, initialValue(query, [...path, key])]));
  const body = getIn(scene, [path[0], path[1], path[0] === 'bodies' ? 'name' : 'body']);
  const choices = choicesAt(scene, path);
  if (choices) return choices.find((choice) => role !== 'bodies' || choice !== body) ?? choices.at(0) ?? '';

  const nodes = attempt(() => query.shape(String(body)).nodes) ?? g.pointsOf([0, 0, 0.01, 0.01]);
  const [ends, box] = [[nodes[0], nodes[nodes.length - 1]], g.boundingBox(nodes)];
  const written = (point: g.Point) => pointInMm(snapPoint(point, 1e-6));
  if (role === 'corners') return box.map(written);
  if (role === 'place' || role === 'point') {
    const isOwn = !takesSignal(schema) && (path.length === 3 || !schemaAt(scene, path.slice(0, -1))?.properties?.body);
    return items?.items
      ? ends.map(written)
      : written(isOwn ? ends[1] : g.shift(box[1], [1, 1], Math.max(...g.sizeOf(box)) / 4));
  }
  const one = realOf(1, unitIn(scene, schema) ?? NO_UNIT);
  return items ? [one, 0] : takesNumber(schema) ? one : '';
}

/** Makes a collider, actuator, probe, shape or hole one of another kind, and keeps what the two kinds share. */
export function changeKind(query: SceneQuery, path: Path, tag: string, kind: string): Scene {
  const tagged = setIn(query.scene, [...path, tag], kind);
  const schema = schemaAt(tagged, path) ?? {};
  const fits = ([key, value]: [string, unknown]) =>
    key.startsWith('x-') ||
    (schema.properties?.[key] && (choicesAt(tagged, [...path, key])?.includes(String(value)) ?? true));
  const kept = Object.fromEntries(Object.entries(getIn(tagged, path) as object).filter(fits));
  return neededKeys(schema)
    .filter((key) => !(key in kept))
    .reduce(
      (each, key) => setIn(each, [...path, key], initialValue(query.of(each), [...path, key])),
      setIn(tagged, path, kept),
    );
}

/** A new material, parameter, signal or state, or an actuator or probe of the given type. */
export function newPart(query: SceneQuery, section: Section, type: string): Required<Edit> {
  // A parameter's name is typed into other fields, so it is short.
  const stem = isList(section) ? type : section === 'parameters' ? 'k' : section.slice(0, -1);
  const value = isList(section) ? {} : schemaAt({}, [section, stem])?.['x-first'];
  const { scene, select } = create(query.scene, section, stem, value);
  return {
    select,
    scene: isList(section) ? changeKind(query.of(scene), pathOf(scene, select) ?? [], 'type', type) : scene,
  };
}

/** Removes a parameter, a signal or a state. A bare value that takes its place may lack a dimension that the name had. */
export function removeName(query: SceneQuery, part: Part): Scene {
  const fits = (scene: Scene, path: Path) => {
    const unit = path.map((_, i) => unitIn(scene, schemaAt(scene, path.slice(0, i + 1)) ?? {})).find(Boolean);
    return attempt(() => query.of(scene).sample(getIn(scene, path) as Signal, 0, 0, unit?.symbol)) !== undefined;
  };
  return usesOf(query.scene, part.name).reduce(
    (scene, path) => {
      const unchecked = setIn(scene, path, `si(${String(getIn(scene, path))})`);
      return !fits(scene, path) && fits(query.scene, path) && fits(unchecked, path) ? unchecked : scene;
    },
    inlineAndRemove(query.scene, part),
  );
}
