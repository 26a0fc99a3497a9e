import { expect, test } from 'vitest';
import { orThrow } from '../../web/src/engine/core';
import { beam, loadCore } from './support';

const core = await loadCore();
const names = { pliant: 2, parameters: { P: { value: '20 kPa' } } };
const sample = (value: unknown, unit = '') =>
  core.sample(JSON.stringify({ ...names, signals: { rise: 'ramp(t, 0, 1)', value } }), 'value', unit, 2, 4);

test('a signal is sampled with no body to build', () => {
  expect([...orThrow(sample('P * rise', 'psi'))]).toEqual([0, 1e4, 2e4, 2e4, 2e4]);
  expect([
    ...orThrow(
      sample({
        keyframes: [
          [0, 0],
          ['1000 ms', '2 mm'],
        ],
      }),
    ),
  ]).toEqual([0, 1e-3, 2e-3, 2e-3, 2e-3]);
});

test('a quantity and a parameter may be in any unit', () => {
  expect(core.quantity('1.07 g/cm^3', 'kg/m³')).toBe(1070);
  const parameters = { P: { value: '2 bar', unit: 'psi' }, w: '3 cm', n: 2 };
  expect(core.parameters(JSON.stringify({ pliant: 2, parameters }), { w: 0.05 })).toMatchObject([
    { value: 2e5, unit: 'psi', unitSize: expect.closeTo(6894.757, 3) as number },
    { value: 0.05, unit: 'cm', unitSize: 0.01 },
    { value: 2, unit: '', unitSize: 1 },
  ]);
});

test('a mistake says why, and no query keeps memory', () => {
  const ask = () => {
    const mesh = orThrow(core.mesh(beam()));
    const outcomes = [
      sample('Q'),
      sample('sqrt(1 - t)'),
      sample('P', 'mm'),
      core.quantity('5 mm', 'kPa'),
      mesh.select('nodes', '{"side": "in"}'),
    ];
    mesh.delete();
    return outcomes.map((outcome) => outcome instanceof Error && outcome.message);
  };
  const causes = [
    '"Q"',
    'must be finite',
    'is a pressure (Pa), but this takes a length',
    'is a length (m), but this takes a pressure',
    '"left"',
  ];
  expect(ask()).toEqual(causes.map((cause): unknown => expect.stringContaining(cause)));
  const before = core.allocatedBytes();
  ask();
  expect(core.allocatedBytes()).toBe(before);
});

test('a mesh that hides its midside nodes is selected from in its own numbering', () => {
  const square = {
    vertices: [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ],
    triangles: [
      [0, 1, 2],
      [0, 2, 3],
    ],
  };
  const mesh = orThrow(core.mesh(JSON.stringify({ pliant: 2, bodies: [{ name: 'a', mesh: square }] })));
  expect([...orThrow(mesh.select('nodes', '{"side": "top"}'))]).toEqual([2, 3]);
  expect([...orThrow(mesh.select('elements', '{"indices": [1]}'))]).toEqual([1]);
  expect([...orThrow(mesh.body()).pivot]).toEqual([0.5, 0.5].map((place): unknown => expect.closeTo(place, 12)));
  mesh.delete();
});
