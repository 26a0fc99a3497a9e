// Runs the commands and the scenes that the manual shows.

import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { beam, read, repositoryPath } from '../wasm/support';
import { TestServer } from '../web/server';
import { blocksOf, codeIn, PAGES } from './pages';

const TUTORIAL = 'docs/tutorial.md';
/** The pages on Python make their files in Python. */
const REFERENCE = PAGES.filter((page) => page !== TUTORIAL && !/python|diff2dfem/.test(page));

/** A reader's home, with the files that the manual supposes. */
function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'pliant-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const save = (name: string, text: string | Buffer) => writeFileSync(join(home, name), text);
  cpSync(repositoryPath('tests/docs/samples'), home, { recursive: true });
  save('my.json', read('examples/pneunet_coarse.json'));
  for (const name of ['a.json', 'b.json']) save(name, read('examples/tendon_beam.json'));
  save('designs.csv', codeIn('docs/command-line.md', 'csv')[0]);
  const env = { PATH: process.env.PATH, HOME: home, PROGRAM: repositoryPath('build/bin/pliant') };
  return {
    home,
    save,
    /** Returns what it prints, and throws if a command fails. */
    shell: async (script: string, variables = {}) => {
      const words = ['-c', `source "$0"\n${script}`, repositoryPath('tests/docs/shell.sh')];
      return (await promisify(execFile)('bash', words, { cwd: home, env: { ...env, ...variables } })).stdout;
    },
  };
}

/** Those that need a GPU, or would listen beyond this machine, are left out. */
function commandsOf(page: string): string[] {
  return codeIn(page, 'sh')
    .filter((code) => !code.includes('curl -'))
    .flatMap((code) => code.replaceAll('build/bin/', '').split('\n'))
    .filter((line) => line.startsWith('pliant ') && !/--backend cuda|--host /.test(line));
}

test.each(REFERENCE.filter((page) => commandsOf(page).length > 0))('the commands of %s run', async (page) => {
  const script = [...commandsOf(page), 'echo done'].join('\n');
  expect(await newHome().shell(script, { SHORT: 'yes' })).toMatch(/done\n$/);
});

const parse = (snippet: string) => JSON.parse(snippet.startsWith('{') ? snippet : `{${snippet}}`) as object;

/** A scene with the snippet in its place. */
function sceneAround(snippet: object): string {
  if ('pliant' in snippet) return JSON.stringify(snippet);
  if ('keyframes' in snippet) return beam({ parameters: { E: 1e6, load: 1, P: 1 }, signals: { snippet } });
  if (['pixels', 'mesh', 'shape'].some((key) => key in snippet))
    return JSON.stringify({ pliant: 2, bodies: [{ name: 'body', ...snippet }] });
  return beam({ parameters: { E: 1e6, load: 1, goal: 0 }, ...snippet });
}

const snippets = REFERENCE.filter((page) => page !== 'docs/server.md').flatMap((page) =>
  codeIn(page, 'json').map((code) => [page, code]),
);

test.each(snippets)('a scene of %s is sound (%#)', async (_, code) => {
  const { save, shell } = newHome();
  save('scene.json', sceneAround(parse(code)));
  expect(await shell('pliant check scene.json')).toContain('Ready to run');
});

/** The same words, and numbers within a hundredth, or within 0.01 if they are percentages. */
function reads(line: string, shown: string): boolean {
  const NUMBER = /-?\d[\d.]*(?:e-?\d+)?(?: %)?/g;
  const words = (text: string) => text.replace(NUMBER, '#').replace(/\s+/g, ' ').trim();
  const numbers = line.match(NUMBER) ?? [];
  const isNear = (number: string, index: number) =>
    Math.abs(parseFloat(numbers[index]) - parseFloat(number)) <=
    0.01 * Math.max(Math.abs(parseFloat(number)), number.endsWith('%') ? 1 : 0);
  return words(line) === words(shown) && (shown.match(NUMBER) ?? []).every(isNear);
}

test('the tutorial prints what it says', async () => {
  const { save, shell } = newHome();
  let scene = {};
  let printed = '';
  for (const { language, code } of blocksOf(TUTORIAL)) {
    if (language === 'json') {
      scene = { ...scene, ...parse(code) };
      save('finger.json', JSON.stringify(scene));
    } else if (language === 'sh') {
      printed = await shell(code);
    } else {
      const isPrinted = (shown: string) => printed.split('\n').some((line) => reads(line, shown));
      const missing = code.split('\n').filter((shown) => !isPrinted(shown));
      expect(missing, printed).toEqual([]);
    }
  }
});

test("the server's script gets its results, and a mistake gets the error that is shown", async () => {
  const server = await TestServer.start();
  const { home, shell } = newHome();
  const [script] = codeIn('docs/server.md', 'sh').filter((code) => code.includes('curl -'));
  await shell(script.replace('http://127.0.0.1:8470/', server.address));
  expect(readFileSync(join(home, 'results.csv'), 'utf8').match(/,ok\b/g)).toHaveLength(64);

  const body = JSON.stringify({ scene: { pliant: 2, bodies: [{ name: 'a' }] } });
  const refusal = await server.ask('jobs', { method: 'POST', body });
  expect(await refusal.json()).toEqual(parse(codeIn('docs/server.md', 'json')[0]));
});

test("an installed copy finds its page, and the library's first program builds against it", async () => {
  const { home, save, shell } = newHome();
  for (const name of ['build', 'examples']) symlinkSync(repositoryPath(name), join(home, name));
  const [install] = codeIn('docs/installing.md', 'sh').filter((code) => code.startsWith('cmake --install'));
  await shell(install);
  await shell('~/.local/bin/pliant export my.json -o demo.html');
  expect(readFileSync(join(home, 'demo.html'), 'utf8')).toContain('<pliant-scene autoplay');

  // The last of the libraries links the others.
  save('CMakeLists.txt', codeIn('docs/installing.md', 'cmake')[0].replace('pliant::pliant', 'pliant::optimize'));
  save('main.cpp', codeIn('docs/library.md', 'cpp')[0]);
  await shell('cmake -S . -B mine -G Ninja -DCMAKE_PREFIX_PATH="$HOME/.local" && cmake --build mine');
  const scene = read('examples/tendon_beam.json').toString();
  // A state holds for a whole step, as a command does.
  const stairs = '"states": {"pull": {"next": "100 * (t - 1 ms)"}}, "bodies"';
  save('same.json', scene.replace('"bodies": [', `${stairs}: [`).replace(/"tension": "[^"]*"/, '"tension": "pull"'));
  const tip = parseFloat(await shell('pliant run same.json --duration 0.5 --json | jq .probes.tip[1]'));
  expect(parseFloat(await shell('mine/my_program'))).toBeCloseTo(tip, 7);
});
