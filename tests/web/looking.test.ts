// Looking is not editing: a search or a result of a batch changes the design only when it is kept.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readScene } from '../../web/src/design/design';
import { unpackScene } from '../../web/src/storage/link';
import { beam } from '../wasm/support';
import { button, keptScene, playInRealTime, startSite, until } from './browser';

const visit = await startSite();

const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const bar = (page: Page) => page.getByRole('region', { name: 'On the stage' });
const search = (page: Page) => page.getByRole('region', { name: 'Search' });
const shown = (page: Page, name: string) =>
  page.locator(`#parameters [role=spinbutton][aria-label=${name}]`).inputValue();
const ORIGINAL = { parameters: { load: { value: 1 }, E: { value: '1 MPa' } } };

async function retitle(page: Page, title: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Title' }).fill(title);
  await page.keyboard.press('Enter');
  await until(async () => (await keptScene(page))?.title).toBe(title);
}

async function expectOriginalEverywhere(page: Page): Promise<void> {
  const [file] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  await page.getByText('It holds your design, and not the preview.').waitFor();
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  for (const text of [readFileSync(await file.path(), 'utf8'), await unpackScene(link.split('#scene=')[1])])
    expect(readScene(text)).toMatchObject(ORIGINAL);
  expect(await keptScene(page)).toMatchObject(ORIGINAL);
}

async function optimise(page: Page): Promise<void> {
  await tab(page, 'Optimise');
  await page.getByRole('combobox', { name: 'Probe' }).selectOption({ label: 'tip y' });
  await page.getByRole('combobox', { name: 'Aim' }).selectOption({ label: 'Minimise' });
  await button(page, 'Optimise').click();
  await search(page).getByText('Finished').waitFor();
  await until(() => shown(page, 'load')).toBe('5');
}

test('a search is saved nowhere until it is kept, and can be undone after a click with Select', async () => {
  const page = await visit({ scene: beam() });
  await optimise(page);
  expect(await keptScene(page)).toBeUndefined();
  await button(page, 'Select').click();
  await page.locator('#stage').click();
  await search(page).getByRole('button', { name: 'Undo' }).click();
  await until(() => shown(page, 'load')).toBe('1');
  expect([await bar(page).count(), await button(page, 'Undo').isDisabled()]).toEqual([0, true]);

  await retitle(page, 'Mine');
  await optimise(page);
  await expectOriginalEverywhere(page);
  await page.reload();
  expect(await shown(page, 'load')).toBe('1');

  // An edit is of the design, and loses nothing of the search.
  await optimise(page);
  await retitle(page, 'Still mine');
  expect(await keptScene(page)).toMatchObject(ORIGINAL);
  await until(() => shown(page, 'load')).toBe('1');
  await button(page, 'Keep').click();
  await until(() => keptScene(page)).toMatchObject({ title: 'Still mine', parameters: { load: { value: 5 } } });
});

test('a result of a batch is saved nowhere until it is used, an invalid one included', async () => {
  const page = await visit({ scene: beam(), expectedErrors: /Failed to load resource/ });
  await retitle(page, 'Mine');
  await tab(page, 'Batch');
  await page.getByLabel('Values of load').fill('2');
  await page.getByLabel('E from').fill('0');
  await page.getByLabel('Values of E').fill('2');
  await button(page, 'Run batch').click();
  await page.getByText('4 of 4, done').waitFor();

  await button(page, 'Replay design 2').click();
  await page.getByText('The scene has a mistake').waitFor();
  expect([await shown(page, 'load'), await shown(page, 'E')]).toEqual(['5', '0']);
  expect(await button(page, 'Run batch').isEnabled()).toBe(true);
  await expectOriginalEverywhere(page);
  await button(page, 'Leave it').click();
  await page.getByText('The scene has a mistake').waitFor({ state: 'detached' });

  // A slider changes its own value, and takes no other from the preview.
  await button(page, 'Replay design 3').click();
  await until(() => shown(page, 'E')).toBe('4');
  await tab(page, 'Design');
  await page.getByRole('slider', { name: 'load' }).press('ArrowLeft');
  await until(() => keptScene(page)).toMatchObject({ parameters: { load: { value: 4.95 }, E: { value: '1 MPa' } } });
  await until(() => shown(page, 'E')).toBe('1');

  await tab(page, 'Batch');
  await button(page, 'Replay design 3').click();
  await button(page, 'Use it').click();
  await until(() => keptScene(page)).toMatchObject({ parameters: { load: { value: 5 }, E: { value: '4 MPa' } } });
  await bar(page).waitFor({ state: 'detached' });
});

test('a result of a batch is still a preview after the design has been edited, and costs no Undo', async () => {
  const page = await visit({
    scene: beam(),
    viewport: { width: 1000, height: 700 },
    expectedErrors: /Failed to load resource/,
  });
  await playInRealTime(page);
  await tab(page, 'Batch');
  await page.getByLabel('Values of load').fill('2');
  await button(page, 'Run batch').click();
  await page.getByText('2 of 2, done').waitFor();
  await retitle(page, 'Mine');
  await retitle(page, 'Still mine');
  const address = page.url();

  await button(page, 'Replay design 1').click();
  await bar(page).getByText('Without your later edits').waitFor();
  await page.getByText('Replayed to the last bit').waitFor();
  // The bar lies over none of the view's controls.
  await page.getByRole('combobox', { name: 'Colour' }).click({ trial: true });
  await button(page, 'Leave it').click();
  await button(page, 'Undo').click();
  expect(page.url()).toBe(address);
  await until(() => keptScene(page)).toMatchObject({ title: 'Mine', ...ORIGINAL });
});

test('a stroke that is dropped gives the stage back to the preview', async () => {
  const page = await visit({ scene: beam() });
  await optimise(page);
  await button(page, 'Brush').click();
  await page.locator('#stage').hover({ position: { x: 400, y: 70 } });
  await page.mouse.down();
  await bar(page).waitFor({ state: 'detached' });
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await bar(page).waitFor();
  await until(() => shown(page, 'load')).toBe('5');
  await search(page).getByRole('button', { name: 'Undo' }).click();
  await until(() => shown(page, 'load')).toBe('1');
});
