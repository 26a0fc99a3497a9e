import type { Field, Layout, Statistics } from 'pliant-wasm';
import type { Problem } from './problem';

/** One instant of a simulation. Its lists are in the order of the Layout's. */
export interface Frame {
  time: number;
  statistics: Statistics;
  /** The field that the bodies' `values` hold; without one they are empty. */
  field: Field | undefined;
  bodies: { positions: Float64Array; values: Float64Array }[];
  colliders: Float64Array[];
  /** For each actuator, the value of each of its commands. */
  commands: Partial<Record<string, Float64Array>>[];
  probes: Float64Array[];
}

export interface Setup {
  /** A scene's text, or its file's bytes. */
  scene: string | Uint8Array;
  parameters: Record<string, number>;
}

/** What the worker does. It holds any number of simulations, each known by an `id` that its user chooses. */
export interface Methods {
  /** Starts a simulation, in place of any that has this id. */
  open(request: Setup & { id: number; field: Field | undefined }): { layout: Layout; frame: Frame };
  /**
   * Takes up to `steps` steps, but starts no further one after `budget` milliseconds.
   * If a step fails, the frame is the last good one.
   */
  advance(request: { id: number; steps: number; budget: number; field: Field | undefined }): {
    frame: Frame;
    problem?: Problem;
  };
  setParameter(request: { id: number; name: string; value: number }): undefined;
  close(request: { id: number }): undefined;
}

export type Method = keyof Methods;
export type Request<M extends Method> = Parameters<Methods[M]>[0];
export type Result<M extends Method> = ReturnType<Methods[M]>;

/** The methods, from the other side of the worker's boundary. A call that fails rejects with a Failure. */
export interface Engine {
  call<M extends Method>(method: M, request: Request<M>): Promise<Result<M>>;
}

export interface Call {
  ticket: number;
  method: Method;
  request: Request<Method>;
}

export type Reply = { ticket: number; result: Result<Method> } | { ticket: number; problem: Problem };
