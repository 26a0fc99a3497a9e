import { setImmediate } from 'node:timers/promises';
import { beforeEach, expect, test, vi } from 'vitest';
import { hostEngine } from '../../web/src/engine/host';
import { Player } from '../../web/src/player/player';
import { beam, failingBeam, loadCore } from '../wasm/support';

const core = await loadCore();
const engine = hostEngine(Promise.resolve(core));
let player: Player;
let clock = 0;

/** The engine is on this thread, so one turn of the event loop serves every request. */
const settle = () => setImmediate();
const steps = () => player.run?.frame.statistics.steps;
const sag = () => Math.abs(player.run?.frame.probes[0][1] ?? NaN);

/** The beam plays at 5 steps a second. */
async function watch(seconds: number): Promise<void> {
  await settle();
  for (let frame = 0; frame < 10 * seconds; frame++) {
    player.tick((clock += 0.1));
    await settle();
  }
}

async function playToEnd(): Promise<void> {
  player.play();
  await watch(5);
}

beforeEach(async () => {
  player = new Player(engine);
  player.open(beam());
  await settle();
  return () => player.close();
});

test('it plays to the duration and stops there', async () => {
  player.play();
  await watch(2.2);
  expect(steps()).toBe(10);
  await watch(5);
  expect([steps(), player.playing, player.finished]).toEqual([20, false, true]);
  expect(player.achievedSpeed).toBeCloseTo(0.05);
});

test('pause, step and reset', async () => {
  player.play();
  await watch(1.2);
  player.pause();
  await watch(1);
  expect(steps()).toBe(5);
  player.step();
  player.step();
  await settle();
  expect(steps()).toBe(7);
  player.reset();
  await watch(1);
  expect([steps(), sag()]).toEqual([0, 0]);
});

test('playing an ended run repeats it exactly', async () => {
  await playToEnd();
  const first = player.run;
  await playToEnd();
  expect(player.run).not.toBe(first);
  expect(player.run).toEqual(first);
});

test.each([
  ['continue', 25],
  ['repeat', 4],
] as const)('at the end it can %s', async (ending, expected) => {
  player.configure({ ending });
  player.play();
  await watch(5.2);
  expect(Math.abs((steps() ?? NaN) - expected)).toBeLessThanOrEqual(1);
  expect(player.playing).toBe(true);
});

test('a live parameter acts on the run, and survives a reset', async () => {
  player.play();
  await watch(2.2);
  const before = sag();
  player.setParameter('load', 3);
  await settle();
  expect(steps()).toBe(10);
  await watch(3);
  expect(sag() / before).toBeCloseTo(3, 1);
  player.reset();
  await playToEnd();
  expect(sag() / before).toBeCloseTo(3, 1);
});

test('another parameter restarts it', async () => {
  await playToEnd();
  const before = sag();
  player.setParameter('E', 2e6);
  await settle();
  expect([steps(), player.playing]).toEqual([0, true]);
  await watch(5);
  expect(sag() / before).toBeCloseTo(0.5, 1);
});

test('a fast slider builds only its first and last values', async () => {
  const calls = vi.spyOn(engine, 'call');
  for (let i = 1; i <= 50; i++) player.setParameter('E', i * 1e5);
  await settle();
  expect(calls).toHaveBeenCalledTimes(2);
  expect(player.run?.layout.parameters[1].value).toBe(5e6);
  calls.mockRestore();
});

test('a refused value keeps the picture, and a good one recovers', async () => {
  player.setParameter('E', -1);
  player.configure({ field: 'strain' });
  await settle();
  expect(player.problem).toMatchObject({ kind: 'input', path: 'materials.rubber.E' });
  expect(steps()).toBe(0);
  player.restoreParameters();
  await watch(5);
  expect([player.problem, steps()]).toEqual([undefined, 20]);
});

test('a step that fails leaves the last good frame', async () => {
  player.open(failingBeam);
  await playToEnd();
  expect(player.problem?.message).toContain('stretch');
  expect([steps(), player.playing]).toEqual([5, false]);
});

test('another field is fetched without a step', async () => {
  player.configure({ field: 'signed_strain' });
  await settle();
  expect([player.run?.frame.field, steps()]).toEqual(['signed_strain', 0]);
});

test("a scene's own field is the first shown", async () => {
  player.open(beam({ view: { field: 'strain' } }));
  await settle();
  expect(player.run?.frame.field).toBe('strain');
  player.configure({ field: 'stress' });
  player.reset();
  await settle();
  expect(player.run?.frame.field).toBe('stress');
});

test('a scene can ask for no field', async () => {
  player.open(beam({ view: { field: 'none' } }));
  await settle();
  expect(player.run?.frame).toMatchObject({ field: undefined });
});

test('the last scene opened wins, even over an error', async () => {
  player.open('not a scene');
  player.open(beam({ title: 'last' }));
  await settle();
  expect([player.problem, player.run?.layout.title]).toEqual([undefined, 'last']);
});

test('players share an engine, and closing one frees its memory', async () => {
  const before = core.allocatedBytes();
  const other = new Player(engine);
  other.open(beam());
  other.step();
  await settle();
  expect([other.run?.frame.statistics.steps, steps()]).toEqual([1, 0]);
  await other.close();
  expect(core.allocatedBytes()).toBe(before);
});
