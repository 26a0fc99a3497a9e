import type { RunResult } from 'pliant-web/engine';
import { problemOf } from '../engine/problem';
import { type Engine, newId, type Source, type Values } from '../engine/protocol';

/** In milliseconds. Between slices the worker serves the other demos. */
const SLICE = 25;

/** How often work starts again after its worker was lost, as it is when another demo's scene is too large. */
export const RETRIES = 4;

export async function withRetries<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (problemOf(error).kind !== 'lost' || tries === RETRIES) throw error;
    }
  }
}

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
