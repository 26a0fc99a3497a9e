import { setImmediate } from 'node:timers/promises';
import { beforeEach, expect, test, vi } from 'vitest';
import { orThrow } from '../../web/src/engine/core';
import { hostEngine } from '../../web/src/engine/host';
import { lostWorker } from '../../web/src/engine/problem';
import type { Engine } from '../../web/src/engine/protocol';
import { Player } from '../../web/src/player/player';
import { probeCsv } from '../../web/src/plots/csv';
import { chartsOf } from '../../web/src/plots/curves';
import { beam, failingBeam, loadCore, loadReaders } from '../wasm/support';

const core = await loadCore();
const engine = hostEngine(Promise.resolve(core));
let player: Player;
let clock = 0;

/** The engine is on this thread, so one turn of the event loop serves every request. */
const settle = () => setImmediate();
const steps = () => player.run?.frame.statistics.steps;
const sag = () => Math.abs(player.run?.frame.probes[0][1] ?? NaN);

/** The beam takes its first step at once, and then 5 a second. */
async function watch(seconds: number): Promise<void> {
  await settle();
  for (let frame = 0; frame < 10 * seconds; frame++) {
    player.tick((clock += 0.1));
    await settle();
  }
}

/** Of the scene when nothing reads it or acts on it before its end. */
function plainHash(scene: string, values = {}): string {
  const simulation = orThrow(core.simulate(scene, values));
  orThrow(simulation.run());
  const hash = simulation.stateHash();
  simulation.delete();
  return hash;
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
  expect(steps()).toBe(11);
  await watch(5);
  expect([steps(), player.playing, player.finished]).toEqual([20, false, true]);
  expect(player.achievedSpeed).toBeCloseTo(0.05);
});

test('pause, step and reset', async () => {
  player.play();
  await watch(1.2);
  player.pause();
  await watch(1);
  expect(steps()).toBe(6);
  player.step();
  player.step();
  await settle();
  expect(steps()).toBe(8);
  player.reset();
  await watch(1);
  expect([steps(), sag()]).toEqual([0, 0]);
});

test('playing an ended run repeats it exactly', async () => {
  await playToEnd();
  const first = player.run;
  await playToEnd();
  expect(player.run?.frame).not.toBe(first?.frame);
  expect(player.run).toEqual(first);
});

test.each([
  ['continue', 26],
  ['repeat', 7],
] as const)('at the end it can %s', async (ending, expected) => {
  player.configure({ ending });
  player.play();
  await watch(5.2);
  expect(Math.abs((steps() ?? NaN) - expected)).toBeLessThanOrEqual(1);
  expect(player.playing).toBe(true);
});

test('a repeat can linger on the last frame', async () => {
  player.configure({ ending: 'repeat', linger: 1 });
  player.play();
  await watch(4.5);
  expect([steps(), player.playing]).toEqual([20, true]);
  await watch(1);
  expect(steps()).toBeLessThan(7);
});

