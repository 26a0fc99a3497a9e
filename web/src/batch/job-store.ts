import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import type { GridRequest, Job, Result } from './job';

export interface StoredJob {
  job: Job;
  grid: GridRequest;
  /** The runner that holds the job, and the `Date.now` of its last heartbeat. */
  lease?: { holder: string; renewed: number };
}

interface Stores extends DBSchema {
  jobs: { key: string; value: StoredJob };
  results: { key: [id: string, index: number]; value: Result };
}

const STORES = ['jobs', 'results'] as const;
const resultsOf = (id: string, first = 0) => IDBKeyRange.bound([id, first], [id, Infinity]);

/**
 * The jobs that this browser keeps, in IndexedDB, which has room for thousands of results. All tabs share them. Any call
 * may reject.
 */
export class JobStore {
  private opened: Promise<IDBPDatabase<Stores>> | undefined;

  async jobs(): Promise<StoredJob[]> {
    return (await this.database()).getAll('jobs');
  }

  async job(id: string): Promise<StoredJob | undefined> {
    return (await this.database()).get('jobs', id);
  }

  /** In the order of their index, from `first` on. */
  async results(id: string, first = 0): Promise<Result[]> {
    return (await this.database()).getAll('results', resultsOf(id, first));
  }

  async add(stored: StoredJob): Promise<void> {
    await (await this.database()).add('jobs', stored, stored.job.id);
  }

  /**
   * Changes a job and adds results to it in one transaction. Returns false, and writes nothing, if the job has
   * been deleted or `change` declines.
   */
  update(id: string, change: (stored: StoredJob) => StoredJob | undefined, fresh: Result[] = []): Promise<boolean> {
    return this.write(async (transaction) => {
      const [jobs, results] = [transaction.objectStore('jobs'), transaction.objectStore('results')];
      const stored = await jobs.get(id);
      const changed = stored && change(stored);
      if (changed)
        await Promise.all([jobs.put(changed, id), ...fresh.map((each) => results.put(each, [id, each.index]))]);
      return changed !== undefined;
    });
  }

  async remove(id: string): Promise<void> {
    await this.write((transaction) =>
      Promise.all([
        transaction.objectStore('results').delete(resultsOf(id)),
        transaction.objectStore('jobs').delete(id),
      ]),
    );
  }

  private database(): Promise<IDBPDatabase<Stores>> {
    return (this.opened ??= openDB<Stores>('pliant.batches', 1, {
      upgrade: (database) => STORES.forEach((name) => database.createObjectStore(name)),
    }).catch(() => {
      throw new Error('The browser gives no storage.');
    }));
  }

  private async write<Value>(
    work: (transaction: IDBPTransaction<Stores, typeof STORES, 'readwrite'>) => Promise<Value>,
  ): Promise<Value> {
    const transaction = (await this.database()).transaction(STORES, 'readwrite');
    const [value] = await Promise.all([work(transaction), transaction.done]).catch(() => {
      throw new Error('The browser has no room left.');
    });
    return value;
  }
}
