// The dialog of modes, as a person uses it.

import { execFileSync } from 'node:child_process';
import createModule from 'pliant-optimiser';
import { expect, test } from 'vitest';
import { orThrow } from '../../web/src/engine/core';
import { read, repositoryPath } from '../wasm/support';
import { button, startSite, until } from './browser';

const visit = await startSite();

test('the module finds the program’s frequencies, bit for bit', async () => {
  const module = await createModule({ wasmBinary: read('build/wasm/bin/optimiser.wasm') });
  const { modes } = orThrow(module.modes(read('examples/column.json').toString(), 3, false));
  const printed = execFileSync(repositoryPath('build/bin/pliant'), ['modes', 'column', '-n', '3', '--json']);
  expect(JSON.parse(printed.toString())).toMatchObject({ modes: modes.map(({ frequency }) => ({ frequency })) });
});

test('it lists frequencies and load factors, and swings the one that is picked', async () => {
  const page = await visit({ example: 'column' });
  await button(page, 'Menu').click();
  await button(page, 'Vibration and buckling').click();
  const modes = page.getByRole('group', { name: 'Modes' }).getByRole('button');
  await until(() => modes.count()).toBe(6);
  await modes.nth(1).click();
  const shape = page.getByRole('img', { name: 'The shape of mode 2' });
  const first = await shape.screenshot();
  await until(async () => first.equals(await shape.screenshot())).toBe(false);

  await page.getByRole('combobox', { name: 'Find' }).selectOption({ label: 'Buckling loads' });
  await until(() => modes.first().innerText()).toMatch(/load × 0\.87/);
  expect(await page.getByRole('dialog').innerText()).toContain('already buckled');
});
