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
