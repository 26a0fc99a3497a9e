import { expect, test } from 'vitest';
import { Pacer, watchableSpeed } from '../../web/src/player/pacer';

/** Plays at 60 frames a second, on a solver that takes at most `capacity` steps a frame. Returns the steps taken. */
function play(pacer: Pacer, from: number, to: number, wanted: number, capacity = Infinity): number {
  let taken = 0;
  for (let frame = 60 * from; frame <= 60 * to; frame++) {
    pacer.tick(frame / 60, wanted);
    const steps = Math.min(pacer.due, capacity);
    if (steps > 0) pacer.spend(steps);
    taken += steps;
  }
  return taken;
}

test('a short run is slowed to four seconds, and a long one plays in real time', () => {
  expect(watchableSpeed(0.001, 100)).toBeCloseTo(0.025);
  expect(watchableSpeed(0.002, 5000)).toBe(1);
});

test('a run of few or long steps still takes five a second', () => {
  expect(watchableSpeed(0.1, 10)).toBeCloseTo(0.5);
  expect(watchableSpeed(60, 100)).toBeCloseTo(300);
});

test.each([2.5, 70, 5000])('%d steps a second are kept to, and measured', (wanted) => {
  const pacer = new Pacer();
  expect(Math.abs(play(pacer, 0, 10, wanted) - 10 * wanted)).toBeLessThanOrEqual(1);
  expect((pacer.achieved ?? 0) / wanted).toBeCloseTo(1, 1);
});

test('a slow solver reports its own speed, and does not rush afterwards', () => {
  const pacer = new Pacer();
  play(pacer, 0, 10, 600, 2);
  expect(pacer.achieved).toBeCloseTo(120);
  expect(pacer.due).toBeLessThanOrEqual(151);
});

test('a pause is not made up for', () => {
  const pacer = new Pacer();
  play(pacer, 0, 1, 100);
  pacer.stop();
  pacer.tick(60, 100);
  expect(pacer.due).toBe(0);
});
