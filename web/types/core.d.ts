// The build puts the bindings' own declarations in this file's place.
export type { Failure, Field, Layout } from '../../wasm/pliant.js';
