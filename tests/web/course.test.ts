// Every number that a lesson states, against the simulation and the formulas. embed.test.ts opens the lessons.

import { readdirSync } from 'node:fs';
import type { RunResult } from 'pliant-web/engine';
import { expect, test } from 'vitest';
import { descend, type Trial } from '../../web/src/course/descent';
import {
  BLOCK_WEIGHT,
  type Comparison,
  COMPARISONS,
  EULER_LOAD,
  type Parameters,
  SAG_WEIGHTS,
  sharesOf,
} from '../../web/src/course/theory';
import { orThrow } from '../../web/src/engine/core';
import { resultOf } from '../../web/src/engine/result';
import { namedUnit } from '../../web/src/math/units';
import { loadCore, read, repositoryPath } from '../wasm/support';

const core = await loadCore();
const results = new Map<string, RunResult & { parameters: Parameters }>();

function run(file: string, values: Parameters, changes: object = {}) {
  const key = JSON.stringify([file, values, changes]);
  const known = results.get(key);
  if (known) return known;
  const scene = { ...(JSON.parse(read(file).toString()) as object), ...changes };
  const simulation = orThrow(core.simulate(JSON.stringify(scene), values));
  const layout = orThrow(simulation.layout());
  orThrow(simulation.run());
  const parameters = Object.fromEntries(layout.parameters.map(({ name, value }) => [name, value]));
  const result = { ...resultOf({ simulation, layout }, 0), parameters };
  simulation.delete();
  expect(result.unconverged_steps).toBe(0);
  results.set(key, result);
  return result;
}

type Name = keyof typeof COMPARISONS;
const lessonRun = (name: Name, values: Parameters) => run(`web/course/scenes/${name}.json`, values);
const simulated = (name: Name, values: Parameters = {}) =>
  COMPARISONS[name][0].simulated(lessonRun(name, values).probes);
const probe = (name: Name, values: Parameters, key: string, axis: number) =>
  [lessonRun(name, values).probes[key]].flat()[axis];
const plainSag = (n: number) => -probe('cantilever', { n }, 'plain_tip', 1);
const curl = (limiter: number) => -(run('web/course/scenes/slots.json', { limiter }).probes.curl as number);

function formula(name: Name, values: Parameters = {}, row = 0): number {
  const { parameters, steps, probes } = lessonRun(name, values);
  return (COMPARISONS[name][row] as Comparison).formula(parameters, { step: steps, probes });
}

let search: Promise<Trial> | undefined;

async function lastTrial(): Promise<Trial> {
  const trials = [];
  const sag = (design: Parameters) => Promise.resolve(simulated('budget', design));
  for await (const trial of descend(lessonRun('budget', {}).parameters, sag)) trials.push(trial);
  return trials[trials.length - 1];
}

const found = () => (search ??= lastTrial());
const foundShare = (part: number) => async () => 100 * sharesOf((await found()).design)[part];
const bestShare = (part: number) => () =>
  (100 * Math.sqrt(SAG_WEIGHTS[part])) / SAG_WEIGHTS.reduce((sum, weight) => sum + Math.sqrt(weight), 0);