test('a live parameter acts on the run, and survives a reset', async () => {
  player.play();
  await watch(2.2);
  const before = sag();
  player.setParameter('load', 3);
  await settle();
  expect(steps()).toBe(11);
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
  expect([steps(), player.playing]).toEqual([1, true]);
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

test('a refused value keeps the sliders, and a good one recovers', async () => {
  player.setParameter('E', -1);
  await settle();
  expect(player.problem).toMatchObject({ kind: 'input', path: 'materials.rubber.E' });
  expect(player.run?.layout.parameters.map(({ name }) => name)).toEqual(['load', 'E']);
  player.setParameter('E', 1e6);
  await watch(5);
  expect([player.problem, steps()]).toEqual([undefined, 20]);
});

test('a step that fails leaves the last good frame', async () => {
  player.open(failingBeam);
  await playToEnd();
  expect(player.problem?.message).toContain('stretch');
  expect([steps(), player.playing]).toEqual([5, false]);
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

test('scrubbing shows what was computed, and playing on from there changes no bit', async () => {
  player.play();
  await watch(1.1);
  const early = player.run?.frame;
  await watch(1);
  player.seek(early?.statistics.steps ?? NaN);
  expect([player.run?.frame, player.playing, player.reviewing]).toEqual([early, false, true]);
  const step = steps() ?? NaN;
  player.stepBack();
  expect(steps()).toBe(step - 1);
  player.step();
  expect(steps()).toBe(step);
  player.seek(1000);
  expect([steps(), player.reviewing]).toEqual([player.recording?.latest.step, false]);

  player.seek(2);
  await playToEnd();
  expect(player.recording?.hashes).toEqual([plainHash(beam())]);
});

test('a replay takes as long as the motion did, and asks nothing of the engine', async () => {
  await playToEnd();
  const calls = vi.spyOn(engine, 'call');
  player.replay();
  const shown = [0, 0.0501, 0.1001, 0.25].map((time) => (player.tick(clock + time), steps()));
  expect([shown, player.playing, calls.mock.calls]).toEqual([[0, 5, 10, 20], false, []]);
  calls.mockRestore();
});

test('an edit takes its first step without waiting for the clock', async () => {
  await playToEnd();
  player.edit(beam({ title: 'edited' }));
  await settle();
  expect([player.run?.layout.title, steps(), player.playing]).toEqual(['edited', 1, true]);
});

test('the last whole run stays as a ghost, through short runs and resets, until another design opens', async () => {
  await playToEnd();
  const first = player.recording?.histories[0];
  for (const modulus of [2e6, 3e6]) {
    player.setParameter('E', modulus);
    await watch(0.5);
  }
  await playToEnd();
  player.reset();
  await playToEnd();
  expect(player.ghost).toBe(first);
  const [ghost, , now] = chartsOf(player, { y: 'tip', x: 't' })[0].curves.slice(1);
  expect([ghost.style, now.style]).toEqual(['dashed', 'line']);
  expect(ghost.y[20] / now.y[20]).toBeCloseTo(3, 1);

  player.open(beam());
  await settle();
  expect(player.ghost).toBeUndefined();
});

test('a run that a slider acted on goes on when the scene takes the value, and has no hash', async () => {
  const heavier = beam({ parameters: { load: 3, E: 1e6 } });
  player.play();
  await watch(2.2);
  player.tick((clock += 0.2)); // A key moves the slider and lets it go while a step is under way.
  player.setParameter('load', 3);
  player.adopt(heavier);
  await settle();
  expect([steps(), player.parameters]).toEqual([12, {}]);
  expect(player.run?.layout.parameters.map((parameter) => player.valueFor(parameter))).toEqual([3, 1e6]);
  await watch(3);
  expect([steps(), player.recording?.hashes[0]]).toEqual([20, undefined]);
  await playToEnd();
  expect(player.recording?.hashes).toEqual([plainHash(heavier)]);
});

test("a sweep's variants end as they would alone, and are in one table", async () => {
  const values = [1e6, 2e6, 4e6];
  player.setSweep({ name: 'E', values });
  await watch(5);
  expect(player.recording?.hashes).toEqual(values.map((E) => plainHash(beam(), { E })));
  expect(chartsOf(player, { y: 'tip', x: 't' }).map(({ title, curves }) => [title, curves.length])).toEqual([
    ['tip.x', 3],
    ['tip.y', 3],
  ]);
  const [heading, ...rows] = probeCsv(await loadReaders(), player)
    .trim()
    .split('\n');
  expect([heading, rows.length]).toEqual(['E,t (s),tip.x (m),tip.y (m)', 3 * 21]);
  expect(rows.at(-1)?.split(',').map(Number)).toEqual([4e6, 0.2, ...player.runs[2].frame.probes[0]]);
});

test('variants keep to one clock whatever their steps, and go on when one fails', async () => {
  const muscle = { name: 'muscle', type: 'active', body: 'beam', stretch: '1 - 150 * h * ramp(t, 0.055, 0.055)' };
  player.open(beam({ dt: 'h', parameters: { h: 0.01, E: 1e6 }, actuators: [muscle] }));
  player.setSweep({ name: 'h', values: [0.01, 0.002] });
  await watch(5);
  expect(player.runs.map(({ frame }) => [frame.statistics.steps, frame.problem?.kind])).toEqual([
    [5, 'input'],
    [100, undefined],
  ]);
  expect(player.problem).toBeUndefined();
});

test('a scene with a mistake is shown as far as it can be built, with the place of the mistake', async () => {
  const block = (name: string, x: number) => ({ name, pixels: { grid: [2, 2], size: [0.01, 0.01], center: [x, 0] } });
  const actuators = [
    { name: 'clamp', type: 'hold', body: 'b' },
    { name: 'air', type: 'pressure', body: 'b', pressure: 1 },
  ];
  const colliders = [{ name: 'roof', shape: 'plane', normal: [0, -1], origin: [0, 1] }];
  const scene = { bodies: [block('a', 0), block('b', 0.008)], colliders, probes: [] };
  player.edit(beam({ ...scene, actuators }));
  await settle();
  const names = (list: 'bodies' | 'colliders' | 'actuators') => player.run?.layout[list].map(({ name }) => name);
  expect(player.problem?.path).toBe('actuators[1]');
  expect([names('bodies'), names('colliders'), names('actuators')]).toEqual([['a', 'b'], ['roof'], ['clamp']]);
  expect(player.run?.layout.actuators[0].body).toBe(1);

  player.edit(beam({ ...scene, actuators: [] }));
  await settle();
  const [x, y] = player.problem?.point ?? [NaN, NaN];
  expect(Math.abs(x - 0.004)).toBeLessThan(0.00101);
  expect(Math.abs(y)).toBeLessThan(0.00501);

  player.edit('{ "bodies": ');
  await settle();
  expect([player.problem?.line, names('bodies')]).toEqual([1, ['a', 'b']]);
});

test('too many elements are refused, and leave no memory taken', async () => {
  const before = core.allocatedBytes();
  const other = new Player(engine);
  const bodies = [{ name: 'beam', pixels: { grid: [160, 160], size: [1, 1], center: [0, 0] } }];
  other.open(beam({ bodies }));
  other.setSweep({ name: 'E', values: [1, 2, 3, 4, 5, 6] });
  await settle();
  expect(other.problem).toMatchObject({ kind: 'memory', message: expect.stringContaining('307,200') as string });
  expect(core.allocatedBytes()).toBe(before);
});

test('an edit gives up a step that never ends', async () => {
  let giveUp: (error: Error) => void = () => undefined;
  const stuck: Engine = {
    call: (method, request) =>
      method === 'advance' ? new Promise((_, reject) => (giveUp = reject)) : engine.call(method, request),
    interrupt: () => giveUp(lostWorker()),
  };
  const other = new Player(stuck);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  other.open(beam());
  other.step();
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  expect(other.stalled).toBe(true);
  other.edit(beam({ title: 'smaller' }));
  await settle();
  expect([other.run?.layout.title, other.problem, other.stalled]).toEqual(['smaller', undefined, false]);
  await other.close();
});

test('a grab plays a run past its end, which then stops when the body has settled', async () => {
  await playToEnd();
  const before = sag();
  player.configure({ speed: 1 });
  player.grab({ body: 0, node: 16 * 9 + 4, target: [0.016, -0.01] });
  await watch(1);
  expect(sag()).toBeGreaterThan(10 * before);
  player.grab(undefined);
  await watch(4);
  expect([player.playing, player.recording?.hashes]).toEqual([false, []]);
  expect(sag() / before).toBeCloseTo(1, 1);
});
