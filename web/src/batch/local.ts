import { titleOf } from '../design/scene';
import { problemOf } from '../engine/problem';
import type { Engine } from '../engine/protocol';
import { numberColumns } from './columns';
import { countOf, type Grid, hasEnded, type Host, type Job, type News, randomName, type Result, valuesOf } from './job';
import { type Kept, Shelf } from './shelf';
import { solve } from './solve';

const SAVE_EVERY = 500;

/** A job, and its workers while it runs. */
class LocalJob {
  readonly listeners = new Set<(news: News) => void>();
  private results: Promise<Result[]> | undefined;
  private engines: Engine[] = [];
  private unsaved: Result[] = [];
  private saving: ReturnType<typeof setTimeout> | undefined;
  private trouble: string | undefined;

  constructor(
    public job: Job,
    readonly grid: Grid,
    private readonly shelf: Shelf,
  ) {}

  /** The one list, which grows. */
  load(): Promise<Result[]> {
    return (this.results ??= this.shelf.results(this.job.id).catch(() => []));
  }

  /** Runs the designs that have no result, unless it is doing so or has ended. */
  async run(makeEngine: () => Engine, workers: number): Promise<void> {
    const results = await this.load();
    if (this.job.status !== 'queued') return;
    const { total } = this.job;
    const had = new Set(results.map(({ index }) => index));
    const pending = Array.from({ length: total }, (_, index) => total - 1 - index).filter((index) => !had.has(index));
    const scene = JSON.stringify(this.grid.scene);
    const work = async (engine: Engine) => {
      for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
        const result = await solve(engine, scene, index, valuesOf(this.grid.sweep, index));
        if (hasEnded(this.job)) return;
        const done = results.push(result);
        this.change({ done, progress: done / total }, [result]);
      }
    };
    this.change({ status: 'running' });
    try {
      this.engines = Array.from({ length: Math.min(workers, pending.length) }, makeEngine);
      await Promise.all(this.engines.map(work));
      await this.end({ status: 'done' });
    } catch (error) {
      await this.end({ status: 'failed', error: problemOf(error).message });
    }
  }

  async end(outcome: Pick<Job, 'status' | 'error'>): Promise<void> {
    if (hasEnded(this.job)) return;
    for (const engine of this.engines) engine.interrupt?.();
    this.change(outcome);
    await this.save();
  }

  async save(): Promise<void> {
    clearTimeout(this.saving);
    this.saving = undefined;
    await this.shelf.put(this, this.unsaved.splice(0)).catch(() => {
      this.trouble = 'The browser cannot keep these results. Download them before you leave.';
      for (const tell of this.listeners) tell(this.news([]));
    });
  }

  news(results: Result[]): News {
    return { job: this.job, results, trouble: this.trouble };
  }

  private change(changes: Partial<Job>, results: Result[] = []): void {
    this.job = { ...this.job, ...changes };
    this.unsaved.push(...results);
    this.saving ??= setTimeout(() => void this.save(), SAVE_EVERY);
    for (const tell of this.listeners) tell(this.news(results));
  }
}

/** Runs jobs in this browser's workers. One that was cut off with its tab goes on when it is next looked at. */
export class Local implements Host {
  static readonly mostDesigns = 100_000;

  private readonly shelf = new Shelf();
  private readonly jobs = this.restore();

  constructor(
    private readonly makeEngine: () => Engine,
    readonly workers: number,
  ) {}

  async submit(grid: Grid): Promise<Job> {
    const job: Job = {
      id: randomName(),
      status: 'queued',
      done: 0,
      total: countOf(grid.sweep),
      progress: 0,
      title: titleOf(grid.scene),
      varied: Object.keys(grid.sweep),
      created: new Date().toISOString(),
    };
    const entry = new LocalJob(job, grid, this.shelf);
    (await this.jobs).set(job.id, entry);
    await entry.save();
    void entry.run(this.makeEngine, this.workers);
    return job;
  }

  async list(limit: number): Promise<Job[]> {
    const jobs = [...(await this.jobs).values()].map(({ job }) => job);
    return jobs.sort((a, b) => b.created.localeCompare(a.created)).slice(0, limit);
  }

  async order(id: string): Promise<Grid> {
    return (await this.find(id)).grid;
  }

  async follow(id: string, tell: (news: News) => void, signal: AbortSignal): Promise<void> {
    const entry = await this.find(id);
    const results = await entry.load();
    if (signal.aborted) return;
    tell(entry.news([...results]));
    entry.listeners.add(tell);
    signal.addEventListener('abort', () => entry.listeners.delete(tell));
    void entry.run(this.makeEngine, this.workers);
  }

  async cancel(id: string): Promise<void> {
    await (await this.find(id)).end({ status: 'cancelled' });
  }

  async remove(id: string): Promise<void> {
    await this.cancel(id);
    (await this.jobs).delete(id);
    await this.shelf.remove(id).catch(() => undefined);
  }

  /** Names are identifiers, and a status starts with a word, so a spreadsheet takes no cell for a formula. */
  async csv(id: string): Promise<Blob> {
    const entry = await this.find(id);
    const results = [...(await entry.load())].sort((a, b) => a.index - b.index);
    const columns = numberColumns(Object.keys(entry.grid.scene.parameters ?? {}), results);
    const header = ['index', ...columns.map(({ name }) => name), 'steps', 'unconverged_steps', 'status'];
    const rows = results.map((result) => [
      result.index,
      ...columns.map(({ read }) => read(result) ?? ''),
      result.steps,
      result.unconverged_steps,
      `"${result.status.replaceAll('"', '""')}"`,
    ]);
    return new Blob(
      [header, ...rows].map((row) => `${row.join()}\n`),
      { type: 'text/csv' },
    );
  }

  private async restore(): Promise<Map<string, LocalJob>> {
    const revive = ({ job, grid }: Kept) =>
      new LocalJob(hasEnded(job) ? job : { ...job, status: 'queued' }, grid, this.shelf);
    return new Map((await this.shelf.jobs().catch(() => [])).map((kept) => [kept.job.id, revive(kept)]));
  }

  private async find(id: string): Promise<LocalJob> {
    const entry = (await this.jobs).get(id);
    if (!entry) throw new Error('This job has been deleted.');
    return entry;
  }
}
