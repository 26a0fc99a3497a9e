import { titleOf } from '../design/scene';
import type { Engine } from '../engine/protocol';
import { loadReaders } from '../import/readers';
import { resultCsv } from './csv';
import type { GridRequest, Job, JobHost, JobUpdate, Result } from './job';
import { countOf, hasEnded, randomId, sleep } from './job';
import { JobStore, type StoredJob } from './job-store';
import { isAbandoned, JobRunner, SAVE_EVERY } from './runner';

const STORE_FAILED = 'The browser cannot keep these results. Download them before you leave.';

/**
 * Runs jobs in this browser's workers. Every tab reads them from the job store, so all agree. A job whose tab was
 * closed resumes in the next tab that follows it.
 */
export class LocalHost implements JobHost {
  static readonly maxDesigns = 100_000;

  private readonly store = new JobStore();
  /** By job id: the runners active in this tab, and those whose results exist only in memory. */
  private readonly runners = new Map<string, JobRunner>();

  constructor(
    private readonly makeEngine: () => Engine,
    readonly workers: number,
  ) {}

  async submit(grid: GridRequest): Promise<Job> {
    const job: Job = {
      id: randomId(),
      status: 'running',
      done: 0,
      total: countOf(grid.sweep),
      progress: 0,
      title: titleOf(grid.scene),
      varied: Object.keys(grid.sweep),
      created: new Date().toISOString(),
    };
    const runner = new JobRunner(job, grid, this.store);
    await runner.add();
    void this.run(runner, []);
    return job;
  }

  async list(limit: number): Promise<Job[]> {
    const stored = await this.store.jobs().catch(() => []);
    const memoryOnly = [...this.runners.values()].filter(({ isMemoryOnly }) => isMemoryOnly);
    const jobs = new Map([...stored, ...memoryOnly].map(({ job }) => [job.id, job]));
    return [...jobs.values()].sort((a, b) => Date.parse(b.created) - Date.parse(a.created)).slice(0, limit);
  }

  async request(id: string): Promise<GridRequest> {
    return (await this.find(id)).grid;
  }

  async follow(id: string, onUpdate: (update: JobUpdate) => void, signal: AbortSignal): Promise<void> {
    const reported = new Set<number>();
    for (let nextIndex = 0; !signal.aborted; await sleep(SAVE_EVERY)) {
      // The job is read first, so that one that has ended has all of its results.
      const record = await this.find(id);
      const { job } = record;
      const results = (await this.results(id, nextIndex)).filter(({ index }) => !reported.has(index));
      for (const { index } of results) reported.add(index);
      while (reported.has(nextIndex)) nextIndex++;
      onUpdate({ job, results, warning: this.memoryOnly(id) && STORE_FAILED });
      if (hasEnded(job)) return;
      if (!this.runners.has(id) && isAbandoned(record)) await this.resume(record);
    }
  }

  async cancel(id: string): Promise<void> {
    const status = 'cancelled';
    this.runners.get(id)?.end({ status });
    if (this.memoryOnly(id)) return;
    await this.store.update(id, (old) => (hasEnded(old.job) ? undefined : { ...old, job: { ...old.job, status } }));
  }

  async remove(id: string): Promise<void> {
    const runner = this.runners.get(id);
    runner?.end({ status: 'cancelled' });
    this.runners.delete(id);
    await this.store.remove(id).catch((error: unknown) => {
      if (!runner?.isMemoryOnly) throw error;
    });
  }

  async csv(id: string): Promise<Blob> {
    const { grid } = await this.find(id);
    const text = resultCsv(await loadReaders(), Object.keys(grid.scene.parameters ?? {}), await this.results(id));
    return new Blob([text], { type: 'text/csv' });
  }

  private async run(runner: JobRunner, finished: Result[]): Promise<void> {
    const { id } = runner.job;
    this.runners.set(id, runner);
    await runner.run(finished, this.makeEngine, this.workers);
    if (!runner.isMemoryOnly) this.runners.delete(id);
  }

  private async resume({ job, grid }: StoredJob): Promise<void> {
    const runner = new JobRunner({ ...job, status: 'running' }, grid, this.store);
    if (await runner.claim()) void this.run(runner, await this.store.results(job.id));
  }

  private memoryOnly(id: string): JobRunner | undefined {
    const runner = this.runners.get(id);
    return runner?.isMemoryOnly ? runner : undefined;
  }

  private async find(id: string): Promise<StoredJob> {
    const record = this.memoryOnly(id) ?? (await this.store.job(id));
    if (!record) throw new Error('This job has been deleted.');
    return record;
  }

  /** In the order of their index, from `first` on. */
  private async results(id: string, first = 0): Promise<Result[]> {
    const runner = this.memoryOnly(id);
    if (!runner) return this.store.results(id, first);
    const all = [...(await this.store.results(id, first).catch(() => [])), ...runner.unsaved];
    const distinct = new Map(all.filter(({ index }) => index >= first).map((result) => [result.index, result]));
    return [...distinct.values()].sort((a, b) => a.index - b.index);
  }
}
