import type { Core } from 'pliant-wasm';
import binary from 'pliant-wasm/binary?url';
import { instantiateCore } from './core';

/** Compiling from bytes works even where a server gives .wasm the wrong type. */
export async function downloadCore(): Promise<Core> {
  const response = await fetch(binary);
  if (!response.ok) throw new Error(`The simulator could not be downloaded (status ${response.status}).`);
  return instantiateCore(await WebAssembly.compile(await response.arrayBuffer()));
}
