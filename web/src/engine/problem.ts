import type { Failure } from 'pliant-wasm';

/** An error as plain data: a message from a worker would drop an Error's own properties. */
export interface Problem extends Pick<Failure, 'message' | 'path' | 'line' | 'point'> {
  /** The core's kinds, or the loss of the worker that held a simulation. */
  kind: Failure['kind'] | 'lost';
}

/** Whatever does not come from the core counts as internal. */
export function problemOf(thrown: unknown): Problem {
  const failure: Error & Partial<Problem> = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { kind = 'internal', message, path = '', line = 0, point } = failure;
  return { kind, message, path, line, point };
}

export function failureOf(problem: Pick<Problem, 'kind' | 'message'>): Error {
  return Object.assign(new Error(problem.message), problem);
}

export function lostWorker(): Error {
  return failureOf({ kind: 'lost', message: 'The browser ended it, perhaps for lack of memory. The scene is intact.' });
}
