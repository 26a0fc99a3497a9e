import type { Engine, Method, Request, Result } from '../engine/protocol';
import { RemoteEngine } from '../engine/remote-engine';
import { compiledCore } from './core';
// Made from a blob, since a worker's script may not come from another origin.
import CoreWorker from './worker?worker&inline';

interface Desk {
  users: number;
  engine?: RemoteEngine;
}

const desks = Array.from({ length: Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4) }, (): Desk => ({
  users: 0,
}));

function spawn(core: WebAssembly.Module): Worker {
  const worker = new CoreWorker();
  worker.postMessage(core);
  return worker;
}

/** A share of the least busy of the page's few workers. It cannot interrupt one, which others use too. */
export class Lease implements Engine {
  private readonly desk = desks.reduce((best, desk) => (desk.users < best.users ? desk : best));
  private released = false;

  constructor() {
    this.desk.users++;
  }

  async call<M extends Method>(method: M, request: Request<M>): Promise<Result<M>> {
    const core = await compiledCore();
    // A run that the release has cut short must still free its simulation, if the worker lives on.
    if (this.released && (method !== 'close' || this.desk.users === 0)) throw new Error('The demo has been removed.');
    return (this.desk.engine ??= new RemoteEngine(() => spawn(core))).call(method, request);
  }

  /** A worker ends with its last user, which gives its memory back to the system. */
  release(): void {
    this.released = true;
    if (--this.desk.users === 0) this.desk.engine?.interrupt();
  }
}
