// Reads docs/scene.schema.json, from which the inspector takes its fields and the text editor its completions.

import document from '../../../docs/scene.schema.json';
import { getIn, type Path } from './path';
import { isArray, isNote, isObject } from './scene';

export interface Limits {
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

export interface Schema extends Limits {
  $ref?: string;
  /** The name of the definition that it came from, such as "signal". */
  definition?: string;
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
}

const root = document as unknown as Schema & { definitions: Record<string, Schema> };

function resolve({ $ref, ...own }: Schema): Schema {
  const definition = $ref?.split('/').at(-1);
  return definition ? { ...root.definitions[definition], definition, ...own } : own;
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
    return { required: ['name', tag], ...form, properties: { ...properties, [tag]: { enum: forms.flatMap(kinds) } } };
  }
  const object = isObject(value) && schema.anyOf?.find(({ type }) => type === 'object');
  return object ? { ...schema, ...object } : schema;
}

function child(schema: Schema, key: string | number): Schema | undefined {
  if (typeof key === 'number') return schema.items ?? (schema.definition === 'map' ? schema : undefined);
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

/** Whether a string there is an expression. */
export function takesNumber({ type, definition }: Schema): boolean {
  return isArray(type) || (type === undefined && ['signal', 'parameter', 'map'].includes(definition ?? ''));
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
