import type { Core } from 'pliant-wasm';
import binary from 'pliant-wasm/binary?url';
import { downloadBinary } from './binary';
import { instantiateCore } from './core';
import { compilePacked } from './unpack';

export async function downloadCore(): Promise<Core> {
  return instantiateCore(await compilePacked(await downloadBinary(binary, 'The simulator')));
}
