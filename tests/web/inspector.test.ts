import { describe, expect, test } from 'vitest';
import { formatJson } from '../../web/src/design/format';
import { getIn, setIn } from '../../web/src/design/path';
import { type Scene, TABLES } from '../../web/src/design/scene';
import { schemaAt } from '../../web/src/design/schema';
import { orThrow } from '../../web/src/engine/core';
import { withDepth, withPlane } from '../../web/src/inspector/depth';
import { type Drive, driveOf, drivesFor, type Pressure, withDrive } from '../../web/src/inspector/drives';
import { changeKind, newPart, setField } from '../../web/src/inspector/edits';
import { readEntry, sliderFor, toEntry } from '../../web/src/design/entry';
import { type Preset, readPreset, writePreset } from '../../web/src/inspector/presets';
import { templates } from '../../web/src/workspace/templates';
import { namedUnit } from '../../web/src/math/units';
import { beam, hashOf, loadCore } from '../wasm/support';
import { EMPTY, query, simulated } from './editing';

const core = await loadCore();
const build = (scene: Scene) => orThrow(core.simulate(formatJson(scene), {})).delete();

describe('a field', () => {
  test.each([
    [18000, 'kPa', '18', 'kPa'],
    ['0.3 MPa', 'kPa', '0.3', 'MPa'],
    ['90 deg', '°', '90', '°'],
    [1e5, 'kA/m', '100', 'kA/m'],
    ['2 * P', 'kPa', '2 * P', 'kPa'],
    ['2*P', 'kPa', '2*P', 'kPa'],
    ['3 psi', 'kPa', '3', 'psi'],
    ['1.07 g/cm^3', 'kg/m³', '1.07', 'g/cm^3'],
    ['5 mm', 'kPa', '5 mm', 'kPa'],
  ])('shows %j', (value, usual, text, symbol) => {
    expect(toEntry(value, namedUnit(usual), query(EMPTY).unit)).toMatchObject({ text, unit: { symbol } });
  });

  test.each([
    ['12', 'kPa', '12 kPa'],
    [' −1,5 ', 'mm', '-1.5 mm'],
    ['0,125', 'mm', '0.125 mm'],
    ['1,500', 'mm', '1,500'],
    ['2 cm', 'mm', '2 cm'],
    ['45', '°', '45 deg'],
    ['3 mm/s', 'mm/s', '3 mm/s'],
    ['max(1,2)', '', 'max(1,2)'],
    ['30/2', 'kPa', '(30/2) * 1 kPa'],
    ['1e2 + 5', '°', '(1e2 + 5) * 1 deg'],
    ['2 * e', 'mm', '2 * e'],
    ['', 'mm', undefined],
  ])('reads %j in %s', (typed, symbol, value) => {
    expect(readEntry(typed, namedUnit(symbol))).toBe(value);
  });

  test('becomes a slider that stays within what its key allows', () => {
    const slider = sliderFor(0.4, 0.4, namedUnit(''), 'nu', schemaAt({}, ['materials', 'a', 'nu']) ?? {});
    expect(slider).toEqual({ value: 0.4, min: 0, max: 0.49, label: 'nu' });
    const modulus = sliderFor('1 MPa', 1e6, namedUnit('MPa'), 'E', schemaAt({}, ['materials', 'a', 'E']) ?? {});
    expect(modulus).toMatchObject({ min: '0.1 MPa', max: '2 MPa', unit: 'MPa' });
  });

  test('drops the keys that cannot stand beside it, and an object that it leaves empty', () => {
    const tendon = { name: 'a', type: 'tendon', body: 'b', through: [] } as const;
    const scene: Scene = { pliant: 2, contact: { dhat: 1 }, actuators: [{ ...tendon, stiffness: 1, reel: 2 }] };
    expect(setField(scene, ['actuators', 0, 'tension'], 5).actuators).toEqual([{ ...tendon, tension: 5 }]);
    expect(setField(scene, ['contact', 'dhat'], undefined)).not.toHaveProperty('contact');
  });
});

describe('a choice leaves no key that overrides it:', () => {
  const made = (material: object) => {
    const scene = setIn(JSON.parse(beam()) as Scene, ['materials'], { gel: material });
    return setIn(scene, ['bodies', 0, 'material'], 'gel');
  };

  test.each([
    { E: '1 MPa', nu: 0.3, density: 900 },
    { model: 'yeoh', C: [1e4], nu: 0.3 },
    { preset: 'ecoflex_00_30', density: 900 },
  ])('a preset, chosen for %j', (material) => {
    const chosen = setField(made(material), ['materials', 'gel', 'preset'], 'dragon_skin_30');
    expect(chosen).toEqual(made({ preset: 'dragon_skin_30' }));
    const tuned = setField(setField(chosen, ['materials', 'gel', 'nu'], 0.45), ['materials', 'gel', 'density'], 1200);
    expect(tuned).toEqual(made({ preset: 'dragon_skin_30', nu: 0.45, density: 1200 }));
  });

  test.each([{ pressure: 5, at: [0, 0] }, { area: 1e-5 }, { gas: {} }])('pressure on the outline, after %j', (keys) => {
    const air = { name: 'air', type: 'pressure', body: 'beam', ...keys };
    const scene = setIn(made({}), ['actuators', 1], air);
    expect(() => build(setField(scene, ['actuators', 1, 'ambient'], true))).not.toThrow();
  });

  test('a kinematic body', () => {
    const spun = setIn(setIn(made({}), ['bodies', 0, 'omega'], 1), ['bodies', 0, 'velocity'], [1, 0]);
    expect(setField(spun, ['bodies', 0, 'kind'], 'kinematic')).toEqual(
      setIn(made({}), ['bodies', 0, 'kind'], 'kinematic'),
    );
  });
});

