import type { Core } from 'pliant-wasm';
import type { Scene } from '../design/scene';
import { evaluate } from '../engine/evaluate';
import type { Evaluate } from './survey';

const MOST_REMEMBERED = 5000;

/** Asks the core for each value once, for as long as the scene's parameters and signals stay the same. */
export function evaluator(core: Core): Evaluate {
  let scope: Pick<Scene, 'parameters' | 'signals'> = {};
  const known = new Map<string, number | Error>();
  return ({ parameters, signals }, value) => {
    if (parameters !== scope.parameters || signals !== scope.signals || known.size > MOST_REMEMBERED) known.clear();
    scope = { parameters, signals };
    const key = JSON.stringify(value);
    let result = known.get(key);
    if (result === undefined) {
      // A mistake among the parameters need not stop the reading of "4 mm".
      const alone = evaluate(core, {}, value);
      known.set(key, (result = alone instanceof Error ? evaluate(core, scope, value) : alone));
    }
    if (result instanceof Error) throw result;
    return result;
  };
}
