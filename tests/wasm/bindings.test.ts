import { describe, expect, test } from 'vitest';
import type { Field } from 'pliant-wasm';
import { orThrow } from '../../web/src/engine/core';
import { beam, EVERY_KIND, failingBeam, loadCore, read } from './support';

const core = await loadCore();
const simulate = (scene: string | Uint8Array) => orThrow(core.simulate(scene, {}));
const containing = (text: string): unknown => expect.stringContaining(text);

describe('values', () => {
  test('the layout has flat typed arrays', () => {
    const layout = orThrow(simulate(beam()).layout());
    expect(layout).toMatchObject({ dt: 0.01, steps: 20, bounds: undefined });
    expect(layout.parameters).toEqual([
      { name: 'load', label: 'load', unit: 'N/m', unitSize: 1, value: 1, min: 0, max: 5, live: true },
      { name: 'E', label: 'E', unit: 'MPa', unitSize: 1e6, value: 1e6, min: 1e5, max: 4e6, live: false },
    ]);
    const [body] = layout.bodies;
    expect(body.nodes).toHaveLength(2 * 17 * 9);
    expect(body.triangles).toHaveLength(3 * 2 * 16 * 8);
    expect(body.boundary).toHaveLength(2 * 2 * (16 + 8));
    expect(body.nodes.slice(0, 2)).toEqual(Float64Array.of(0, -0.004));
    expect(layout.actuators[0].nodes).toEqual(Int32Array.of(0, 1, 2, 3, 4, 5, 6, 7, 8));
  });

  test('an array outlives the steps and the simulation that it came from', () => {
    const simulation = simulate(beam());
    const rest = orThrow(simulation.layout()).bodies[0].nodes;
    const before = orThrow(simulation.positions('beam'));
    orThrow(simulation.run());
    expect(simulation.positions('beam')).not.toEqual(rest);
    simulation.delete();
    expect(before).toEqual(rest);
    expect(before.buffer.byteLength).toBe(before.byteLength);
  });

  test('each field has its own values', () => {
    const simulation = simulate(beam());
    orThrow(simulation.run());
    const least = (field: Field) => Math.min(...orThrow(simulation.field('beam', field)));
    expect(least('stress')).toBeGreaterThan(1);
    expect(least('signed_stress')).toBeLessThan(-100);
    expect(least('strain')).toBeGreaterThan(0);
    expect(least('strain')).toBeLessThan(0.01);
    expect(least('signed_strain')).toBeLessThan(0);
    expect(least('signed_strain')).toBeGreaterThan(-0.01);
  });

  test('text keeps its characters, from a string and from a file in UTF-8', () => {
    const title = 'Größe 柔 🐙';
    const text = beam({ title });
    for (const scene of [text, Buffer.from(`\ufeff${text}`)]) {
      expect(orThrow(simulate(scene).layout()).title).toBe(title);
    }
  });
});

describe('errors', () => {
  test('broken JSON gives its line', () => {
    const error = core.simulate('{\n"pliant": 1,\n"dt": ?\n}', {});
    expect(error).toBeInstanceOf(Error);
    expect(error).toMatchObject({ kind: 'input', line: 3, message: containing('line 3') });
  });

  test('a bad value gives its path', () => {
    expect(core.simulate(beam(), { E: -1 })).toMatchObject({
      kind: 'input',
      path: 'materials.rubber.E',
      message: containing('materials.rubber.E'),
    });
  });

  test('a point off its body gives that point', () => {
    const actuators = [{ name: 'nail', type: 'pin', body: 'beam', at: [0.5, -0.25] }];
    expect(core.simulate(beam({ actuators }), {})).toMatchObject({ path: 'actuators[0].at', point: [0.5, -0.25] });
  });

  test('an unknown name is quoted', () => {
    const simulation = simulate(beam());
    const outcomes = [
      core.simulate(beam(), { nothing: 1 }),
      simulation.setParameter('nothing', 1),
      simulation.probe('nothing'),
      simulation.positions('nothing'),
      simulation.grab('nothing', 0, 0, 0),
      simulation.field('beam', 'nothing' as Field),
      simulation.commandValue('nothing', 'force'),
    ];
    for (const outcome of outcomes) expect(outcome).toMatchObject({ kind: 'input', message: containing('nothing') });
  });

  test('a signal out of range stops the run and keeps its steps', () => {
    const simulation = simulate(failingBeam);
    expect(simulation.run()).toMatchObject({ kind: 'input', message: containing('stretch') });
    expect(simulation.statistics().steps).toBe(5);
  });

  test('a chamber that bursts is a failed solve', () => {
    const simulation = orThrow(core.simulate(read('examples/ring.json'), { P: 1e7 }));
    expect(simulation.run()).toMatchObject({ kind: 'solve', message: containing('air') });
  });
});

describe('a thousand', () => {
  /**
   * In whole bytes a round. The total may differ by a few, since malloc does not split a free block that is only just
   * too large; the least that a round can leak is 16. The first rounds may fill caches.
   */
  function bytesLeakedBy(round: () => void): number {
    for (let i = 0; i < 3; i++) round();
    const before = core.allocatedBytes();
    for (let i = 0; i < 1000; i++) round();
    return Math.floor(Math.abs(core.allocatedBytes() - before) / 1000);
  }

  test('simulations that are kept do show', () => {
    expect(bytesLeakedBy(() => simulate(beam()))).toBeGreaterThan(10_000);
  });

  test('simulations that are deleted leak nothing', () => {
    const leaked = bytesLeakedBy(() => {
      const simulation = simulate(beam());
      for (const outcome of [simulation.step(), simulation.layout(), simulation.field('beam', 'stress')])
        orThrow(outcome);
      simulation.delete();
    });
    expect(leaked).toBe(0);
  });

  test('resets leak nothing', () => {
    const simulation = simulate(read(EVERY_KIND));
    const leaked = bytesLeakedBy(() => {
      orThrow(simulation.step());
      orThrow(simulation.reset());
    });
    expect(leaked).toBe(0);
  });

  test('errors leak nothing', () => {
    expect(bytesLeakedBy(() => expect(core.simulate(beam(), { E: -1 })).toBeInstanceOf(Error))).toBe(0);
  });
});
