import type { Engine, Values } from '../engine/protocol';
import { readScene } from './design';
import { getIn } from './path';
import { rewrite } from './rewrite';
import { isArray, isObject } from './scene';

/** `after`, made of the very parts of `before` that it leaves as they were. */
function sharing(before: unknown, after: unknown): unknown {
  if (JSON.stringify(before) === JSON.stringify(after)) return before;
  if (isArray(after)) return after.map((entry, index) => sharing(getIn(before, [index]), entry));
  if (!isObject(after)) return after;
  return Object.fromEntries(Object.entries(after).map(([key, entry]) => [key, sharing(getIn(before, [key]), entry)]));
}

/** A scene's text as the core puts it into the present format, with other values if any, and with its comments and layout. */
export async function migrated(engine: Engine, scene: string, values: Values = {}) {
  const { json, warnings } = await engine.call('plainJson', { scene, values });
  const before = readScene(scene);
  return { text: before ? rewrite(scene, before, sharing(before, JSON.parse(json)), true) : json, warnings };
}
