// The core is inlined in the script, so there is no second file for a server, a sandbox or a bundler to get wrong.

import packed from 'pliant-wasm/packed';
import { compilePacked } from '../engine/unpack';

function compile(): Promise<WebAssembly.Module> {
  const letters = atob(packed);
  return compilePacked(new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index)));
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles it at the first call. */
export function compiledCore(): Promise<WebAssembly.Module> {
  return (compiled ??= compile());
}
