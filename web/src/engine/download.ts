import type { Core } from 'pliant-wasm';
import binary from 'pliant-wasm/binary?url';
import { downloadBinary } from './binary';
import { instantiateCore } from './core';

export async function downloadCore(): Promise<Core> {
  return instantiateCore(await WebAssembly.compile(await downloadBinary(binary, 'The simulator')));
}
