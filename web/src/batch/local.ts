import { titleOf } from '../design/scene';
import type { Engine } from '../engine/protocol';
import { resultCsv } from './csv';
import { countOf, type Grid, hasEnded, type Host, type Job, type News, pause, randomName, type Result } from './job';
import { isAbandoned, Runner, SAVE_EVERY } from './runner';
import { type Kept, Shelf } from './shelf';

const NOT_KEPT = 'The browser cannot keep these results. Download them before you leave.';

/**
 * Runs jobs in this browser's workers. Every tab reads them from the shelf, so all agree. One that was cut off with its
 * tab goes on where it is next looked at.
 */
export class Local implements Host {
  static readonly mostDesigns = 100_000;

  private readonly shelf = new Shelf();
  /** Those at work in this tab, and the stranded, by their job's id. */
  private readonly runners = new Map<string, Runner>();

  constructor(
    private readonly makeEngine: () => Engine,
    readonly workers: number,
  ) {}

  async submit(grid: Grid): Promise<Job> {
    const job: Job = {
      id: randomName(),
      status: 'running',
      done: 0,
      total: countOf(grid.sweep),
      progress: 0,
      title: titleOf(grid.scene),
      varied: Object.keys(grid.sweep),
      created: new Date().toISOString(),
    };
    const runner = new Runner(job, grid, this.shelf);
    await runner.add();
    void this.run(runner, []);
    return job;
  }

  async list(limit: number): Promise<Job[]> {
    const shelved = await this.shelf.jobs().catch(() => []);
    const stranded = [...this.runners.values()].filter(({ isStranded }) => isStranded);
    const jobs = new Map([...shelved, ...stranded].map(({ job }) => [job.id, job]));
    return [...jobs.values()].sort((a, b) => Date.parse(b.created) - Date.parse(a.created)).slice(0, limit);
  }

  async order(id: string): Promise<Grid> {
    return (await this.find(id)).grid;
  }

  async follow(id: string, tell: (news: News) => void, signal: AbortSignal): Promise<void> {
    const told = new Set<number>();
    for (let firstUntold = 0; !signal.aborted; await pause(SAVE_EVERY)) {
      // The job is read first, so that one that has ended has all of its results.
      const kept = await this.find(id);
      const { job } = kept;
      const results = (await this.results(id, firstUntold)).filter(({ index }) => !told.has(index));
      for (const { index } of results) told.add(index);
      while (told.has(firstUntold)) firstUntold++;
      tell({ job, results, trouble: this.stranded(id) && NOT_KEPT });
      if (hasEnded(job)) return;
      if (!this.runners.has(id) && isAbandoned(kept)) await this.resume(kept);
    }
  }

  async cancel(id: string): Promise<void> {
    const status = 'cancelled';
    this.runners.get(id)?.end({ status });
    if (this.stranded(id)) return;
    await this.shelf.update(id, (kept) => (hasEnded(kept.job) ? undefined : { ...kept, job: { ...kept.job, status } }));
  }

  async remove(id: string): Promise<void> {
    const runner = this.runners.get(id);
    runner?.end({ status: 'cancelled' });
    this.runners.delete(id);
    await this.shelf.remove(id).catch((error: unknown) => {
      if (!runner?.isStranded) throw error;
    });
  }

  async csv(id: string): Promise<Blob> {
    const { grid } = await this.find(id);
    return new Blob(resultCsv(Object.keys(grid.scene.parameters ?? {}), await this.results(id)), { type: 'text/csv' });
  }

  private async run(runner: Runner, had: Result[]): Promise<void> {
    const { id } = runner.job;
    this.runners.set(id, runner);
    await runner.run(had, this.makeEngine, this.workers);
    if (!runner.isStranded) this.runners.delete(id);
  }

  private async resume({ job, grid }: Kept): Promise<void> {
    const runner = new Runner({ ...job, status: 'running' }, grid, this.shelf);
    if (await runner.claim()) void this.run(runner, await this.shelf.results(job.id));
  }

  private stranded(id: string): Runner | undefined {
    const runner = this.runners.get(id);
    return runner?.isStranded ? runner : undefined;
  }

  private async find(id: string): Promise<Kept> {
    const kept = this.stranded(id) ?? (await this.shelf.job(id));
    if (!kept) throw new Error('This job has been deleted.');
    return kept;
  }

  /** In the order of their index, from `first` on. */
  private async results(id: string, first = 0): Promise<Result[]> {
    const runner = this.stranded(id);
    if (!runner) return this.shelf.results(id, first);
    const all = [...(await this.shelf.results(id, first).catch(() => [])), ...runner.unsaved];
    const distinct = new Map(all.filter(({ index }) => index >= first).map((result) => [result.index, result]));
    return [...distinct.values()].sort((a, b) => a.index - b.index);
  }
}
