// The optimiser's module: its searches are the program's, bit for bit.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import createModule, { type Task, type Trial } from 'pliant-optimiser';
import { expect, onTestFinished, test } from 'vitest';
import { orThrow } from '../../web/src/engine/core';
import { beam, failingBeam, read, repositoryPath } from './support';

const module = await createModule({ wasmBinary: read('build/wasm/bin/optimiser.wasm') });

function search(scene: string, task: Task) {
  const trials: Trial[] = [];
  orThrow(module.optimise(scene, task, (trial) => trials.push(trial)));
  const best = trials.filter(({ design }) => design).at(-1);
  return { count: trials.length, start: trials[0].value, value: best?.value, design: [...(best?.design ?? [])] };
}

function natively(command: string, ...options: string[]): unknown {
  const folder = mkdtempSync(join(tmpdir(), 'pliant-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'beam.json'), beam());
  const words = [command, 'beam.json', '--json', ...options];
  return JSON.parse(
    execFileSync(repositoryPath('build/bin/pliant'), words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }),
  );
}

test('CMA-ES takes the same course as in the program', () => {
  const objective = '(mean(tip.y) + 1e-4)^2';
  const { start, value, design } = search(beam(), {
    objective,
    maximize: false,
    method: 'cmaes',
    vary: ['load', 'E'],
    evaluations: 31,
  });
  expect(
    natively('optimize', '--minimize', objective, '--vary', 'load,E', '--method=cmaes', '--evaluations=31'),
  ).toMatchObject({
    start_value: start,
    best: { value, parameters: { load: design[0], E: design[1] } },
  });
});

test('so does topology optimisation', () => {
  const task = {
    objective: 'tip.y',
    maximize: true,
    method: 'fill',
    body: 'beam',
    volume: 0.5,
    evaluations: 12,
  } as const;
  const { count, value, design } = search(beam(), task);
  expect(count).toBe(12);
  expect(natively('optimize', '--maximize=tip.y', '--fill=beam', '--evaluations=12')).toMatchObject({
    best: { value, fill: design },
  });
});

test('gradient steps reach a target, and stop there', () => {
  const { count, value } = search(beam(), {
    objective: '(tip.y + 1e-4)^2',
    maximize: false,
    method: 'gradient',
    vary: ['load'],
    evaluations: 50,
  });
  expect(count).toBeLessThan(12);
  expect(Math.sqrt(value ?? NaN)).toBeLessThan(1e-8);
});

test('mistakes come back as errors, and evolving outlives designs that fail', () => {
  const task: Task = { objective: 'tip.y', maximize: true, method: 'gradient', vary: ['load'], evaluations: 9 };
  const mistaken = module.optimise(beam(), { ...task, objective: 'top.y' }, () => undefined);
  expect(mistaken).toMatchObject({ kind: 'input' });
  expect(() => search(failingBeam, task)).toThrow('stretch');
  const values: unknown[] = [];
  const hopeless = module.optimise(failingBeam, { ...task, method: 'cmaes' }, ({ value }) => values.push(value));
  expect(() => orThrow(hopeless)).toThrow(/no design could be run.*stretch/);
  expect(values).toEqual(Array(9).fill(undefined));
});
