import type { Grid, Job, Result } from './job';

export interface Kept {
  job: Job;
  grid: Grid;
}

const STORES = ['jobs', 'results'];
const resultsOf = (id: string) => IDBKeyRange.bound([id, 0], [id, Infinity]);

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('pliant.batches', 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error('The browser gives no storage.'));
  });
}

/** The jobs that this browser keeps, in IndexedDB, which has room for thousands of results. Any call may reject. */
export class Shelf {
  private database: Promise<IDBDatabase> | undefined;

  jobs(): Promise<Kept[]> {
    return this.transact('readonly', (jobs) => jobs.getAll() as IDBRequest<Kept[]>);
  }

  results(id: string): Promise<Result[]> {
    return this.transact('readonly', (_, results) => results.getAll(resultsOf(id)) as IDBRequest<Result[]>);
  }

  async put({ job, grid }: Kept, fresh: Result[]): Promise<void> {
    await this.transact('readwrite', (jobs, results) => {
      for (const result of fresh) results.put(result, [job.id, result.index]);
      return jobs.put({ job, grid }, job.id);
    });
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
