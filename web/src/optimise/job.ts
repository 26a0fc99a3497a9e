import type { Estimate, Fit, Measurements, Sensitivities, Table, Task, Trial } from 'pliant-optimiser';

export type Request =
  | { scene: string; task: Task }
  | { scene: string; sensitivityOf: string }
  /** Without `vary`, the tables are only read. */
  | { scene: string; tables: Table[]; vary?: string[] };

/** A search replies with its trials, and then with `done`; a fit with its estimates, and then with itself. */
export type Reply =
  | { trials: Trial[] }
  | { done: true }
  | { sensitivities: Sensitivities }
  | { measurements: Measurements }
  | { estimates: Estimate[] }
  | { fit: Fit }
  | { error: string };

/** Hands a request to a worker of its own. Returns the function that stops it, even in the middle of a run. */
export function startJob(request: Request, receive: (reply: Reply) => void): () => void {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const stop = () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (!('trials' in data || 'estimates' in data)) stop();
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
