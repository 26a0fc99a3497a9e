import { expect, test } from 'vitest';
import { evaluate, sample } from '../../web/src/engine/evaluate';
import { loadCore } from './support';

const core = await loadCore();
const scope = { parameters: { P: { value: '20 kPa' } }, signals: { rise: 'ramp(t, 0, 1)' } };

test('the core gives the number behind a constant or a signal', () => {
  const values = ['3 mm', 'P / 2', '1 GPa', '5 + rise'].map((value) => evaluate(core, scope, value));
  expect(values).toEqual([0.003, 1e4, 1e9, 5]);
  expect(sample(core, scope, 'P * rise', 2, 4)).toEqual([0, 1e4, 2e4, 2e4, 2e4]);
});

test('a mistake is given in words that name no place', () => {
  const before = core.allocatedBytes();
  for (const outcome of [evaluate(core, scope, 'Q'), sample(core, scope, 'sqrt(1 - t)', 2, 4)]) {
    expect(outcome).toMatchObject({ kind: 'input', message: expect.not.stringContaining('actuators') as string });
  }
  expect(core.allocatedBytes()).toBe(before);
});
