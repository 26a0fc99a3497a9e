// Whatever the page writes is of the present format, and means what it did.

import { expect, test } from 'vitest';
import { readScene } from '../../web/src/design/design';
import { migrated } from '../../web/src/design/migration';
import { inlineAndRemove, renamePart } from '../../web/src/design/names';
import { setIn } from '../../web/src/design/path';
import type { Scene, Signal } from '../../web/src/design/scene';
import { EditError } from '../../web/src/edit/scene-query';
import { orThrow } from '../../web/src/engine/core';
import { hostEngine } from '../../web/src/engine/host';
import { withDepth, withPlane } from '../../web/src/inspector/depth';
import { removeName } from '../../web/src/inspector/edits';
import { beam, loadCore } from '../wasm/support';
import { button, keptScene, startSite, until } from './browser';
import { query, simulated } from './editing';

const engine = hostEngine(loadCore());
const visit = await startSite();

const OLD = `// Mine
{
  "pliant": 1,
  "parameters": {
    "P": {"value": 2000, "min": 0, "max": 4000,"unit": "kPa"} // gentle
  },
  "dt":   0.01,
  "duration": 0.05,
  "damping": "3 mm^2",
  "bodies": [{"name": "b", "pixels": {"grid": [4,4], "size": ["4 mm","4 mm"]}}],
  "actuators": [{"name": "air", "type": "pressure", "body": "b", "ambient": true, "pressure": "P"}]
}
`;

test('a migration keeps comments and layout, and can set a value', async () => {
  const { text, warnings } = await migrated(engine, OLD, { P: 3000 });
  expect(text).toBe(
    OLD.replace('1,', '2,').replace('2000', '"3 kPa"').replace('4000', '"4 kPa"').replace('3 mm^2', 'si((3 mm)^2)'),
  );
  expect(warnings).toEqual([expect.stringContaining('damping')]);
});

test('an old scene opens or is pasted in the present format, and a slider takes any unit of its dimension', async () => {
  const page = await visit({ scene: OLD });
  await page.locator('#notice').getByText('is kept as format 1 read it').waitFor();
  expect(await button(page, 'Undo').isDisabled()).toBe(true);

  const field = page.getByRole('spinbutton', { name: 'P' });
  const enter = (text: string) => field.fill(text).then(() => field.press('Enter'));
  await enter('0.01 bar');
  await until(() => keptScene(page)).toMatchObject({ pliant: 2, parameters: { P: { value: '1 kPa', max: '4 kPa' } } });
  await enter('3 mm');
  await until(() => field.evaluate((input: HTMLInputElement) => input.validationMessage)).toMatch(/length.*pressure/);
  expect(await field.inputValue()).toBe('1');

  await page.getByRole('tab', { name: 'Text' }).click();
  await page.getByRole('textbox', { name: 'Scene text' }).fill(OLD);
  await until(() => keptScene(page)).toEqual(readScene((await migrated(engine, OLD)).text));
});

test('a name is told from a unit, and a value that takes its place keeps its meaning', () => {
  const scene: Scene = {
    pliant: 2,
    parameters: { m: '2 mm' },
    signals: { a: '5 N/m * m', b: 'm^2', c: '1/m', d: '3 N m' },
  };
  const part = { section: 'parameters', name: 'm' } as const;
  expect(renamePart(scene, part, 'w').signals).toEqual({ a: '5 N/m * w', b: 'w^2', c: '1/w', d: '3 N m' });
  const values = (of: Scene) => ['a', 'b', 'c', 'd'].map((name) => query(of).number(name));
  expect(values(inlineAndRemove(scene, part))).toEqual(values(scene));
});

const pulled = (force: Signal): Scene => ({
  ...setIn(JSON.parse(beam()) as Scene, ['actuators', 1, 'force', 1], force),
  parameters: { F: { value: '2 N/m', max: '0.01 kN/m', unit: 'N/m' }, k: 3, w: '2 mm', E: 1e6 },
  probes: [
    { name: 'tip', type: 'displacement', body: 'beam', nodes: { side: 'right' } },
    { name: 'root', type: 'reaction', actuator: 'clamp' },
  ],
});

test.each<[Signal, Signal]>([
  [2, 0.02],
  ['2 N/m', '0.02 N'],
  ['F * ease(t, 0, 0.1)', 'F * ease(t, 0, 0.1)'],
  ['20 * ease(t, 0, 0.1)', '0.2 * ease(t, 0, 0.1)'],
  ['F + 1', '(F + 1) * 10 mm'],
  ['k * w', 'k * w * 0.01'],
  ['1 kPa * w', '(1 kPa * w) * 10 mm'],
  ['F + 0.1 * root.y', '(F + 0.1 * (root.y * 100)) * 0.01'],
  [
    {
      keyframes: [
        [0, 0],
        [0.1, '3 N/m'],
      ],
    },
    {
      keyframes: [
        [0, 0],
        [0.1, '0.03 N'],
      ],
    },
  ],
])('a force of %j moves its body as far with a depth, and again without', (force, converted) => {
  const tip = (scene: Scene) => simulated(scene, (run) => (orThrow(run.run()), orThrow(run.probe('tip'))[1]));
  const scene = pulled(force);
  const deep = withDepth(query(scene), '10 mm');
  expect(deep.actuators?.[1]).toHaveProperty('force', [0, converted]);
  for (const other of [deep, withDepth(query(deep), undefined)]) expect(tip(other) / tip(scene)).toBeCloseTo(1, 6);
});

test('a gain that is deleted leaves a value that still suits its place', () => {
  const scene = removeName(query(pulled('k * w')), { section: 'parameters', name: 'k' });
  expect(scene.actuators?.[1]).toHaveProperty('force', [0, 'si(3 * w)']);
});

test('a depth converts the slider of a force, and must be a length', () => {
  const scene = query(pulled('-F'));
  expect(withDepth(scene, '10 mm').parameters?.F).toEqual({ value: '0.02 N', max: '0.1 N', unit: 'N' });
  for (const depth of ['5 kPa', 0, 'deep']) expect(() => withDepth(scene, depth)).toThrow(EditError);
});

test('a scene that is made round, or flat again, has its forces in N', () => {
  const reaction = (scene: Scene) => simulated(scene, (run) => (orThrow(run.run()), orThrow(run.probe('root'))[1]));
  const flat: Scene = { ...pulled('-F'), integrator: 'static' };
  const round = withPlane(query(flat), 'axisymmetric');
  expect([round.depth, round.parameters?.F]).toEqual([undefined, { value: '0.02 N', max: '0.1 N', unit: 'N' }]);
  expect(reaction(round)).toBeCloseTo(0.02, 5);
  expect(reaction(withPlane(query(withDepth(query(flat), '5 mm')), 'axisymmetric'))).toBeCloseTo(0.01, 5);
  const back = withPlane(query(round), 'stress');
  expect([back.depth, reaction(back)]).toEqual(['10 mm', expect.closeTo(0.02, 5)]);
  expect(query(round).depth()).toBeCloseTo(2 * Math.PI * 0.008, 9);
});
