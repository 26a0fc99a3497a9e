// Matches the members of a list or an object across an edit, so that each can keep its comments.

import { getIn, type Path } from './path';
import { isList, isObject, TABLES } from './scene';

/** For each member, its place among the old ones, or -1 if it is new. */
export type Origins = number[];

/** Keys that say the same thing in another way. */
const SYNONYMS = [
  ['side', 'near', 'box', 'indices', 'paint', 'group'],
  ['grid', 'rows'],
  ['E', 'C'],
  ['height', 'origin'],
];

/** Greedy matching: pairs items with equal keys in order, then tries the next key on the unmatched ones. */
function match<Item>(olds: readonly Item[], news: readonly Item[], keys: ((item: Item) => unknown)[]): Origins {
  const origins = news.map(() => -1);
  for (const keyOf of keys) {
    const taken = new Set(origins);
    const waiting = new Map<unknown, number[]>();
    for (let old = olds.length - 1; old >= 0; old--) {
      if (taken.has(old)) continue;
      const key = keyOf(olds[old]);
      if (waiting.get(key)?.push(old) === undefined) waiting.set(key, [old]);
    }
    news.forEach((item, index) => {
      if (origins[index] < 0) origins[index] = waiting.get(keyOf(item))?.pop() ?? -1;
    });
  }
  return origins;
}

/** An entry's scalar fields other than its name, which survive a rename or a nested edit. */
function signatureOf(entry: unknown): string {
  const isScalar = ([key, value]: [string, unknown]) => key !== 'name' && typeof value !== 'object';
  return JSON.stringify(isObject(entry) ? Object.entries(entry).filter(isScalar) : entry);
}

/** A bitmap grows and shrinks at its edges, so its rows are matched by the offset at which most of them agree. */
function rowOrigins(olds: readonly unknown[], news: readonly unknown[]): Origins {
  const [from, to] = [olds, news].map((rows) => rows.map((row) => String(row).replace(/^\.+|\.+$/g, '')));
  const lost = from.length - to.length;
  const shifts = Array.from({ length: Math.abs(lost) + 1 }, (_, count) => count * Math.sign(lost));
  const scores = shifts.map((shift) => to.reduce((sum, row, y) => sum + Number(row === from[y + shift]), 0));
  const shift = shifts[scores.indexOf(Math.max(...scores))];
  return to.map((_, y) => (y + shift in from ? y + shift : -1));
}

export function entryOrigins(path: Path, olds: readonly unknown[], news: readonly unknown[]): Origins {
  const itself = (entry: unknown) => entry;
  if (path.length === 1 && isList(path[0]))
    return match(olds, news, [itself, (entry) => getIn(entry, ['name']), signatureOf]);
  if (olds.length === news.length) return olds.some(isObject) ? match(olds, news, [itself, () => 0]) : [...news.keys()];
  return path.at(-1) === 'rows' ? rowOrigins(olds, news) : match(olds, news, [itself, signatureOf]);
}

type Property = readonly [key: string, value: unknown];

export function propertyOrigins(path: Path, olds: readonly Property[], news: readonly Property[]): Origins {
  const isTable = path.length === 1 && TABLES.some((table) => table === path[0]);
  // A renaming leaves a value as it is, but for the expressions that use the name.
  const skeleton = ([, value]: Property) =>
    JSON.stringify(value, (_, at: unknown) => (typeof at === 'string' ? '' : at));
  const meaning = ([key]: Property) => SYNONYMS.find((keys) => keys.includes(key)) ?? key;
  return match(olds, news, [([key]) => key, isTable ? skeleton : meaning]);
}
