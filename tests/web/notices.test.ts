// A notice of an error lasts as long as its cause.

import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { beam } from '../wasm/support';
import { button, playInRealTime, startSite, until } from './browser';

const visit = await startSite();

const notices = (page: Page) => page.locator('#notice .error').allInnerTexts();
const go = (page: Page, address: string) => page.evaluate((hash) => (location.hash = hash), address);

async function retitle(page: Page, title: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Title' }).fill(title);
  await page.keyboard.press('Enter');
}

test('that of an action goes with the next action or edit', async () => {
  const page = await visit({ scene: beam({ probes: [] }), example: 'nonsense' });
  await until(() => notices(page)).toEqual([expect.stringContaining('no example named')]);
  await go(page, 'pneunet');
  await until(() => notices(page)).toEqual([]);

  await button(page, 'Menu').click();
  await button(page, 'Export probes as CSV').click();
  await until(() => notices(page)).toEqual([expect.stringContaining('no probes')]);
  await page.getByLabel('Add a part').selectOption('probes angle');
  await until(() => notices(page)).toEqual([]);
});

test('that of a peak stress at a clamp goes when the probe averages', async () => {
  const page = await visit({ scene: beam({ probes: [{ name: 'peak', type: 'max_stress', body: 'beam' }] }) });
  const warnings = () => page.getByRole('region', { name: 'Warnings' }).locator('.warning').allInnerTexts();
  await playInRealTime(page);
  await until(warnings).toEqual([expect.stringContaining('average_over')]);
  await page.locator('#parts').getByRole('button', { name: /^peak/ }).click();
  await page.getByLabel('Average over, mm').fill('2');
  await page.keyboard.press('Enter');
  await until(warnings).toEqual([]);
  await page.getByRole('region', { name: 'Run' }).locator('code').waitFor();
  expect(await warnings()).toEqual([]);
});

test('that of a full store outlasts other notices, and goes when there is room', async () => {
  const page = await visit({ scene: beam() });
  await retitle(page, 'Old');
  await go(page, 'new');
  await until(() => page.title()).toContain('Untitled');
  await page.evaluate(() => {
    let filling = '';
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem('other', filling + 'x'.repeat(size));
        filling += 'x'.repeat(size);
      } catch {
        // Half as much may fit.
      }
    }
  });
  const full = [expect.stringContaining('cannot keep this design')];
  await retitle(page, 'New');
  await retitle(page, 'Newer');
  await page.keyboard.press('Control+s');
  await page.getByText('Downloaded newer.json').waitFor();
  expect(await notices(page)).toEqual(full);

  await button(page, 'Gallery').click();
  await button(page, 'Delete Old').click();
  await until(() => notices(page)).toEqual([]);
  await button(page, 'Delete Newer').waitFor();
});