test.each<[Preset, number[]]>([
  [{ shape: 'ramp', base: undefined, height: 'P / 2', times: ['0', '500 ms'] }, [0, 2, 4, 4, 4]],
  [{ shape: 'ramp', linear: true, base: '1', height: '-0.4', times: ['0', '1'] }, [1, 0.9, 0.8, 0.7, 0.6]],
  [{ shape: 'wave', base: 'P', height: '2', times: ['0.5 + 0.5'] }, [8, 10, 8, 6, 8]],
  [{ shape: 'wave', base: undefined, height: '2 N/m', times: ['1000 ms'] }, [0, 2, 0, -2, 0]],
  [{ shape: 'pulses', base: undefined, height: '3 kPa', times: ['1', '0.4'] }, [0, 0, 0, 3000, 0]],
])('the preset %j has its shape in the core, and is read back', (preset, values) => {
  const signal = writePreset(preset);
  expect(readPreset(signal)).toEqual(preset);
  expect(query({ ...EMPTY, parameters: { P: 8 } }).sample(signal, 1, 4)).toEqual(
    values.map((value): unknown => expect.closeTo(value, 9)),
  );
});

describe('the core accepts', () => {
  const scene = templates.find(({ id }) => id === 'finger')?.scene ?? { pliant: 2 };
  const kinds = (section: string, tag: string) => schemaAt({}, [section, 0])?.properties?.[tag].enum ?? [];

  // A joint takes two bodies, and has a test of its own.
  test.each(kinds('actuators', 'type').filter((type) => type !== 'joint'))('a new %s', (type) => {
    expect(() => build(newPart(query({ ...scene, actuators: [] }), 'actuators', type).scene)).not.toThrow();
  });

  test.each(TABLES)('a new entry of %s', (section) => {
    const { scene: added, select } = newPart(query(scene), section, '');
    expect(added[section]).toHaveProperty(select.name);
    expect(() => build(added)).not.toThrow();
  });

  test.each(kinds('probes', 'type'))('a new %s probe', (type) => {
    const rigged = ['spring', 'tendon'].reduce((each, kind) => newPart(query(each), 'actuators', kind).scene, scene);
    expect(() => build(newPart(query(rigged), 'probes', type).scene)).not.toThrow();
  });

  test.each(['disc', 'ellipse', 'triangle'])('a box made into a %s', (shape) => {
    const box = JSON.parse(
      beam({ colliders: [{ name: 'c', shape: 'box', center: [0, 1], rx: 0.1, ry: 0.1, corner_radius: 0.001 }] }),
    ) as Scene;
    expect(() => build(changeKind(query(box), ['colliders', 0], 'shape', shape))).not.toThrow();
  });

  test.each(templates.slice(1))('the template $id, and runs it to its end', ({ scene: template }) => {
    expect(() => hashOf(core, formatJson(template))).not.toThrow();
  });
});

describe('a chamber', () => {
  const pixels = { rows: ['####', '#..#', '####'], size: ['8 mm', '6 mm'] };
  const flat = JSON.parse(
    beam({
      bodies: [{ name: 'cell', pixels }],
      actuators: [{ name: 'air', type: 'pressure', body: 'cell', pressure: '5 kPa' }],
      probes: [
        { name: 'size', type: 'chamber_volume', actuator: 'air' },
        { name: 'gauge', type: 'pressure', actuator: 'air' },
      ],
    }),
  ) as Scene;
  const AIR = ['actuators', 0];
  const scenes = { flat, deep: withDepth(query(flat), '10 mm'), round: withPlane(query(flat), 'axisymmetric') };
  const after = (scene: Scene, steps: number, probe: string) =>
    simulated(scene, (simulation) => {
      for (let step = 0; step < steps; step++) orThrow(simulation.step());
      return orThrow(simulation.probe(probe))[0];
    });

  test.each(Object.entries(scenes))('in a %s scene takes each drive that is offered', (_, scene) => {
    for (const [drive] of drivesFor(scene)) {
      const driven = withDrive(query(scene), AIR, drive as Drive);
      expect(driveOf(getIn(driven, AIR) as Pressure)).toBe(drive);
      if (drive === 'area' || drive === 'volume')
        expect(after(driven, 20, 'size') / after(scene, 0, 'size')).toBeCloseTo(1.2, 1);
      else expect(after(driven, 20, 'gauge') / 5000).toBeCloseTo(drive === 'sealed' ? 0 : 1, 1);
    }
  });

  test('fills as fast through its valve when the scene is given a depth', () => {
    const valved = withDrive(query(flat), AIR, 'valve');
    expect(after(withDepth(query(valved), '10 mm'), 1, 'gauge') / after(valved, 1, 'gauge')).toBeCloseTo(1, 4);
  });

  test('is sealed when its supply is cleared', () => {
    const cleared = setField(withDrive(query(flat), AIR, 'valve'), [...AIR, 'gas', 'supply'], undefined);
    expect(getIn(cleared, [...AIR, 'gas'])).toEqual({});
  });
});
