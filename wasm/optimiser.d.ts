// The types of optimiser.mjs.

import type { Outcome } from './pliant';

export type Variables =
  | { method: 'gradient' | 'cmaes'; vary: string[] }
  /** Topology optimisation, which ends after so many evaluations. `volume` is a share of the body. */
  | { method: 'fill'; body: string; volume: number; evaluations: number };

export type Task = { objective: string; maximize: boolean } & Variables;

export interface Trial {
  /** Of the objective; undefined if the design could not be run. */
  value: number | undefined;
  /** Only of a new best design: the parameters in SI, or each element's fill. */
  design: Float64Array | undefined;
}

export interface Optimiser {
  /** Tries one more design, beginning with the start. Undefined once the search has converged. */
  next(): Outcome<Trial | undefined>;
  delete(): void;
}

/** For each parameter, the objective's derivative, or why there is none. */
export type Sensitivities = Map<string, number | string>;

export interface Module {
  optimise(scene: string, task: Task): Outcome<Optimiser>;
  sensitivities(scene: string, objective: string): Outcome<Sensitivities>;
}

export default function createModule(options: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Module>;
