// Serves one request. The page cancels it by terminating the worker.

import createModule, { type Optimiser, type Trial } from 'pliant-optimiser';
import binary from 'pliant-optimiser/binary?url';
import { downloadBinary } from '../engine/binary';
import { orThrow } from '../engine/core';
import type { Reply, Request } from './protocol';

/** A search that has not converged by then will hardly gain from more. */
const MAX_EVALUATIONS = 2000;
/** In milliseconds. Quick trials go together, so that the page is not flooded. */
const REPLY_INTERVAL = 50;

const reply = (message: Reply) => postMessage(message);

function search(optimiser: Optimiser): void {
  const trials: Trial[] = [];
  let due = 0;
  for (let count = 0; count < MAX_EVALUATIONS; count++) {
    const trial = orThrow(optimiser.next());
    if (!trial) break;
    trials.push(trial);
    if (performance.now() < due) continue;
    reply({ trials: trials.splice(0) });
    due = performance.now() + REPLY_INTERVAL;
  }
  reply({ trials });
  reply({ done: true });
}

async function serve(request: Request): Promise<void> {
  const module = await createModule({ wasmBinary: await downloadBinary(binary, 'The optimiser') });
  if ('task' in request) search(orThrow(module.optimise(request.scene, request.task)));
  else reply({ sensitivities: orThrow(module.sensitivities(request.scene, request.sensitivityOf)) });
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  serve(data).catch((error: unknown) => reply({ error: error instanceof Error ? error.message : String(error) }));
});
