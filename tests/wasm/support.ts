import { execFile, execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import createReaders, { type Readers } from 'pliant-files';
import type { Core } from 'pliant-wasm';
import { instantiateCore, orThrow } from '../../web/src/engine/core';

export function repositoryPath(path: string): string {
  return resolve(fileURLToPath(new URL('../..', import.meta.url)), path);
}

export async function loadCore(): Promise<Core> {
  return instantiateCore(await WebAssembly.compile(readFileSync(repositoryPath('build/wasm/bin/pliant.wasm'))));
}

export function loadReaders(): Promise<Readers> {
  return createReaders({ wasmBinary: new Uint8Array(read('build/wasm/bin/files.wasm')).buffer });
}

/** Paths from the top of the repository. */
export const exampleFiles = readdirSync(repositoryPath('examples'))
  .filter((name) => name.endsWith('.json'))
  .map((name) => `examples/${name}`);

/** Those in its folders too. */
export function scenesIn(folder: string): string[] {
  return readdirSync(repositoryPath(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json'))
    .map((name) => `${folder}/${name}`);
}

export const EVERY_KIND = 'tests/web/every_kind.json';

export function read(path: string): Buffer {
  return readFileSync(repositoryPath(path));
}

/** What the program prints with --json. It runs beside the test, which can meanwhile do the same in WebAssembly. */
export async function askProgram<Answer>(...words: string[]): Promise<Answer> {
  const { stdout } = await promisify(execFile)(repositoryPath('build/bin/pliant'), [...words, '--json']);
  return JSON.parse(stdout) as Answer;
}

export function runNatively(path: string, ...options: string[]) {
  const command = ['run', repositoryPath(path), '--json', ...options];
  const output = execFileSync(repositoryPath('build/bin/pliant'), command, { encoding: 'utf8', stdio: 'pipe' });
  return JSON.parse(output) as {
    steps: number;
    iterations: number;
    state_hash: string;
    probes: Record<string, number | number[]>;
  };
}

/** A small cantilever of 20 steps. `load` is live, and `E` is not. */
export function beam(changes: object = {}): string {
  return JSON.stringify({
    pliant: 2,
    dt: 0.01,
    duration: 0.2,
    damping: 2000,
    parameters: {
      load: { value: 1, min: 0, max: 5, unit: 'N/m' },
      E: { value: '1 MPa', min: '0.1 MPa', max: '4 MPa', unit: 'MPa' },
    },
    materials: { rubber: { E: 'E' } },
    bodies: [{ name: 'beam', material: 'rubber', pixels: { grid: [16, 8], size: [0.016, 0.008], center: [0.008, 0] } }],
    actuators: [
      { name: 'clamp', type: 'hold', body: 'beam', nodes: { side: 'left' } },
      { name: 'weight', type: 'force', body: 'beam', nodes: { side: 'right' }, force: [0, '-load'] },
    ],
    probes: [{ name: 'tip', type: 'displacement', body: 'beam', nodes: { side: 'right' } }],
    ...changes,
  });
}

/** The beam's stretch leaves its range in the sixth step. */
export const failingBeam = beam({
  actuators: [{ name: 'muscle', type: 'active', body: 'beam', stretch: '1 - 2 * ramp(t, 0.055, 0.055)' }],
});

/** The `state_hash` of a whole run in WebAssembly. */
export function hashOf(core: Core, scene: string): string {
  const simulation = orThrow(core.simulate(scene, {}));
  try {
    orThrow(simulation.run());
    return simulation.stateHash();
  } finally {
    simulation.delete();
  }
}
