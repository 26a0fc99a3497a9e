// The types of optimiser.mjs.

import type { Fitting } from './fit';
import type { DisplayList, Layout, Outcome, Skin } from './pliant';

export type * from './fit';

/** `evaluations` is the most designs to try. A fill uses them all. */
export type Variables = { evaluations: number } & (
  | { method: 'gradient' | 'cmaes'; vary: string[] }
  /** Topology optimisation. `volume` is a share of the body. */
  | { method: 'fill'; body: string; volume: number }
);

export type Task = { objective: string; maximize: boolean } & Variables;

export interface Trial {
  /** Of the objective; undefined if the design could not be run. */
  value: number | undefined;
  /** Only of a new best design: the parameters in SI, or each element's fill. */
  design: Float64Array | undefined;
}

/** For each parameter, the objective's derivative, or why there is none. */
export type Sensitivities = Map<string, number | string>;

/** As in core/include/pliant/modes.hpp. */
export interface Mode {
  frequency: number;
  growthRate: number;
  rigid: boolean;
  loadFactor: number;
  /** The two ends of its swing. */
  extremes: [DisplayList, DisplayList];
}

export interface Modes {
  modes: Mode[];
  warnings: string[];
  /** Its nodes are where the modes start from. */
  layout: Layout;
  skins: Skin[];
}

export interface Module extends Fitting {
  /** Runs the scene, and finds the lowest modes about its final state. */
  modes(scene: string, count: number, buckling: boolean): Outcome<Modes>;
  /** Returns when the search has ended. It reports each design that it tries, beginning with the start. */
  optimise(scene: string, task: Task, report: (trial: Trial) => void): Outcome<undefined>;
  sensitivities(scene: string, objective: string): Outcome<Sensitivities>;
}

export default function createModule(options: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Module>;
