// The simulator alone, for Node.js, a page or a worker. It computes on the thread that calls it.

import type { Field, Layout } from './core.js';

export type { Failure, Field, Layout } from './core.js';

/** A scene file's text or bytes, or the object that it holds. */
export type Scene = string | Uint8Array | object;

/** A number in SI, or a constant expression such as "12 kPa". */
export type Value = number | string;

/** A probe's value in SI. */
export type Reading = number | [x: number, y: number];

/** The object that `pliant run --json` prints. */
export interface RunResult {
  steps: number;
  time: number;
  probes: Record<string, Reading>;
  unconverged_steps: number;
  iterations: number;
  solve_seconds: number;
  state_hash: string;
  backend: 'cpu';
  /** If the scene has any. */
  states?: Record<string, number>;
  /** Why readings are not to be trusted, if any is not. */
  warnings?: string[];
  /** Why the run stopped early. The other keys are those of its last good step. */
  error?: string;
}

/** A call that fails throws a Failure. Every array is a copy, and lists of points are flat: x₀, y₀, x₁, y₁, … */
export interface Simulation {
  /** The scene as it was built: its meshes, parameters, probes and warnings. */
  readonly layout: Layout;
  readonly time: number;
  step(): void;
  /** Steps until the scene's duration is reached, or a step fails. */
  run(): RunResult;
  /** Changes a parameter that only signals use, from the next step on. */
  set(name: string, value: Value): void;
  probe(name: string): Reading;
  positions(body: string): Float64Array;
  /** A value for each element. */
  field(body: string, field: Field): Float64Array;
  /** Three values for each element, recovered to its corners. */
  cornerField(body: string, field: Field): Float64Array;
  /** Frees its memory. */
  dispose(): void;
}

/** The built-in scene files, by the names that `pliant examples` lists. */
export const examples: Readonly<Record<string, string>>;

/** Builds a scene, with other values for some of its parameters. Rejects with a Failure if it has a mistake. */
export function simulate(scene: Scene, parameters?: Readonly<Record<string, Value>>): Promise<Simulation>;

/** Builds a scene, runs it to its end and frees it. */
export function run(scene: Scene, parameters?: Readonly<Record<string, Value>>): Promise<RunResult>;
