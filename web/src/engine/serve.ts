import { problemOf } from './problem';
import type { Call, Engine, Reply } from './protocol';

/** In a worker: answers the calls of a RemoteEngine. */
export function serve(engine: Engine): void {
  addEventListener('message', ({ data: { ticket, method, request } }: MessageEvent<Call>) => {
    engine.call(method, request).then(
      (result) => postMessage({ ticket, result } satisfies Reply),
      (error: unknown) => postMessage({ ticket, problem: problemOf(error) } satisfies Reply),
    );
  });

  // No event tells a page that its worker has been ended, but the lock is then released. Plain http has no locks.
  if (!('locks' in navigator)) return;
  const lock = `pliant-worker-${crypto.randomUUID()}`;
  navigator.locks.request(lock, () => new Promise(() => postMessage({ lock } satisfies Reply))).catch(() => undefined);
}
