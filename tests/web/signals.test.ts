// Changing the kind of a signal.

import { expect, test } from 'vitest';
import { Design } from '../../web/src/design/design';
import { getIn, setIn } from '../../web/src/design/path';
import type { Scene, Signal } from '../../web/src/design/scene';
import { unusedNames, withoutOrphans } from '../../web/src/design/uses';
import { fieldInfo } from '../../web/src/inspector/field-info';
import type { Form } from '../../web/src/inspector/form';
import { convert, KINDS } from '../../web/src/inspector/signal-kinds';
import { beam, exampleFiles, read } from '../wasm/support';
import { query } from './editing';

function sceneWith(key: string, signal: Signal, size: number): Scene {
  const actuator = { name: 'drive', type: key === 'stretch' ? 'active' : key, body: 'beam', [key]: signal };
  const signals = signal === 'named' ? { named: 'size * ease(t, 0, 0.1)' } : undefined;
  return JSON.parse(beam({ parameters: { size, E: 1e6 }, signals, actuators: [actuator] })) as Scene;
}

function converted(scene: Scene, key: string, kind: (typeof KINDS)[number]): Scene {
  const design = new Design();
  design.load(scene);
  const form = { design, uiState: new Map(), query: query(scene) } as Form;
  const path = ['actuators', 0, key];
  const write = (into: Scene, value: unknown) => setIn(into, path, value);
  const slot = { ...fieldInfo(scene, path), path, stem: key, value: getIn(scene, path), write };
  return withoutOrphans(scene, write(scene, convert(form, slot, kind)));
}

test.each<[string, Signal, number, number]>([
  ['pressure', 'size * ease(t, 0, 0.1)', 1000, 3000],
  ['pressure', 'size * sin(pi * t / 0.2)^2', 1000, 3000],
  ['pressure', '500 + size * ease(t, 0, 0.1)', 1000, 3500],
  ['pressure', 'named', 1000, 3000],
  ['pressure', 'size', 0, 3000],
  [
    'pressure',
    {
      keyframes: [
        [0, 0],
        [0.1, 'size'],
      ],
    },
    0,
    3000,
  ],
  ['stretch', '1 - size * ease(t, 0, 0.1)', 0.1, 0.7],
  ['stretch', '1 + size * sin(pi * t / 0.2)^2', 0.1, 1.3],
])(
  'the slider of the %s %j still sets its size after a change to any kind, and on to a constant',
  (key, signal, size, wanted) => {
    for (const first of KINDS) {
      const scene = converted(converted(sceneWith(key, signal, size), key, first), key, 'constant');
      const slid = setIn(scene, ['parameters', 'size'], key === 'stretch' ? 0.3 : 3000);
      expect(query(slid).number(getIn(slid, ['actuators', 0, key]) as Signal), first).toBeCloseTo(wanted, 9);
      expect(unusedNames(scene)).toEqual([]);
    }
  },
);

test('a slider that the new kind has no place for goes, and one that had no use before stays', () => {
  const scene = setIn(sceneWith('pressure', '1000 * sin(2 * pi * t / size)', 0.1), ['parameters', 'spare'], 1);
  expect(converted(scene, 'pressure', 'ramp').parameters).toEqual({ E: 1e6, spare: 1 });
});

test('no example has a name that counts as unused', () => {
  for (const file of exampleFiles) expect(unusedNames(JSON.parse(read(file).toString()) as Scene), file).toEqual([]);
});
