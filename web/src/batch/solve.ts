import type { Layout } from 'pliant-wasm';
import type { Scene } from '../design/scene';
import { problemOf } from '../engine/problem';
import { type Engine, newId, type Values } from '../engine/protocol';
import { readingsOf } from '../engine/result';
import type { Result } from './job';

const valuesIn = ({ parameters }: Layout) => Object.fromEntries(parameters.map(({ name, value }) => [name, value]));

/** A design that cannot be built still has a value for every parameter, unless the mistake is in one of them. */
async function valuesOfInvalid(engine: Engine, scene: string, values: Values): Promise<Values> {
  const { pliant, parameters } = JSON.parse(scene) as Scene;
  const bare = await engine.call('buildPartial', { scene: JSON.stringify({ pliant, parameters }), values });
  return bare ? valuesIn(bare.layout) : values;
}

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
      parameters: valuesIn(layout),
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
      parameters: await valuesOfInvalid(engine, scene, values),
      status: `invalid: ${message}`,
      probes: {},
      steps: 0,
      unconverged_steps: 0,
      state_hash: null,
    };
  }
}
