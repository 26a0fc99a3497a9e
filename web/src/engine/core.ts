import createCore, { type Core, type Outcome } from 'pliant-wasm';

/** Starts the core from a compiled module, which any number of workers can share. */
export function instantiateCore(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    createCore({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports)
          .then((instance) => receive(instance, module))
          .catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

export function orThrow<Value>(outcome: Outcome<Value>): Value {
  if (outcome instanceof Error) throw outcome;
  return outcome;
}
