// One tab at a time runs a job: the holder of its lease in the job store. Pages on plain http have no Web Locks.

import { problemOf } from '../engine/problem';
import type { Engine } from '../engine/protocol';
import { type GridRequest, hasEnded, type Job, randomId, type Result, sleep, valuesOf } from './job';
import type { JobStore, StoredJob } from './job-store';
import { solve } from './solve';

/** In milliseconds. Each save renews the lease. A hidden tab's timers run only once a second. */
export const SAVE_EVERY = 250;
const LEASE = 3000;

/** Whether a job has designs left, and no tab is running them. */
export function isAbandoned({ job, lease }: StoredJob): boolean {
  return !hasEnded(job) && (!lease || Math.abs(Date.now() - lease.renewed) > LEASE);
}

/** Runs a job in this tab's workers, and saves the results to the job store. */
export class JobRunner {
  /** The results that are not yet in the store. */
  readonly unsaved: Result[] = [];
  /** Set when a write to the store fails. The job then exists only in this runner. */
  isMemoryOnly = false;

  private readonly name = randomId();
  private engines: Engine[] = [];

  constructor(
    public job: Job,
    readonly grid: GridRequest,
    private readonly store: JobStore,
  ) {}

  /** Adds a new job to the store. */
  async add(): Promise<void> {
    await this.store.add(this.leased()).catch(() => (this.isMemoryOnly = true));
  }

  /** Takes over a job. Returns false if another runner was quicker. */
  claim(): Promise<boolean> {
    return this.store.update(this.job.id, (record) => (isAbandoned(record) ? this.leased() : undefined));
  }

  /** Runs the designs that have no result, until the job has ended or is no longer this runner's. */
  async run(finished: Result[], makeEngine: () => Engine, workers: number): Promise<void> {
    void this.solveRest(finished, makeEngine, workers).then(
      () => this.end({ status: 'done' }),
      (error: unknown) => this.end({ status: 'failed', error: problemOf(error).message }),
    );
    for (let isLast = false; !isLast && !this.isMemoryOnly;) {
      await sleep(SAVE_EVERY);
      isLast = hasEnded(this.job);
      await this.save().catch(() => (this.isMemoryOnly = true));
    }
  }

  end(outcome: Pick<Job, 'status' | 'error'>): void {
    if (hasEnded(this.job)) return;
    this.job = { ...this.job, ...outcome };
    for (const engine of this.engines) engine.interrupt?.();
  }

  private async solveRest(finished: Result[], makeEngine: () => Engine, workers: number): Promise<void> {
    const { total } = this.job;
    const solved = new Set(finished.map(({ index }) => index));
    const pending = Array.from({ length: total }, (_, index) => total - 1 - index).filter(
      (index) => !solved.has(index),
    );
    const scene = JSON.stringify(this.grid.scene);
    const work = async (engine: Engine) => {
      for (let index = pending.pop(); index !== undefined && !hasEnded(this.job); index = pending.pop()) {
        const result = await solve(engine, scene, index, valuesOf(this.grid.sweep, index));
        if (hasEnded(this.job)) return;
        this.unsaved.push(result);
        const done = solved.add(index).size;
        this.job = { ...this.job, done, progress: done / total };
      }
    };
    this.engines = Array.from({ length: Math.min(workers, pending.length) }, makeEngine);
    await Promise.all(this.engines.map(work));
  }

  /** Stops if any tab has cancelled the job, deleted it or taken it over. */
  private async save(): Promise<void> {
    const [next, fresh] = [this.leased(), [...this.unsaved]];
    const change = ({ job, lease }: StoredJob) => (lease?.holder === this.name && !hasEnded(job) ? next : undefined);
    if (await this.store.update(this.job.id, change, fresh)) this.unsaved.splice(0, fresh.length);
    else this.end({ status: 'cancelled' });
  }

  private leased(): StoredJob {
    const { job, grid, name } = this;
    return { job, grid, lease: { holder: name, renewed: Date.now() } };
  }
}
