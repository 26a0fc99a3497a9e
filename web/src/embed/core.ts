// The core is inlined in the script, so there is no second file for a server, a sandbox or a bundler to get wrong.

import packed from 'pliant-wasm/packed';

async function compile(): Promise<WebAssembly.Module> {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles it at the first call. */
export function compiledCore(): Promise<WebAssembly.Module> {
  return (compiled ??= compile());
}
