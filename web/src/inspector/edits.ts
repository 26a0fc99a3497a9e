// The inspector's edits, which leave a scene in a form that the schema allows.

import { choicesAt } from '../design/choices';
import { addPart, freeName, namesIn, type Part } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import { isObject, type Material, type Scene, type Section, type Vector } from '../design/scene';
import { conflictingKeys, dependantsOf, schemaAt } from '../design/schema';
import { withoutOrphans } from '../design/uses';
import { scaled } from '../edit/values';

/** The keys that a choice, such as that of a material's law or of a joint's kind, leaves no use for. */
export function unusedKeys(scene: Scene, path: Path): string[] {
  const at = (key: string) => getIn(scene, [...path, key]);
  if (at('type') === 'joint') return at('kind') === 'weld' ? ['torque', 'angle', 'stiffness'] : [];
  if (at('ambient') === true) return ['at', 'area'];
  if (at('kind') === 'kinematic') return ['velocity', 'omega'];
  if (path[0] !== 'materials') return [];
  if (at('preset') !== undefined) return ['model', 'C', 'E'];
  return (at('model') ?? 'neo_hookean') === 'neo_hookean' ? ['C'] : ['E'];
}

/** The keys that a preset sets besides its model. Old values would override it, so choosing one clears them. */
const PRESET_KEYS = ['nu', 'density'];

const FIRST_PRESSURE = '10 kPa * ease(t, 0, 0.5)';

/** Switches the constitutive model at about the same stiffness: E ≈ 6 C₁ for an incompressible rubber. */
function withModel({ E, C, ...rest }: Material, model: Material['model']): Material {
  if (model === 'neo_hookean') return { ...rest, model, E: C ? scaled(C[0], 6) : E };
  const first = C?.[0] ?? scaled(E ?? '1 MPa', 0.17);
  return { ...rest, model, C: model === 'yeoh' ? [first] : [first, 0] };
}

/** Gives a key a value, or removes it, along with the keys that then cannot stay. */
export function setField(scene: Scene, path: Path, value: unknown): Scene {
  const [parent, key] = [path.slice(0, -1), path.at(-1)];
  if (typeof key !== 'string') return setIn(scene, path, value);
  if (parent[0] === 'materials' && key === 'model')
    return setIn(scene, parent, withModel(getIn(scene, parent) as Material, value as Material['model']));
  // The outline has no chamber for a syringe to fill.
  if (key === 'ambient' && value === true && getIn(scene, [...parent, 'area']) !== undefined)
    return setField(setField(scene, [...parent, 'pressure'], FIRST_PRESSURE), path, value);
  const schema = schemaAt(scene, parent) ?? {};
  const changed = setIn(scene, path, value);
  const dropped = [
    ...(value === undefined ? dependantsOf(schema, key) : conflictingKeys(schema, key)),
    ...unusedKeys(changed, parent),
    ...(key === 'preset' && value !== undefined ? PRESET_KEYS : []),
  ];
  const rest = dropped.reduce((each, other) => setIn(each, [...parent, other], undefined), changed);
  const result = rest === changed ? rest : withoutOrphans(changed, rest);
  const owner = getIn(result, parent);
  const optional =
    parent.length > 0 && typeof parent.at(-1) === 'string' && !['materials', 'states'].includes(String(parent[0]));
  return optional && isObject(owner) && Object.keys(owner).length === 0 ? setIn(result, parent, undefined) : result;
}

/** Two points on a body, and two corners of a box round it. */
export type BodyExtent = (body: unknown) => { ends: [Vector, Vector]; box: [Vector, Vector] };

/** A first value for a key that needs one. */
export function initialValue(scene: Scene, path: Path, extent: BodyExtent): unknown {
  const own = (key: string) => getIn(scene, [...path.slice(0, 2), key]);
  const { ends, box } = extent(own(path[0] === 'bodies' ? 'name' : 'body'));
  const isDeep = scene.depth !== undefined;
  const across = path.includes('holes') ? 2 : 10;
  const initial: Partial<Record<string, unknown>> = {
    at: ends[1],
    near: ends[1],
    through: ends,
    to:
      own('type') === 'joint'
        ? { body: namesIn(scene, 'bodies').find((name) => name !== own('body')) }
        : { at: box[1] },
    box,
    bounds: box,
    indices: [0],
    normal: [0, 1],
    radius: `${across / 2} mm`,
    size: [`${across} mm`, `${across} mm`],
    vertices: [
      [0, 0],
      [`${across} mm`, 0],
      [0, `${across} mm`],
    ],
    rx: '8 mm',
    ry: '4 mm',
    pressure: FIRST_PRESSURE,
    tension: `${isDeep ? 0.2 : 20} * ease(t, 0, 0.5)`,
    stretch: '1 - 0.1 * ease(t, 0, 0.5)',
    stiffness: isDeep ? 100 : '10 kPa',
    force: [0, isDeep ? -0.01 : -1],
    magnetization: [1e5, 0],
    field: [0, '20 mT * ease(t, 0, 0.5)'],
  };
  return choicesAt(scene, path)?.[0] ?? initial[String(path.at(-1))] ?? '';
}

/** Makes a collider, actuator, probe, shape or hole one of another kind, and keeps what the two kinds share. */
export function changeKind(scene: Scene, path: Path, tag: string, kind: string, extent: BodyExtent): Scene {
  const tagged = setIn(scene, [...path, tag], kind);
  const { properties = {}, required = [], oneOf } = schemaAt(tagged, path) ?? {};
  const fits = ([key, value]: [string, unknown]) =>
    key.startsWith('x-') || (key in properties && (choicesAt(tagged, [...path, key])?.includes(String(value)) ?? true));
  const kept = Object.fromEntries(Object.entries(getIn(tagged, path) as object).filter(fits));
  return [...required, ...(oneOf?.[0].required ?? [])]
    .filter((key) => !(key in kept))
    .reduce(
      (each, key) => setIn(each, [...path, key], initialValue(each, [...path, key], extent)),
      setIn(tagged, path, kept),
    );
}

const INITIAL_ENTRIES: Partial<Record<Section, [stem: string, value: unknown]>> = {
  materials: ['material', { E: '1 MPa', nu: 0.4, density: 1000 }],
  parameters: ['k', { value: 1, min: 0, max: 2 }],
  signals: ['signal', '1 * ease(t, 0, 0.5)'],
  states: ['state', { initial: 0, rate: 1 }],
};

/** A new material, parameter, signal or state, or an actuator or probe of the given type. */
export function newPart(
  scene: Scene,
  section: Section,
  type: string,
  extent: BodyExtent,
): { scene: Scene; part: Part } {
  const [stem, value] = INITIAL_ENTRIES[section] ?? [type, {}];
  const part = { section, name: freeName(scene, section, stem) };
  const added = addPart(scene, part, value);
  if (section !== 'actuators' && section !== 'probes') return { part, scene: added };
  return { part, scene: changeKind(added, [section, scene[section]?.length ?? 0], 'type', type, extent) };
}
