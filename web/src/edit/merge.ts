// Two bodies that a stroke joins become one.

import { referencesTo, removePart } from '../design/references';
import { setIn } from '../design/path';
import type { Body, Scene } from '../design/scene';
import { isActuated, materialOfPaint, paintFor } from './inks';
import { bodyPart, update } from './parts';
import { remapIndices, setPixels } from './regrid';
import type { SceneQuery } from './scene-query';
import { replaced, selectionFor, selectionsIn } from './selections';

/** Whether the body can be expressed as paints in another body, with nothing lost. */
export function isPlain(body: Body): boolean {
  const keys = ['name', 'kind', 'material', 'pixels', 'regions', 'pose', 'mu'];
  const byPaint = (body.regions ?? []).every(({ elements }) => elements?.paint);
  return byPaint && !JSON.stringify(body).includes('"x-') && Object.keys(body).every((key) => keys.includes(key));
}

export function canMerge(query: SceneQuery, name: string, other: string): boolean {
  const [body, source] = [query.body(name), query.body(other)];
  const isFree = body.kind !== 'kinematic' && source.kind !== 'kinematic' && body.mu === source.mu;
  const pair = [name, other];
  const isJointed = query.scene.actuators?.some(
    (entry) => entry.type === 'joint' && pair.includes(entry.body) && pair.includes(entry.to.body),
  );
  return isFree && !isJointed && isPlain(source) && query.pixels(name).lattice.matches(query.pixels(other).lattice);
}

export function mergeBody(query: SceneQuery, name: string, other: string): Scene {
  const [target, source] = [query.pixels(name), query.pixels(other)];
  const paints = new Map<string, string>();
  let { scene } = query;
  const cells = source.bitmap.solidCells();
  // One paint at a time, so that each sees the letters that the previous ones took.
  for (const old of source.bitmap.paintsInUse()) {
    const own = isActuated(scene, other, old) ? old : undefined;
    const found = paintFor(query.of(scene), name, materialOfPaint(query.body(other), old), own);
    const { lattice } = query.of(found.scene).pixels(name);
    const there = cells
      .filter((cell) => source.bitmap.at(cell) === old)
      .map((cell) => [lattice.cellAt(source.lattice.centreOf(cell)), found.paint] as const);
    scene = setPixels(query.of(found.scene), name, there);
    paints.set(old, found.paint);
  }

  // A selection of a side or of a whole body must be narrowed to the part that it covered before the merge.
  const joined = query.of(scene).pixels(name);
  for (const owner of [name, other]) {
    const before = owner === name ? target : source;
    for (const { path, kind, selection } of selectionsIn(scene, owner)) {
      if (path[0] === 'bodies' || selection?.box || selection?.near) continue;
      if (owner === name && (selection?.paint || selection?.indices)) continue;
      const paint = paints.get(selection?.paint ?? '');
      const indices = remapIndices(before, joined, (point) => point, kind, before.select(kind, selection));
      const same = paint ? { paint } : selectionFor(joined, kind, indices, selection?.side ? [selection] : []);
      scene = setIn(scene, path, replaced(selection, same));
    }
  }
  return removePart(
    update(scene, referencesTo(scene, bodyPart(other)), () => name),
    bodyPart(other),
  );
}
