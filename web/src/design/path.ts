import { isArray, isObject } from './scene';

/** A place in a document, such as ['bodies', 0, 'mu']. */
export type Path = readonly (string | number)[];

export function getIn(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => {
    if (typeof key === 'number') return isArray(value) ? value[key] : undefined;
    return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

/**
 * A copy with another value at the path, which shares all else and keeps the order of keys. Missing parents are made.
 * `undefined` removes a key or a list's entry. If nothing changes, the root itself comes back.
 */
export function setIn<Root>(root: Root, path: Path, value: unknown): Root {
  if (getIn(root, path) === value) return root;
  if (path.length === 0) return value as Root;
  const [key, ...rest] = path;
  const child = setIn(getIn(root, [key]), rest, value);
  if (typeof key === 'number') {
    const list: unknown[] = isArray(root) ? [...root] : [];
    list.splice(key, 1, ...(child === undefined ? [] : [child]));
    return list as Root;
  }
  const entries = Object.entries({ ...(isObject(root) ? root : {}), [key]: child });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined)) as Root;
}

/** Reads the place that an error of the core names, such as "bodies[0].pixels.size". */
export function parsePath(text: string): Path {
  return [...text.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map((match) => (match.at(1) ? Number(match[1]) : match[0]));
}
