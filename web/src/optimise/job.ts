import type { Sensitivities, Task, Trial } from 'pliant-optimiser';

export type Request = { scene: string; task: Task } | { scene: string; sensitivityOf: string };

/** A search replies with its trials, and then with `done`. */
export type Reply = { trials: Trial[] } | { done: true } | { sensitivities: Sensitivities } | { error: string };

/** Hands a request to a worker of its own. Returns the function that stops it, even in the middle of a run. */
export function startJob(request: Request, receive: (reply: Reply) => void): () => void {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const stop = () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (!('trials' in data)) stop();
    receive(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    stop();
    receive({ error: event.message ? `The optimiser failed: ${event.message}` : 'The optimiser did not start.' });
  };
  worker.postMessage(request);
  return stop;
}
