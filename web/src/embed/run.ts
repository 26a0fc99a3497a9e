import type { RunResult } from 'pliant-web/engine';
import { type Engine, newId, type Source, type Values } from '../engine/protocol';

/** In milliseconds. Between slices the worker serves the other demos. */
const SLICE = 25;

export async function runToEnd(engine: Engine, scene: Source, values: Values): Promise<RunResult> {
  const id = newId();
  const [{ layout }] = await engine.call('open', { id, scene, variants: [values] });
  try {
    for (let done = 0; done < layout.steps;) {
      const [{ step, frames }] = await engine.call('advance', { id, steps: layout.steps - done, budget: SLICE });
      done = frames[0].problem ? layout.steps : step;
    }
    return await engine.call('result', { id });
  } finally {
    await engine.call('close', { id });
  }
}
