// Measurements on the plots, and the Fit tab, as a person uses them.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { beam, repositoryPath } from '../wasm/support';
import { button, playInRealTime, startSite, until } from './browser';
import { scratchFolder } from './hosts';

const visit = await startSite();

const panel = (page: Page) => page.locator('#fit-panel').innerText();
const picture = (page: Page) =>
  page
    .locator('#plots canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

async function dropOnPlot(page: Page, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'lab.csv'));
    return transfer;
  }, text);
  await page.locator('#plots .plot').first().dispatchEvent('drop', { dataTransfer });
}

/** The program's trace of the beam at another modulus. */
function traceAt(modulus: string): string {
  const file = join(scratchFolder(), 'beam.json');
  writeFileSync(file, beam());
  const command = ['run', file, '--set', `E=${modulus}`, '--csv', `${file}.csv`];
  execFileSync(repositoryPath('build/bin/pliant'), command, { stdio: 'pipe' });
  return readFileSync(`${file}.csv`, 'utf8');
}

test('a dropped trace lies over the run, and its fit is one edit', async () => {
  const page = await visit({ scene: beam() });
  await playInRealTime(page);
  await until(() => page.locator('#readouts').innerText()).toMatch(/[0-9a-f]{16}/);
  const bare = await picture(page);
  await dropOnPlot(page, traceAt('0.4MPa'));
  await until(() => panel(page)).toContain('values');
  await until(() => picture(page)).not.toBe(bare);

  await button(page, 'Fit').click();
  await until(() => panel(page)).toContain('The data determine "E".');
  await until(() => panel(page)).toMatch(/\b0\.(4|3999\d|4000\d) ± /);
  await button(page, 'Undo the fit').click();
  await until(() => panel(page)).toMatch(/\b1 MPa/);
  expect(await panel(page)).not.toContain('The data determine');
});

test('a table with other names is explained, and a map mends it', async () => {
  const page = await visit({ scene: beam() });
  await dropOnPlot(page, 'load;drop_um\n1;40,5\n2;81\n');
  await until(() => panel(page)).toContain('lab.csv: no column is named after a probe');
  await page.getByRole('textbox', { name: 'Maps' }).fill('tip.y = -drop');
  await page.keyboard.press('Enter');
  await until(() => panel(page)).toContain('tip.y vs load');
  await button(page, 'Fit').click();
  await until(() => panel(page)).toContain('rms misfit');

  await button(page, 'Remove lab.csv').click();
  await until(() => panel(page)).toContain('Drop a CSV file on a plot');
});
