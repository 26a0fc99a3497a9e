import type { Parameter } from 'pliant-wasm';
import { problemOf } from '../engine/problem';
import { type Engine, newId, type Values } from '../engine/protocol';
import { readingsOf } from '../engine/result';
import type { Result } from './job';

const valuesIn = (parameters: Parameter[]) => Object.fromEntries(parameters.map(({ name, value }) => [name, value]));

/** Runs one design to its end, for the result that a server would give. Throws if the engine is lost. */
export async function solve(engine: Engine, scene: string, index: number, values: Values): Promise<Result> {
  const id = newId();
  const result = { index, scene: 'scene', labels: {} };
  try {
    const [{ layout, frame: first }] = await engine.call('open', { id, scene, variants: [values] });
    let frame = first;
    while (frame.statistics.steps < layout.steps && !frame.problem) {
      // A second at a time, since the worker gathers the probes of every step.
      const steps = layout.steps - frame.statistics.steps;
      const [{ frames }] = await engine.call('advance', { id, steps, budget: 1000 });
      [frame] = frames;
    }
    await engine.call('close', { id });
    return {
      ...result,
      parameters: valuesIn(layout.parameters),
      status: frame.problem ? `failed: ${frame.problem.message}` : 'ok',
      probes: readingsOf(layout, frame.probes),
      steps: frame.statistics.steps,
      unconverged_steps: frame.statistics.unconvergedSteps,
      state_hash: frame.hash ?? null,
    };
  } catch (error) {
    const { kind, message } = problemOf(error);
    if (kind !== 'input' && kind !== 'memory') throw error;
    return {
      ...result,
      // It still has a value for every parameter, unless the mistake is in one of them.
      parameters: await engine.call('parameters', { scene, values }).then(valuesIn, () => values),
      status: `invalid: ${message}`,
      probes: {},
      steps: 0,
      unconverged_steps: 0,
      state_hash: null,
    };
  }
}
