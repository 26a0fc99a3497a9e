// The Batch tab, with a real server and without one.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { type Job, valuesOf } from '../../web/src/batch/job';
import { solve } from '../../web/src/batch/solve';
import { hostEngine } from '../../web/src/engine/host';
import { beam, failingBeam, loadCore } from '../wasm/support';
import { button, startSite, until } from './browser';
import { TestServer } from './server';

const visit = await startSite();
const REFUSALS = /Failed to load resource/;

const openTab = (page: Page) => page.getByRole('tab', { name: 'Batch' }).click();
const report = (page: Page) => page.getByRole('region', { name: 'Batch results' });
const reaches = (page: Page, state: string | RegExp) => report(page).getByRole('status').getByText(state).waitFor();
const column = (page: Page, place: number) => report(page).locator(`td:nth-child(${place})`).allInnerTexts();

async function download(page: Page): Promise<string[][]> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download CSV').click()]);
  const lines = readFileSync(await file.path(), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => line.split(','));
}

test('a design in a worker has the values and the result that the program gives it', async () => {
  const server = await TestServer.start();
  const engine = hostEngine(loadCore());
  const sweep = { load: { from: -0.1, to: 0.6, count: 8 }, E: { from: 1e5, to: 2e5, count: 4 } };
  const scene = beam({ duration: 0.02 });
  for (const result of await server.batch(scene, '--sweep', 'load=-0.1:0.6:8', '--sweep', 'E=1e5:2e5:4'))
    expect(await solve(engine, scene, result.index, valuesOf(sweep, result.index))).toEqual(result);
  expect((await solve(engine, failingBeam, 0, {})).status).toMatch(/^failed: .*stretch/);
  expect((await solve(engine, scene, 0, { E: -1 })).status).toMatch(/^invalid: materials.rubber.E/);
});

test('a batch runs on the server, is sorted and replayed, and outlasts the page', async () => {
  const server = await TestServer.start();
  const page = await visit({ scene: beam({ title: '<b>Beam</b>' }), at: server.address });
  await openTab(page);
  await page.getByLabel('Values of load').fill('6');
  await page.getByLabel('E from').fill('0');
  await page.getByLabel('Values of E').fill('');
  await until(() => button(page, 'Run batch').isDisabled()).toBe(true);
  await page.getByLabel('Values of E').fill('3');
  await button(page, 'Run batch').click();
  await reaches(page, '18 of 18, done');

  const expected = await server.batch(beam(), '--sweep', 'load=0:5:6', '--sweep', 'E=0:4MPa:3');
  const rows = (await download(page)).slice(1);
  expect(rows.filter((_, i) => i % 3 > 0).map((row) => Number(row[5]))).toEqual(
    expected.flatMap(({ probes }) => (probes.tip as number[] | undefined)?.[1] ?? []),
  );
  // The softest under the largest load sinks furthest, and those with no stiffness come last.
  await page.getByRole('button', { name: /^tip.y \(.m\)/ }).click();
  await until(async () => (await column(page, 1))[0]).toBe('16');
  expect((await column(page, 6)).slice(11, 13)).toEqual(['ok', 'invalid']);

  const map = page.getByRole('img', { name: 'Heat map of tip.y over load and E' }).locator('.u-over');
  const { width = 0, height = 0 } = (await map.boundingBox()) ?? {};
  await map.click({ position: { x: width * (3.5 / 6), y: height / 6 } });
  await page.getByText('Design 11: load = 3 N/m, E = 4 MPa.').waitFor();
  await page.getByText('Replayed to the last bit').waitFor();
  await page.getByLabel('and', { exact: true }).selectOption({ label: 'nothing' });
  await page.getByRole('img', { name: 'Plot of tip.y along load' }).waitFor();
  await button(page, 'Replay design 4').click();
  await page.getByText(/Design 4:.*Replayed to the last bit/s).waitFor();
  await button(page, 'Undo').click();
  await until(() => button(page, 'Undo').isDisabled()).toBe(true);

  // Another browser, with another design open.
  await page.close();
  const later = await visit({ example: 'new', at: server.address });
  await openTab(later);
  await reaches(later, '18 of 18, done');
  await button(later, 'Replay design 1').click();
  await later.getByText('Replayed to the last bit').waitFor();
  expect(await later.title()).toBe('<b>Beam</b> · Pliant');
  later.once('dialog', (dialog) => void dialog.accept());
  await button(later, 'Delete this job').click();
  await report(later).waitFor({ state: 'detached' });
  expect(await server.json('jobs')).toMatchObject({ total: 0 });
});

test('a hosted page uses a server with a token, and follows a job through a crash', async () => {
  const servers: string[] = [];
  const page = await visit({ scene: beam({ duration: 2 }), servers, expectedErrors: REFUSALS });
  const server = await TestServer.start('--token', 'sesame', '--allow-origin', page.url(), '--threads', '1');
  servers.push(server.address);
  await openTab(page);
  await page.getByText('Server: none').click();
  await page.getByLabel('Server address').fill(new URL(server.address).host);
  await button(page, 'Connect').click();
  await page.getByText('It needs its token.').waitFor();
  await page.getByLabel('Token').fill('sesame');
  await button(page, 'Connect').click();
  await page.getByText(`Server: ${new URL(server.address).host}`).waitFor();

  await page.getByLabel('Values of load').fill('100000');
  await button(page, 'Run batch').click();
  await reaches(page, /^[1-9].* running/);
  await server.kill();
  await page.getByText('The server does not answer').waitFor();
  await server.restart();
  await page.getByText('The server does not answer').waitFor({ state: 'detached' });
  await button(page, 'Cancel').click();
  await reaches(page, 'cancelled');
  const { jobs } = await server.json<{ jobs: Job[] }>('jobs', { headers: { Authorization: 'Bearer sesame' } });
  await reaches(page, new RegExp(`^${jobs[0].done.toLocaleString('en')} of 100,000`));
  expect((await column(page, 1)).length).toBeLessThan(100);
});

test('without a server it runs in workers, and goes on after a reload', async () => {
  const page = await visit({ scene: beam({ duration: 1 }), expectedErrors: REFUSALS });
  await openTab(page);
  await page.getByLabel('Values of load').fill('100000');
  await button(page, 'Run batch').click();
  await reaches(page, /^[1-9].* running/);
  await page.reload();
  await openTab(page);
  await reaches(page, /^[1-9].* running/);
  await button(page, 'Cancel').click();
  await reaches(page, 'cancelled');
  const indices = (await download(page)).slice(1).map(([index]) => index);
  expect(new Set(indices).size).toBe(indices.length);

  await page.getByLabel('Values of load').fill('3');
  await button(page, 'Run batch').click();
  await reaches(page, '3 of 3, done');
  const rows = await download(page);
  expect(rows.map((row) => row.slice(0, 3).join())).toEqual([
    'index,load,E',
    '0,0,1000000',
    '1,2.5,1000000',
    '2,5,1000000',
  ]);
  await page.reload();
  await openTab(page);
  await reaches(page, '3 of 3, done');
  expect(await download(page)).toEqual(rows);
  await button(page, 'Replay design 2').click();
  await page.getByText('Replayed to the last bit').waitFor();
});
