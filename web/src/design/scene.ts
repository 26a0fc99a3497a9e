// The scene document, in the types that the core describes. Only the core checks one: a document that was typed or
// opened can break these types, so code that reads it must not rely on more than `isDocument` promises.

import type * as format from './scene-types';

export * from './scene-types';

export type Slider = format.Parameter;
/** A body's `shape`, or a hole in one. */
export type Outline = format.Shape;
/** A blank page has no bodies yet. */
export type Scene = Omit<format.Scene, 'bodies'> & Partial<Pick<format.Scene, 'bodies'>>;

/** The sections that are lists of named entries, and those that are objects with names for keys. */
export const LISTS = ['bodies', 'colliders', 'actuators', 'probes'] as const;
export const TABLES = ['materials', 'parameters', 'signals', 'states'] as const;
export type List = (typeof LISTS)[number];
export type Table = (typeof TABLES)[number];
export type Section = List | Table;

export function isList(section: unknown): section is List {
  return LISTS.includes(section as List);
}

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** Keys that the core keeps and ignores. */
export function isNote(key: string): boolean {
  return key.startsWith('x-') || key === '$schema';
}

/** The least that the editor needs: each section is of its kind, and each entry of a list has a name. */
export function isDocument(value: unknown): value is Scene {
  const named = (entry: unknown) => isObject(entry) && typeof entry.name === 'string';
  const isEntries = (list: unknown) => list === undefined || (isArray(list) && list.every(named));
  return (
    isObject(value) &&
    LISTS.every((key) => isEntries(value[key])) &&
    TABLES.every((key) => value[key] === undefined || isObject(value[key]))
  );
}

/** Whether its forces are in N, as they are in a round part too, and not in N/m. */
export function hasDepth({ depth, plane }: Partial<Scene>): boolean {
  return depth !== undefined || plane === 'axisymmetric';
}

export function titleOf({ title }: Partial<Scene>): string {
  return (typeof title === 'string' && title.trim()) || 'Untitled';
}

/** Whether its bodies are sections of parts that go round the line x = 0. */
export const isRound = ({ plane }: Scene): boolean => plane === 'axisymmetric';
