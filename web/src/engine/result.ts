import type { Layout } from 'pliant-wasm';
import type { Reading, RunResult } from 'pliant-web/engine';
import { type Built, readProbes } from './capture';
import { orThrow } from './core';
import { statesOf } from './quantities';

export function readingOf(values: Float64Array): Reading {
  return values.length > 1 ? [values[0], values[1]] : values[0];
}

export function readingsOf({ probes }: Layout, values: readonly Float64Array[]): Record<string, Reading> {
  return Object.fromEntries(probes.map(({ name }, index) => [name, readingOf(values[index])]));
}

/** What `pliant run --json` prints, key for key. `error` is why the run stopped early. */
export function resultOf(built: Built, seconds: number, error?: string): RunResult {
  const { simulation, layout } = built;
  const { steps, unconvergedSteps, iterations } = simulation.statistics();
  const warnings = orThrow(simulation.probeWarnings());
  const signals = orThrow(simulation.signalValues());
  const states = statesOf(layout).map(({ name }, index) => [name, signals[index]] as const);
  return {
    steps,
    time: simulation.time(),
    probes: readingsOf(layout, readProbes(built)),
    unconverged_steps: unconvergedSteps,
    iterations,
    solve_seconds: seconds,
    state_hash: simulation.stateHash(),
    backend: 'cpu',
    ...(states.length > 0 && { states: Object.fromEntries(states) }),
    ...(warnings.length > 0 && { warnings }),
    ...(error !== undefined && { error }),
  };
}
