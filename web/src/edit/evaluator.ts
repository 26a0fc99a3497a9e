import type { Core } from 'pliant-wasm';
import type { Scene, Signal } from '../design/scene';
import { orThrow } from '../engine/core';
import { evaluate, meshAlone } from '../engine/evaluate';
import type { Evaluate } from './scene-query';

const CACHE_SIZE = 5000;
const NAMED = ['parameters', 'signals', 'states', 'probes'] as const;

/** Memoises the core's evaluations. The cache is cleared when a definition that they could use changes. */
export function evaluator(core: Core): Evaluate {
  let scope: Partial<Scene> = {};
  const known = new Map<string, number | Error>();
  const number = (scene: Scene, value: Signal) => {
    if (NAMED.some((section) => scene[section] !== scope[section]) || known.size > CACHE_SIZE) known.clear();
    scope = scene;
    const key = JSON.stringify(value);
    let result = known.get(key);
    if (result === undefined) {
      // Tries an empty scope first, so that an error in the parameters does not break a literal such as "4 mm".
      const alone = evaluate(core, {}, value);
      known.set(key, (result = alone instanceof Error ? evaluate(core, scope, value) : alone));
    }
    if (result instanceof Error) throw result;
    return result;
  };
  const mesh: Evaluate['mesh'] = (scene, { shape, mesh, kind, order, pose, fill, E_scale }, landmarks) => {
    const { regions, actuators, probes } = landmarks ?? {};
    const body = { shape, mesh, kind, order, pose, ...(landmarks && { regions, fill, E_scale }) };
    return orThrow(meshAlone(core, scene, body, { actuators, probes }));
  };
  return Object.assign(number, { mesh });
}
