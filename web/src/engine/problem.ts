import type { Failure } from 'pliant-wasm';

/** An error as plain data: a message from a worker would drop an Error's own properties. */
export type Problem = Pick<Failure, 'kind' | 'message' | 'path' | 'line'>;

/** Whatever does not come from the core counts as internal. */
export function problemOf(thrown: unknown): Problem {
  const failure: Error & Partial<Failure> = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { kind = 'internal', message, path = '', line = 0 } = failure;
  return { kind, message, path, line };
}

export function failureOf(problem: Problem): Failure {
  return Object.assign(new Error(problem.message), problem);
}
