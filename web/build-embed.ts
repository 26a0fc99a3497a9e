// Adds dist/embed and dist/course to the playground's build. Each script there is whole, and imports nothing.

import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin, type Rollup } from 'vite';
import { plotsInEnglish } from './build-locale';

const at = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const read = (path: string) => readFileSync(at(path), 'utf8');

/** `core` is the path of pliant.mjs and pliant.wasm, less the ending. */
function packedCore(core: string): Plugin {
  const packed = 'pliant-wasm/packed';
  const ids: Partial<Record<string, string>> = { 'pliant-wasm': `${core}.mjs`, [packed]: `\0${packed}` };
  return {
    name: 'packed-core',
    enforce: 'pre',
    resolveId: (source) => ids[source],
    load: (id) => (id === ids[packed] ? `export default '${readFileSync(`${core}-xz.wasm`, 'base64')}';` : undefined),
    // Emscripten works out the address of pliant.wasm. It never uses it, but a bundler would go and get the file.
    transform: (code, id) => (id === `${core}.mjs` ? code.replaceAll('import.meta.url', '"file:///"') : undefined),
  };
}

/** In ASCII, since a page may read a script in its own encoding, and with nothing that would end a <script>. */
function portable(code: string): string {
  const escape = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/[\u0080-\uffff]|<(?=!--|\/?script)/gi, escape);
}

interface Sources {
  core: string;
  define: Record<string, string>;
}

async function bundle(entry: string, format: 'es' | 'iife', { core, define }: Sources): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    root: at('.'),
    logLevel: 'warn',
    define,
    plugins: [packedCore(core), plotsInEnglish()],
    worker: { format: 'iife', plugins: () => [packedCore(core)] },
    build: { target: 'es2022', write: false, lib: { entry: at(entry), formats: [format], name: 'pliant' } },
  })) as Rollup.RollupOutput[];
  return portable(output[0].code);
}

/** Ours, and those of the packages that the scripts hold parts of. */
function licences(packages: string[]): string {
  // That package has no file of its licence.
  const others = packages
    .filter((name) => name !== 'xz-decompress')
    .map((name) => {
      const file = readdirSync(at(`node_modules/${name}`)).find((entry) => /^licen[cs]e/i.test(entry));
      if (!file) throw new Error(`The package ${name} has no licence to pass on.`);
      return `The scripts hold parts of ${name}:\n\n${read(`node_modules/${name}/${file}`)}`;
    });
  const core =
    'The simulator holds parts of Eigen (Mozilla Public License 2.0), of nlohmann-json, RapidJSON and fast_float (MIT),\n' +
    'and of utfcpp (Boost Software License 1.0). It is unpacked by xz-decompress (MIT, © Tim Perry and Steve Sanderson),\n' +
    'which holds XZ Embedded (public domain) and walloc (MIT, © 2020 Igalia, S.L.).';
  return [read('../LICENSE'), core, ...others].join('\n\n');
}

function packagesOf(modules: Iterable<string>): string[] {
  const names = [...modules].flatMap((id) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? []);
  return [...new Set(names)].sort();
}

/** By their paths in dist. */
async function embedFiles(sources: Sources): Promise<Map<string, string>> {
  // With no import or export, it loads as a module or as a classic script, which needs no CORS header. It does
  // nothing a second time, or on a server that renders the page.
  const guard = "if (typeof customElements === 'object' && !customElements.get('pliant-scene'))";
  const element = `${guard} {\n${await bundle('src/embed/element.ts', 'iife', sources)}}\n`;
  const types = readdirSync(at('types')).map((name) => [`embed/${name}`, read(`types/${name}`)] as const);
  const course = readdirSync(at('course'), { recursive: true, encoding: 'utf8' }).filter(extname);
  return new Map([
    ['embed/pliant-scene.js', element],
    ['embed/pliant-engine.js', await bundle('src/embed/engine.ts', 'es', sources)],
    ['embed/frame.html', read('src/embed/frame.html')],
    ['embed/standalone.html', read('src/embed/standalone.html').replace('/* pliant-scene.js */', () => element)],
    ['embed/LICENSE.txt', licences(['lit', 'uplot', 'lucide', 'jsonc-parser', 'three'])],
    ...types,
    ['embed/core.d.ts', read('../wasm/pliant.d.ts')],
    ['course/course.js', await bundle('src/course/main.ts', 'iife', sources)],
    ...course.map((name) => [`course/${name}`, read(`course/${name}`)] as const),
  ]);
}

const TYPES: Partial<Record<string, string>> = { '.js': 'text/javascript', '.html': 'text/html', '.css': 'text/css' };

export function embedding(sources: Sources): Plugin {
  return {
    name: 'embedding',
    async generateBundle() {
      for (const [fileName, source] of await embedFiles(sources)) this.emitFile({ type: 'asset', fileName, source });
      this.emitFile({ type: 'asset', fileName: 'LICENSE.txt', source: licences(packagesOf(this.getModuleIds())) });
    },
    configureServer({ middlewares, watcher }) {
      let files: Promise<Map<string, string>> | undefined;
      watcher.on('all', () => (files = undefined));
      middlewares.use(({ url = '' }, response, next) => {
        const path = url.slice(1).replace(/\?.*/, '').replace(/\/$/, '/index.html');
        if (!/^(embed|course)\//.test(path)) {
          next();
          return;
        }
        (files ??= embedFiles(sources)).then((built) => {
          const headers = { 'content-type': TYPES[extname(path)] ?? 'text/plain' };
          response.writeHead(built.has(path) ? 200 : 404, headers).end(built.get(path));
        }, next);
      });
    },
  };
}
