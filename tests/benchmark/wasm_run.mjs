// Times a scene in the WebAssembly build: node wasm_run.mjs SCENE_FILE REPEATS
// Prints {"steps": N, "seconds": S}, the best wall time of stepping alone.

import console from 'node:console';
import { readFileSync } from 'node:fs';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { URL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import createCore from '../../build/wasm/bin/pliant.mjs';

function fail(message) {
  console.error(message);
  process.exit(2);
}

function orExit(outcome) {
  return outcome instanceof Error ? fail(outcome.message) : outcome;
}

const [file, count] = process.argv.slice(2);
const repeats = Number(count);
if (!Number.isInteger(repeats) || repeats < 1) fail('usage: node wasm_run.mjs SCENE_FILE REPEATS');

// V8 starts on unoptimised code and replaces it in the background, which takes longer than a short run.
setFlagsFromString('--no-liftoff');
const module = new WebAssembly.Module(readFileSync(new URL('../../build/wasm/bin/pliant.wasm', import.meta.url)));
const core = await createCore({
  instantiateWasm(imports, receive) {
    WebAssembly.instantiate(module, imports).then((instance) => receive(instance, module), fail);
    return {};
  },
});

const simulation = orExit(core.simulate(readFileSync(file), {}));
let seconds = Infinity;
for (let repeat = 0; repeat < repeats; repeat++) {
  orExit(simulation.reset());
  const start = performance.now();
  orExit(simulation.run());
  seconds = Math.min(seconds, (performance.now() - start) / 1000);
}
console.log(JSON.stringify({ steps: simulation.statistics().steps, seconds }));
