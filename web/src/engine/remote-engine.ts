import { failureOf, lostWorker } from './problem';
import type { Call, Engine, Method, Reply, Request, Result } from './protocol';

interface PendingCall {
  resolve(result: Result<Method>): void;
  reject(error: Error): void;
}

/** The engine in a Web Worker, so that the solver never blocks the page. */
export class RemoteEngine implements Engine {
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, PendingCall>();
  private lastTicket = 0;

  /** `spawn` starts a worker that calls `serve`. */
  constructor(private readonly spawn: () => Worker) {
    this.worker = this.start();
  }

  call<M extends Method>(method: M, request: Request<M>): Promise<Result<M>> {
    return new Promise((resolve, reject) => {
      const ticket = ++this.lastTicket;
      this.worker ??= this.start();
      this.worker.postMessage({ ticket, method, request } satisfies Call);
      this.waiting.set(ticket, { resolve: (result) => resolve(result as Result<M>), reject });
    });
  }

  /** Also frees the worker. The next call starts a new one. */
  interrupt(): void {
    this.abandon(lostWorker());
  }

  private start(): Worker {
    const worker = this.spawn();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.abandon(
        new Error(event.message ? `The simulator failed: ${event.message}` : 'The simulator did not start.'),
      );
    };
    return worker;
  }

  private receive(worker: Worker, reply: Reply): void {
    if ('lock' in reply) {
      void navigator.locks.request(reply.lock, () => {
        if (worker === this.worker) this.interrupt();
      });
      return;
    }
    const waiting = this.waiting.get(reply.ticket);
    this.waiting.delete(reply.ticket);
    if ('result' in reply) return waiting?.resolve(reply.result);
    waiting?.reject(failureOf(reply.problem));
    // Restart the worker. The other calls fail as "lost", since they may be for other scenes and can be retried.
    if (['internal', 'memory'].includes(reply.problem.kind)) this.interrupt();
  }

  /** After a fault the worker's memory cannot be trusted, and memory that has grown is never given back. */
  private abandon(error: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const waiting of this.waiting.values()) waiting.reject(error);
    this.waiting.clear();
  }
}
