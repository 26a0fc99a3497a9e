import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type createCore from 'pliant-wasm';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { embedding } from './build-embed';
import { plotsInEnglish } from './build-locale';

const at = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const core = at('../build/wasm/bin/pliant');
const optimiser = at('../build/wasm/bin/optimiser');
const files = at('../build/wasm/bin/files');
for (const module of [`${core}-xz`, optimiser, files]) {
  if (!existsSync(`${module}.wasm`)) throw new Error(`${module}.wasm is missing. Make it with ./run build.`);
}

const glue = (await import(pathToFileURL(`${core}.mjs`).href)) as { default: typeof createCore };
const started = await glue.default({
  instantiateWasm: (imports, receive) =>
    WebAssembly.instantiate(readFileSync(`${core}.wasm`), imports).then((made) => receive(made.instance, made.module)),
});
const define = { CORE_LOOK: JSON.stringify(started.look()) };

/** The page brings its own shaders, so it need not download those of Three.js's materials. */
const withoutShaders: Plugin = {
  name: 'without-shaders',
  load: (id) =>
    /\/three\/src\/.*\.glsl\.js$/.test(id) ? 'export const vertex = "", fragment = ""; export default "";' : undefined,
};

export default defineConfig(({ mode }) => ({
  base: './',
  define,
  plugins: [embedding({ core, define }), plotsInEnglish(), withoutShaders],
  resolve: {
    alias: [
      { find: /^three$/, replacement: 'three/src/Three.js' },
      { find: /^pliant-wasm$/, replacement: `${core}.mjs` },
      { find: 'pliant-wasm/binary?url', replacement: `${core}-xz.wasm?url` },
      { find: /^pliant-optimiser$/, replacement: `${optimiser}.mjs` },
      { find: 'pliant-optimiser/binary?url', replacement: `${optimiser}.wasm?url` },
      { find: /^pliant-files$/, replacement: `${files}.mjs` },
      { find: 'pliant-files/binary?url', replacement: `${files}.wasm?url` },
    ],
  },
  server: { host: '127.0.0.1', fs: { allow: ['.', '../docs', '../examples', '../tests', '../build/wasm/bin'] } },
  preview: { host: '127.0.0.1' },
  worker: { format: 'es' },
  build: {
    target: 'es2022',
    assetsInlineLimit: 0,
    // Three.js alone is near Vite's default of 500 kB, before compression.
    chunkSizeWarningLimit: 700,
  },
  test: {
    dir: at('../tests'),
    include: [mode === 'bench' ? 'benchmark/*.bench.ts' : '**/*.test.ts'],
    // The tests lie outside this folder, and would not find its packages.
    alias: {
      ajv: at('node_modules/ajv/lib/ajv.js'),
      'playwright-core': at('node_modules/playwright-core/index.mjs'),
      vite: at('node_modules/vite/dist/node/index.js'),
    },
    // The browser and the solver each want a whole core.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));
