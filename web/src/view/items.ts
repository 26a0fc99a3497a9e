// The items of the core's display list, which core/src/picture/picture.hpp documents.

import type { Part } from 'pliant-wasm';
import type { Point } from '../math/geometry';

const LAYERS = ['backdrop', 'under', 'regions', 'over', 'forces'] as const;

export type Item = ReturnType<typeof readItem>;
export type Spot = readonly [at: Point, offset: Point];

function readItem(next: () => number) {
  const point = (): Point => [next(), next()];
  const list = <Entry>(read: () => Entry) => Array.from({ length: next() }, read);
  return {
    width: next(),
    mostWidth: next(),
    layer: LAYERS[next()],
    halo: next() > 0,
    heads: next(),
    endless: next() > 0,
    spacing: next(),
    leastZoom: next(),
    mostZoom: next(),
    light: next(),
    dark: next(),
    tick: [point(), point()],
    paths: list(() => list((): Spot => [point(), point()])),
  };
}

/** A frame keeps them packed, as wasm/picture.cpp has written them. */
export function itemsOf({ items }: Part): Item[] {
  const found = [];
  for (let at = 0; at < items.length;) found.push(readItem(() => items[at++]));
  return found;
}

/** Where in the plane the items are. */
export function placesOf(items: readonly Item[]): Point[] {
  return items.flatMap(({ paths }) => paths.flatMap((path) => path.map(([at]) => at)));
}
