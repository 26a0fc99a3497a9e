import type { Engine, Method, Request, Result } from '../engine/protocol';
import { RemoteEngine } from '../engine/remote-engine';
import { compiledCore } from './core';
// Made from a blob, since a worker's script may not come from another origin.
import CoreWorker from './worker?worker&inline';

interface WorkerSlot {
  users: number;
  engine?: RemoteEngine;
}

const slots = Array.from({ length: Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4) }, (): WorkerSlot => ({
  users: 0,
}));

function spawn(core: WebAssembly.Module): Worker {
  const worker = new CoreWorker();
  worker.postMessage(core);
  return worker;
}

/** An engine on the least busy worker of the page's pool. It has no `interrupt`, since the worker is shared. */
export class PooledEngine implements Engine {
  private readonly slot = slots.reduce((best, slot) => (slot.users < best.users ? slot : best));
  private released = false;

  constructor() {
    this.slot.users++;
  }

  async call<M extends Method>(method: M, request: Request<M>): Promise<Result<M>> {
    const core = await compiledCore();
    // A run that the release has cut short must still free its simulation, if the worker lives on.
    if (this.released && (method !== 'close' || this.slot.users === 0)) throw new Error('The demo has been removed.');
    return (this.slot.engine ??= new RemoteEngine(() => spawn(core))).call(method, request);
  }

  /** A worker ends with its last user, which gives its memory back to the system. */
  release(): void {
    this.released = true;
    if (--this.slot.users === 0) this.slot.engine?.interrupt();
  }
}
