// The inspector's edits, which leave a scene in a form that the schema allows.

import { choicesAt } from '../design/choices';
import { addPart, freeName, type Part } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import { isObject, type Scene, type Section, type Vector } from '../design/scene';
import { dependantsOf, rivalsOf, schemaAt } from '../design/schema';

/** Gives a key a value, or removes it, along with the keys that then cannot stay. */
export function setField(scene: Scene, path: Path, value: unknown): Scene {
  const [parent, key] = [path.slice(0, -1), path.at(-1)];
  if (typeof key !== 'string') return setIn(scene, path, value);
  const schema = schemaAt(scene, parent) ?? {};
  const dropped = value === undefined ? dependantsOf(schema, key) : rivalsOf(schema, key);
  const result = dropped.reduce((each, other) => setIn(each, [...parent, other], undefined), setIn(scene, path, value));
  const owner = getIn(result, parent);
  const optional = parent.length > 0 && typeof parent.at(-1) === 'string' && parent[0] !== 'materials';
  return optional && isObject(owner) && Object.keys(owner).length === 0 ? setIn(result, parent, undefined) : result;
}

/** Two points on a body, and two corners of a box round it. */
export type Sketch = (body: unknown) => { ends: [Vector, Vector]; box: [Vector, Vector] };

/** A first value for a key that needs one. */
export function seed(scene: Scene, path: Path, sketch: Sketch): unknown {
  const { ends, box } = sketch(getIn(scene, [...path.slice(0, 2), path[0] === 'bodies' ? 'name' : 'body']));
  const across = path.includes('holes') ? 2 : 10;
  const seeds: Partial<Record<string, unknown>> = {
    at: ends[1],
    near: ends[1],
    through: ends,
    to: { at: box[1] },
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
    pressure: '10 kPa * ease(t, 0, 0.5)',
    tension: '20 * ease(t, 0, 0.5)',
    stretch: '1 - 0.1 * ease(t, 0, 0.5)',
    stiffness: '10 kPa',
    force: [0, -1],
    magnetization: [1e5, 0],
    field: [0, '20 mT * ease(t, 0, 0.5)'],
  };
  return choicesAt(scene, path)?.[0] ?? seeds[String(path.at(-1))] ?? '';
}

/** Makes a collider, actuator, probe, shape or hole one of another kind, and keeps what the two kinds share. */
export function changeKind(scene: Scene, path: Path, tag: string, kind: string, sketch: Sketch): Scene {
  const tagged = setIn(scene, [...path, tag], kind);
  const { properties = {}, required = [], oneOf } = schemaAt(tagged, path) ?? {};
  const fits = ([key, value]: [string, unknown]) =>
    key.startsWith('x-') || (key in properties && (choicesAt(tagged, [...path, key])?.includes(String(value)) ?? true));
  const kept = Object.fromEntries(Object.entries(getIn(tagged, path) as object).filter(fits));
  return [...required, ...(oneOf?.[0].required ?? [])]
    .filter((key) => !(key in kept))
    .reduce((each, key) => setIn(each, [...path, key], seed(each, [...path, key], sketch)), setIn(tagged, path, kept));
}

const TABLE_SEEDS: Partial<Record<Section, [stem: string, value: unknown]>> = {
  materials: ['material', { E: '1 MPa', nu: 0.4, density: 1000 }],
  parameters: ['k', { value: 1, min: 0, max: 2 }],
  signals: ['signal', '1 * ease(t, 0, 0.5)'],
};

/** A new material, parameter or signal, or an actuator or probe of the given type. */
export function newPart(scene: Scene, section: Section, type: string, sketch: Sketch): { scene: Scene; part: Part } {
  const [stem, value] = TABLE_SEEDS[section] ?? [type, {}];
  const part = { section, name: freeName(scene, section, stem) };
  const added = addPart(scene, part, value);
  if (section !== 'actuators' && section !== 'probes') return { part, scene: added };
  return { part, scene: changeKind(added, [section, scene[section]?.length ?? 0], 'type', type, sketch) };
}
