// Jobs and results, in the form of native/server/openapi.json.

import type { Scene } from '../design/scene';

/** A script may give the ends as text with units. */
export interface Range<End = number> {
  from: End;
  to: End;
  count: number;
}

export interface JobRequest {
  scene?: Scene;
  scenes?: Scene[];
  sweep?: Record<string, Range<number | string>>;
  table?: unknown[];
  duration?: number | string;
}

/** The kind of request that the page makes: one scene over a grid of parameter values. */
export interface GridRequest extends JobRequest {
  scene: Scene;
  sweep: Record<string, Range>;
}

export interface Job {
  id: string;
  status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  done: number;
  total: number;
  progress: number;
  title: string;
  varied: string[];
  created: string;
  error?: string;
}

export interface Result {
  index: number;
  scene: string;
  labels: Record<string, string>;
  parameters: Record<string, number | null>;
  /** "ok", or "invalid: " or "failed: " and the cause. */
  status: string;
  probes: Record<string, number | null | (number | null)[]>;
  steps: number;
  unconverged_steps: number;
  state_hash: string | null;
}

export interface JobUpdate {
  job?: Job;
  /** The results since the last update. */
  results: Result[];
  /** Why nothing is arriving at present. */
  warning?: string;
}

/** Where jobs run and are kept: a server, or this browser. */
export interface JobHost {
  submit(grid: GridRequest): Promise<Job>;
  /** The newest first. */
  list(limit: number): Promise<Job[]>;
  request(id: string): Promise<JobRequest>;
  /** Reports every result, from the first, until the job ends or the signal aborts. */
  follow(id: string, onUpdate: (update: JobUpdate) => void, signal: AbortSignal): Promise<void>;
  cancel(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  csv(id: string): Promise<Blob>;
}

export function hasEnded({ status }: Job): boolean {
  return status !== 'queued' && status !== 'running';
}

export const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Pages on plain http have no randomUUID. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join('');
}

export function countOf(sweep: GridRequest['sweep']): number {
  return Object.values(sweep).reduce((product, { count }) => product * count, 1);
}

/** Matches native/study/sweep.cpp bit for bit, so that a batch gives the same results wherever it runs. */
function valueAt({ from, to, count }: Range, i: number): number {
  if (i === 0) return from;
  if (i === count - 1) return to;
  const share = i / (count - 1);
  const value = from * (1 - share) + to * share;
  const rounding = 4 * Number.EPSILON * Math.max(Math.abs(from), Math.abs(to));
  if (Math.abs(value) < rounding) return 0;
  const decimal = Number(value.toPrecision(12));
  return Math.abs(decimal - value) < rounding ? decimal : value;
}

/** The last parameter changes fastest. */
export function valuesOf(sweep: GridRequest['sweep'], index: number): Record<string, number> {
  let stride = countOf(sweep);
  return Object.fromEntries(
    Object.entries(sweep).map(([name, range]) => {
      stride /= range.count;
      return [name, valueAt(range, Math.floor(index / stride) % range.count)];
    }),
  );
}

/** The scene that a design of the job started from. */
export function sourceOf({ scene, scenes = [], duration }: JobRequest, { total }: Job, index: number): Scene {
  const source = scene ?? scenes[Math.floor(index / (total / scenes.length))];
  return duration === undefined ? source : { ...source, duration };
}

/** The values that a result has for the varied parameters. */
export function variedIn({ varied }: Job, { parameters }: Result): Record<string, number> {
  return Object.fromEntries(
    varied.flatMap((name) => (typeof parameters[name] === 'number' ? [[name, parameters[name]]] : [])),
  );
}
