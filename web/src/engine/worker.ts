import binary from 'pliant-wasm/binary?url';
import { instantiateCore } from './core';
import { hostEngine } from './host';
import { problemOf } from './problem';
import type { Call, Reply } from './protocol';

// Compiling from bytes works even where a server gives .wasm the wrong type.
async function loadCore() {
  const response = await fetch(binary);
  if (!response.ok) throw new Error(`The simulator could not be downloaded (status ${response.status}).`);
  return instantiateCore(await WebAssembly.compile(await response.arrayBuffer()));
}

const engine = hostEngine(loadCore());

addEventListener('message', ({ data: { ticket, method, request } }: MessageEvent<Call>) => {
  engine.call(method, request).then(
    (result) => postMessage({ ticket, result } satisfies Reply),
    (error: unknown) => postMessage({ ticket, problem: problemOf(error) } satisfies Reply),
  );
});
