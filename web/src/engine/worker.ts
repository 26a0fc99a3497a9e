import { downloadCore } from './download';
import { hostEngine } from './host';
import { problemOf } from './problem';
import type { Call, Reply } from './protocol';

const engine = hostEngine(downloadCore());

addEventListener('message', ({ data: { ticket, method, request } }: MessageEvent<Call>) => {
  engine.call(method, request).then(
    (result) => postMessage({ ticket, result } satisfies Reply),
    (error: unknown) => postMessage({ ticket, problem: problemOf(error) } satisfies Reply),
  );
});

// No event tells a page that its worker has been ended, but the lock is then released. Plain http has no locks.
if ('locks' in navigator) {
  const lock = `pliant-worker-${crypto.randomUUID()}`;
  navigator.locks.request(lock, () => new Promise(() => postMessage({ lock } satisfies Reply))).catch(() => undefined);
}