/** By the `data-fact` that marks it. In SI, unless the lesson gives no unit. */
const FACTS: Record<string, () => number | Promise<number>> = {
  'bar.light': () => simulated('bar'),
  'bar.light.hooke': () => formula('bar'),
  'bar.thick': () => simulated('bar', { h: 0.01 }),
  'bar.heavy': () => simulated('bar', { F: 500 }),
  'bar.ratio': () => simulated('bar', { F: 500 }) / simulated('bar'),
  'bar.heavy.hooke': () => formula('bar', { F: 500 }),
  'bar.heavy.rubber': () => formula('bar', { F: 500 }, 1),

  'ladder.4': () => simulated('ladder', { k: 4 }),
  'ladder.10': () => simulated('ladder', { k: 10 }),
  'ladder.10.formula': () => formula('ladder', { k: 10 }),
  'slots.4': () => curl(4),
  'slots.1': () => curl(1),
  'slots.gain': () => curl(4) / simulated('ladder', { k: 4 }),

  'tendon.near': () => simulated('tendon'),
  'tendon.far': () => simulated('tendon', { d: 0.001 }),
  'tendon.far.formula': () => formula('tendon', { d: 0.001 }),
  'tendon.euler': () => EULER_LOAD,
  'tendon.middle': () => simulated('tendon', { T: 200, d: 0 }),

  'grasp.weight': () => BLOCK_WEIGHT,
  'grasp.normal': () => probe('grasp', {}, 'normal', 0),
  'grasp.friction': () => simulated('grasp'),
  'grasp.friction.hard': () => simulated('grasp', { squeeze: 0.001 }),
  'grasp.limit': () => BLOCK_WEIGHT / (2 * probe('grasp', {}, 'normal', 0)),
  'grasp.lift': () => probe('grasp', { mu: 0.25 }, 'lift', 1),
  'grasp.sliding': () => simulated('grasp', { mu: 0.15 }),
  'grasp.sliding.formula': () => formula('grasp', { mu: 0.15 }),

  'crawler.together': () => simulated('crawler'),
  'crawler.wave': () => simulated('crawler', { lag: 1 }),
  'crawler.wave.formula': () => formula('crawler', { lag: 1 }),
  'crawler.back': () => simulated('crawler', { lag: -1 }),
  'crawler.rough': () => simulated('crawler', { lag: 1, mu: 0.8 }),
  'crawler.ice': () => simulated('crawler', { lag: 1, mu: 0 }),

  'spring.10': () => simulated('spring'),
  'spring.10.formula': () => formula('spring', {}, 1),
  'spring.1': () => simulated('spring', { step: 0.001 }),
  'spring.half': () => simulated('spring', { step: 0.0005 }),
  'spring.auto': () =>
    COMPARISONS.spring[0].simulated(run('web/course/scenes/spring.json', {}, { integrator: 'auto' }).probes),
  'cantilever.formula': () => formula('cantilever'),
  'cantilever.usual': () => simulated('cantilever'),
  'cantilever.1': () => plainSag(1),
  'cantilever.2': () => 1000 * plainSag(2),
  'cantilever.4': () => 1000 * plainSag(4),
  'cantilever.8': () => 1000 * plainSag(8),
  'cantilever.16': () => plainSag(16),

  'budget.equal': () => simulated('budget'),
  'budget.greedy': () => simulated('budget', { a: 0.9 }),
  'budget.found': async () => (await found()).cost,
  'budget.gain': async () => 1 - (await found()).cost / simulated('budget'),
  'budget.found.root': foundShare(0),
  'budget.found.middle': foundShare(1),
  'budget.found.end': foundShare(2),
  'budget.best.root': bestShare(0),
  'budget.best.middle': bestShare(1),
  'budget.best.end': bestShare(2),
};

const stated = readdirSync(repositoryPath('web/course'))
  .filter((name) => name.endsWith('.html'))
  .flatMap((name) => [
    ...read(`web/course/${name}`)
      .toString()
      .matchAll(/data-fact="([^"]+)"\s*>\s*([−\d.]+)\s*([^<]*)</g),
  ])
  .map(([, fact, digits, unit]) => ({ fact, digits: digits.replace('−', '-'), unit: unit.trim() }));

test('the lessons state just the facts that are checked here', () => {
  expect(stated.map(({ fact }) => fact).sort()).toEqual(Object.keys(FACTS).sort());
});

test.each(stated)('$fact is $digits $unit, to its last digit', async ({ fact, digits, unit }) => {
  const decimals = digits.split('.').at(1)?.length ?? 0;
  expect((await FACTS[fact]()) / namedUnit(unit).size).toBeCloseTo(Number(digits), decimals);
});

test('what the lessons say in words holds too', () => {
  expect(simulated('bar', { E: 1e6 }) / simulated('bar')).toBeCloseTo(0.5, 1);
  expect(simulated('ladder')).toBeCloseTo(0, 9);
  expect(formula('ladder', { k: 10, P: 30e3 }) / simulated('ladder', { k: 10, P: 30e3 })).toBeLessThan(0.8);
  expect(probe('grasp', { squeeze: 0.001 }, 'normal', 0) / probe('grasp', {}, 'normal', 0)).toBeGreaterThan(2);
  for (const mu of [0.1, 0.2, 0.25, 1]) expect(simulated('grasp', { mu }) / formula('grasp', { mu })).toBeCloseTo(1, 3);
  expect(probe('grasp', { mu: 0.15 }, 'lift', 1)).toBeLessThan(1e-4);
  expect(simulated('crawler', { lag: 0.5 }) / formula('crawler', { lag: 0.5 })).toBeGreaterThan(0.85);
  for (const n of [1, 2, 4, 8, 16])
    expect(Math.abs(simulated('cantilever', { n }) / formula('cantilever') - 1)).toBeLessThan(0.02);
  expect(simulated('budget') / formula('budget')).toBeCloseTo(0.95, 1);
});

test('a beam that a tendon squeezes along its middle comes back from a push', () => {
  const simulation = orThrow(core.simulate(read('web/course/scenes/tendon.json'), { T: 200, d: 0 }));
  const bendAfter = (steps: number) => {
    for (let step = 0; step < steps; step++) orThrow(simulation.step());
    return Math.abs(orThrow(simulation.probe('bend'))[0]);
  };
  orThrow(simulation.run());
  orThrow(simulation.grab('beam', orThrow(simulation.positions('beam')).length / 2 - 1, 0.037, 0.012));
  const pushed = bendAfter(10);
  simulation.releaseGrab();
  expect(pushed).toBeGreaterThan(0.1);
  expect(bendAfter(40)).toBeLessThan(pushed / 100);
  simulation.delete();
});
