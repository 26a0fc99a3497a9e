// A double click on a button does what one click does.

import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { beam } from '../wasm/support';
import { button, playInRealTime, startSite, until } from './browser';
import { TestServer } from './server';

const visit = await startSite();

const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

async function secondClick({ mouse }: Page): Promise<void> {
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

/** The second click comes when the first has had its effect, as a person's does. */
async function doubleClick(target: Locator, effect: Locator): Promise<void> {
  await target.click();
  await effect.waitFor();
  await secondClick(target.page());
}

test('a double click posts one job, and so does a key that is held', async () => {
  const server = await TestServer.start('--threads', '1');
  const page = await visit({ scene: beam(), at: server.address });
  const posts: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(new URL(request.url()).pathname));
  await tab(page, 'Batch');
  await page.getByLabel('Values of load').fill('2');
  await doubleClick(button(page, 'Run batch'), page.getByText('2 of 2, done'));

  await page.getByLabel('Values of load').fill('100000');
  await page.getByText('100,000 designs').waitFor();
  await button(page, 'Run batch').focus();
  for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.down('Enter');
  await page.getByText('It is under way').waitFor();
  await button(page, 'Cancel').click();
  await until(() => button(page, 'Run batch').isEnabled()).toBe(true);
  expect(posts.filter((path) => path.endsWith('/jobs'))).toHaveLength(2);
});

test('a double click opens one dialog and leaves it open, and copies or deletes one design', async () => {
  const page = await visit({ scene: beam({ title: 'Beam' }) });
  await page.getByRole('slider', { name: 'load' }).press('End');
  await page.getByText('Saved in this browser').waitFor();
  await button(page, 'Gallery').dblclick();
  const designs = page.getByRole('region', { name: 'Your designs' }).getByRole('listitem');
  await designs.first().hover();
  await doubleClick(button(page, 'Copy Beam'), designs.nth(1));
  expect([await page.locator('dialog').count(), await designs.count()]).toEqual([1, 2]);
  await doubleClick(button(page, 'Delete Beam (copy)'), button(page, 'Bring it back'));
  expect(await designs.count()).toBe(1);
  await page.keyboard.press('Escape');

  await button(page, 'Help').dblclick();
  expect(await page.locator('dialog[open]').count()).toBe(1);
});

test('the rest of a double click misses the button that takes the place of the first, and Step still repeats', async () => {
  const page = await visit({ scene: beam() });
  await playInRealTime(page);
  await page.getByRole('timer').getByText('200 / 200 ms').waitFor();
  await button(page, 'Step').dblclick();
  await page.getByRole('timer').getByText('220 / 200 ms').waitFor();

  await button(page, 'New').click();
  await page.getByRole('button', { name: 'Close' }).click();
  await button(page, 'Reset').hover();
  await secondClick(page);
  await button(page, 'Step').click();
  await page.getByRole('timer').getByText('230 / 200 ms').waitFor();
});
