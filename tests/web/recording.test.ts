import { expect, test } from 'vitest';
import { hostEngine } from '../../web/src/engine/host';
import { ProbeHistory } from '../../web/src/player/probe-history';
import { Recording } from '../../web/src/player/recording';
import { beam, loadCore } from '../wasm/support';

const engine = hostEngine(loadCore());
const open = () => engine.call('open', { id: 1, scene: beam(), variants: [{}] });
const advance = async (steps: number) => (await engine.call('advance', { id: 1, steps }))[0];

test('a long run stays within its memory, and keeps frames evenly from its start to its end', async () => {
  const starts = await open();
  const capacity = 12 * new Recording(starts).bytes;
  const recording = new Recording(starts, capacity);
  for (let step = 1; step <= 301; step++) {
    recording.add(await advance(1));
    expect(recording.bytes).toBeLessThanOrEqual(capacity);
  }
  const kept = [...new Set(Array.from({ length: 302 }, (_, step) => recording.at(step).step))];
  expect(kept).toEqual([...Array.from({ length: 10 }, (_, index) => 32 * index), 301]);
  expect([recording.after(32).step, recording.after(288).step]).toEqual([64, 301]);
  expect(recording.histories[0].times.length).toBe(302);
});

test('a trace has every step, however many a frame spans, and thins evenly when it is full', async () => {
  const [start] = await open();
  const [whole, thinned] = [new ProbeHistory(start), new ProbeHistory(start, 5 * 10)];
  const { samples, frames } = await advance(20);
  for (const history of [whole, thinned]) history.add(samples[0]);
  const [tip] = start.layout.probes;
  expect(whole.valuesOf(tip).map((values) => values[20])).toEqual([...frames[0].probes[0]]);
  expect(thinned.times).toEqual(whole.times.filter((_, step) => step % 4 === 0));
  expect(whole.valuesOf({ ...tip, unit: 'Pa' })).toEqual([]);
});
