// The Optimise tab, as a person uses it.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readScene } from '../../web/src/design/design';
import { askProgram, beam, read } from '../wasm/support';
import { button, keptScene, startSite, until } from './browser';
import { scratchFolder } from './hosts';

const visit = await startSite();

const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const pick = (page: Page, name: string, label: string) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });
const report = (page: Page) => page.getByRole('region', { name: 'Search' }).innerText();
const effect = (page: Page, name: string) =>
  page.getByRole('group', { name, exact: true }).locator('output').innerText();
const slider = (page: Page, name: string) =>
  page.locator(`#parameters input[role=spinbutton][aria-label=${name}]`).inputValue();

async function open(scene = beam()): Promise<Page> {
  const page = await visit({ scene });
  await tab(page, 'Optimise');
  await pick(page, 'Probe', 'tip y');
  return page;
}

test('it shows sensitivities, reaches a target, and the result is kept as one edit', async () => {
  const page = await open();
  await until(() => effect(page, 'load')).toMatch(/^−[\d.]+ µm$/);
  expect(await effect(page, 'E')).toMatch(/^\+/);

  await pick(page, 'Aim', 'Reach');
  await page.getByRole('spinbutton', { name: 'Target' }).fill('-0.1');
  await page.getByRole('checkbox', { name: 'Vary E' }).uncheck();
  await button(page, 'Optimise').click();
  await until(() => report(page)).toContain('Finished');
  await button(page, 'Keep').click();
  await tab(page, 'Design');
  await until(() => page.locator('#plots').innerText()).toMatch(/y\s*−100(\.0)?\s*µm/);
  expect(await slider(page, 'E')).toBe('1');
  await page.keyboard.press('Control+z');
  await until(() => slider(page, 'load')).toBe('1');
});

test('the PneuNet’s curl follows its gradient to the pressure that the program finds', async () => {
  const scene = JSON.stringify({ ...readScene(read('examples/pneunet_coarse.json').toString()), dt: '10 ms' });
  const file = join(scratchFolder(), 'finger.json');
  writeFileSync(file, scene);
  const command = ['optimize', file, '--minimize', '(curl + 120 deg)^2', '--vary', 'P'];
  const native = askProgram<{ best: { parameters: { P: number } } }>(...command);

  const page = await visit({ scene });
  await tab(page, 'Optimise');
  await pick(page, 'Probe', 'curl');
  await pick(page, 'Aim', 'Reach');
  await page.getByRole('spinbutton', { name: 'Target' }).fill('-120');
  await page.getByRole('checkbox', { name: 'Vary limiter' }).uncheck();
  await button(page, 'Optimise').click();
  await until(() => report(page)).toMatch(/Finished|None was better/);
  await button(page, 'Keep').click();
  const { P } = (await native).best.parameters;
  expect(await keptScene(page)).toMatchObject({
    parameters: { P: { value: `${Number((P / 1000).toPrecision(5))} kPa` } },
  });
});

test('evolving can be stopped and undone', async () => {
  const page = await open(beam({ duration: 20 }));
  await pick(page, 'Method', 'Evolve (CMA-ES)');
  await button(page, 'Optimise').click();
  await until(() => slider(page, 'load')).not.toBe('1');
  // On a quick machine it may have converged already.
  await page.evaluate(() => document.querySelector<HTMLElement>('.search .button:only-child')?.click());
  await page.getByRole('region', { name: 'Search' }).getByRole('button', { name: 'Undo' }).click();
  await until(() => slider(page, 'load')).toBe('1');
  expect(await slider(page, 'E')).toBe('1');
});

test('material is laid out on the stage, and a failure says why', async () => {
  const page = await open();
  await pick(page, 'Vary', 'The material of beam');
  await button(page, 'Optimise').click();
  await until(() => report(page)).toContain('64 designs tried. Finished');
  await button(page, 'Keep').click();
  await tab(page, 'Text');
  await until(() => page.evaluate(() => Object.values(localStorage).join())).toContain('fill');

  const failing = await open(beam({ gravity: [0, 'sqrt(0.1 - t)'] }));
  await button(failing, 'Optimise').click();
  await until(() => report(failing)).toContain('gravity');
  await button(failing, 'Back').click();
  await button(failing, 'Optimise').waitFor();
});
