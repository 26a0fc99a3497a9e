// Serves one request. The page cancels it by terminating the worker.

import createModule, { type Module, type Table, type Task, type Trial } from 'pliant-optimiser';
import binary from 'pliant-optimiser/binary?url';
import { downloadBinary } from '../engine/binary';
import { orThrow } from '../engine/core';
import { problemOf } from '../engine/problem';
import type { Reply, Request } from './job';

/** In milliseconds. Quick trials go together, so that the page is not flooded. */
const REPLY_INTERVAL = 50;

const reply = (message: Reply) => postMessage(message);

function search(module: Module, scene: string, task: Task): void {
  const trials: Trial[] = [];
  let due = 0;
  const outcome = module.optimise(scene, task, (trial) => {
    trials.push(trial);
    if (performance.now() < due) return;
    reply({ trials: trials.splice(0) });
    due = performance.now() + REPLY_INTERVAL;
  });
  reply({ trials });
  orThrow(outcome);
  reply({ done: true });
}

function fit(module: Module, scene: string, tables: Table[], vary?: string[]): void {
  if (vary) reply({ fit: orThrow(module.fit(scene, tables, vary, (estimates) => reply({ estimates }))) });
  else reply({ measurements: orThrow(module.readTables(scene, tables)) });
}

async function serve(request: Request): Promise<void> {
  const module = await createModule({ wasmBinary: await downloadBinary(binary, 'The optimiser') });
  if ('task' in request) search(module, request.scene, request.task);
  else if ('tables' in request) fit(module, request.scene, request.tables, request.vary);
  else reply({ sensitivities: orThrow(module.sensitivities(request.scene, request.sensitivityOf)) });
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  serve(data).catch((error: unknown) => reply({ error: problemOf(error).message }));
});
