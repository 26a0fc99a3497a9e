import type { GridRequest, Job, Result } from './job';

export interface StoredJob {
  job: Job;
  grid: GridRequest;
  /** The runner that holds the job, and the `Date.now` of its last heartbeat. */
  lease?: { holder: string; renewed: number };
}

const STORES = ['jobs', 'results'];
const resultsOf = (id: string, first = 0) => IDBKeyRange.bound([id, first], [id, Infinity]);

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('pliant.batches', 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error('The browser gives no storage.'));
  });
}

/**
 * The jobs that this browser keeps, in IndexedDB, which has room for thousands of results. All tabs share them. Any call
 * may reject.
 */
export class JobStore {
  private database: Promise<IDBDatabase> | undefined;

  jobs(): Promise<StoredJob[]> {
    return this.transact('readonly', (jobs) => jobs.getAll() as IDBRequest<StoredJob[]>);
  }

  job(id: string): Promise<StoredJob | undefined> {
    return this.transact('readonly', (jobs) => jobs.get(id) as IDBRequest<StoredJob | undefined>);
  }

  /** In the order of their index, from `first` on. */
  results(id: string, first = 0): Promise<Result[]> {
    return this.transact('readonly', (_, results) => results.getAll(resultsOf(id, first)) as IDBRequest<Result[]>);
  }

  async add(stored: StoredJob): Promise<void> {
    await this.transact('readwrite', (jobs) => jobs.add(stored, stored.job.id));
  }

  /**
   * Changes a job and adds results to it in one transaction. Returns false, and writes nothing, if the job has
   * been deleted or `change` declines.
   */
  async update(
    id: string,
    change: (stored: StoredJob) => StoredJob | undefined,
    fresh: Result[] = [],
  ): Promise<boolean> {
    let changed: StoredJob | undefined;
    await this.transact('readwrite', (jobs, results) => {
      const request = jobs.get(id) as IDBRequest<StoredJob | undefined>;
      request.onsuccess = () => {
        changed = request.result && change(request.result);
        if (!changed) return;
        jobs.put(changed, id);
        for (const result of fresh) results.put(result, [id, result.index]);
      };
      return request;
    });
    return changed !== undefined;
  }

  async remove(id: string): Promise<void> {
    await this.transact('readwrite', (jobs, results) => {
      results.delete(resultsOf(id));
      return jobs.delete(id);
    });
  }

  private async transact<Value>(
    mode: IDBTransactionMode,
    work: (jobs: IDBObjectStore, results: IDBObjectStore) => IDBRequest<Value>,
  ): Promise<Value> {
    const transaction = (await (this.database ??= open())).transaction(STORES, mode);
    const request = work(transaction.objectStore('jobs'), transaction.objectStore('results'));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(new Error('The browser has no room left.'));
    });
  }
}
