// Reads docs/scene.schema.json, the core's description of the format. The inspector takes its fields from it, the text
// editor its completions, and the tools the role of each key. It is too large for the page's first download.

import document from '../../../docs/scene.schema.json';
import type { Unit } from '../math/units';
import { getIn, type Path } from './path';
import { hasDepth, isArray, isNote, isObject, type Scene } from './scene';

export interface Limits {
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

export interface Schema extends Limits {
  $ref?: string;
  /** The name of the definition that it came from, such as "Signal". */
  definition?: string;
  title?: string;
  default?: number | string | boolean | number[];
  description?: string;
  type?: string | string[];
  enum?: string[];
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  dependencies?: Record<string, string[]>;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  oneOf?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
  not?: Schema;
  /** A default that is worked out, in words. */
  'x-otherwise'?: string;
  'x-first'?: unknown;
  'x-unit'?: Unit;
  'x-unit-with-depth'?: Unit;
  'x-rare'?: boolean;
  /** Such as "place" or "direction". Of a name, the sections that it is from. */
  'x-role'?: string;
  /** Of a name, the types of entry that it may be of. */
  'x-types'?: string[];
  'x-only-with'?: Record<string, string[]>;
  'x-reading'?: { unit: string; size: number };
}

const root = document as unknown as Schema & { definitions: Record<string, Schema> };

function resolve({ $ref, ...own }: Schema): Schema {
  const definition = $ref?.split('/').at(-1);
  if (definition) return { ...root.definitions[definition], definition, ...own };
  return own.items ? { ...own, items: resolve(own.items) } : own;
}

/** The key that tells the kinds of collider, actuator or probe apart. */
function tagOf(schema: Schema): 'shape' | 'type' | undefined {
  return (['shape', 'type'] as const).find((key) => schema.oneOf?.[0].properties?.[key]);
}

/** Picks the variant of a union schema that this value has. Its tag then lists every kind. */
function narrow(schema: Schema, value: unknown): Schema {
  const tag = tagOf(schema);
  if (tag) {
    const forms = schema.oneOf ?? [];
    const kinds = (form: Schema) => form.properties?.[tag].enum ?? [];
    const form = forms.find((each) => kinds(each).some((kind) => kind === getIn(value, [tag])));
    const properties = form?.properties ?? { name: forms[0].properties?.name ?? {} };
    const tagged = { ...forms[0].properties?.[tag], enum: forms.flatMap(kinds), 'x-role': 'tag' };
    return { title: schema.title, required: ['name', tag], ...form, properties: { ...properties, [tag]: tagged } };
  }
  const object = isObject(value) && schema.anyOf?.find(({ type }) => type === 'object');
  return object ? { ...schema, ...object } : schema;
}

function child(schema: Schema, key: string | number): Schema | undefined {
  if (typeof key === 'number') return schema.items ?? schema.anyOf?.find(({ items }) => items)?.items;
  if (isNote(key)) return undefined;
  if (schema.properties && Object.hasOwn(schema.properties, key)) return schema.properties[key];
  return typeof schema.additionalProperties === 'object' ? schema.additionalProperties : undefined;
}

/** What may stand at a place in a scene, given what stands there and above it now. */
export function schemaAt(scene: unknown, path: Path): Schema | undefined {
  let [schema, value]: [Schema, unknown] = [root, scene];
  for (const key of path) {
    const next = child(schema, key);
    if (!next) return undefined;
    value = getIn(value, [key]);
    schema = narrow(resolve(next), value);
  }
  return schema;
}

export interface Key {
  path: Path;
  schema: Schema;
  value: unknown;
}

/** The keys of the object or the list of objects at a path, given or not, and those of the objects in it. */
export function keysIn(scene: unknown, path: Path, schema = schemaAt(scene, path), value = getIn(scene, path)): Key[] {
  const entries = isArray(value) && isObject(value[0]) ? [...value.keys()] : [];
  return (isObject(value) ? Object.keys(schema?.properties ?? {}) : entries).flatMap((name) => {
    const own = getIn(value, [name]);
    const key = { path: [...path, name], schema: narrow(resolve(child(schema ?? {}, name) ?? {}), own), value: own };
    return [key, ...keysIn(scene, key.path, key.schema, own)];
  });
}

/** Those of them that are given, and have one of these roles. */
export function keysWithRole(scene: unknown, path: Path, ...roles: string[]): Key[] {
  return keysIn(scene, path).filter(
    ({ schema, value }) => value !== undefined && roles.includes(schema['x-role'] ?? ''),
  );
}

/** Whether a string there is an expression. */
export function takesNumber({ type, anyOf }: Schema): boolean {
  return isArray(type ?? anyOf?.[0].type);
}

/** Whether it may change with time, as one number or as a vector. */
export function takesSignal(schema: Schema): boolean {
  return (schema.items ?? schema).definition === 'Signal';
}

export function unitIn(scene: Scene, schema: Schema): Unit | undefined {
  return (hasDepth(scene) ? schema['x-unit-with-depth'] : undefined) ?? schema['x-unit'];
}

/** The keys that are mutually exclusive with this one, and the keys that depend on those. */
export function conflictingKeys(schema: Schema, key: string): string[] {
  const exclusive = schema.oneOf?.flatMap(({ required }) => required ?? []) ?? [];
  const groups = [exclusive, ...(schema.allOf?.map(({ not }) => not?.required ?? []) ?? [])];
  const rivals = groups.flatMap((keys) => (keys.includes(key) ? keys.filter((other) => other !== key) : []));
  return [...rivals, ...rivals.flatMap((rival) => dependantsOf(schema, rival))];
}

export function dependantsOf({ dependencies = {} }: Schema, key: string): string[] {
  return Object.keys(dependencies).filter((other) => dependencies[other].includes(key));
}

/** The keys that an object's choices rule out, as a material's model or a joint's kind does. */
export function keysRuledOut(scene: unknown, path: Path): string[] {
  const { properties = {}, allOf = [] } = schemaAt(scene, path) ?? {};
  const at = (key: string) => getIn(scene, [...path, key]);
  const isMet = ([choice, words]: [string, unknown[]]) => words.includes(at(choice) ?? properties[choice].default);
  const rivals = allOf.map(({ not }) => not?.required ?? []);
  return [
    ...Object.keys(properties).filter((key) => !Object.entries(properties[key]['x-only-with'] ?? {}).every(isMet)),
    ...rivals.flatMap(([key, other]) => (properties[other].enum && at(other) !== undefined ? [key] : [])),
  ];
}
