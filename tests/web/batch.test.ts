// The Batch tab, with a real server and without one.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { resultCsv } from '../../web/src/batch/csv';
import { type Job, valuesOf } from '../../web/src/batch/job';
import { solve } from '../../web/src/batch/solve';
import { hostEngine } from '../../web/src/engine/host';
import { beam, failingBeam, loadCore, loadReaders } from '../wasm/support';
import { button, playInRealTime, startSite, until } from './browser';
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

const withoutChecksums = (csv: string) => csv.replace(/,[\w-]+$/gm, '');

test("a browser batch's CSV is the program's, but for the checksum", async () => {
  const server = await TestServer.start();
  const { parameters, probes } = JSON.parse(beam()) as { parameters: object; probes: object[] };
  const scene = beam({
    duration: 0.02,
    parameters: { ...parameters, steps: '2 * load', tiny: 1e-4, small: 1.5e-3, vast: 2e15 },
    probes: [...probes, { name: 'status', type: 'max_strain', body: 'beam' }],
  });
  const page = await visit({ scene, expectedErrors: REFUSALS });
  await openTab(page);
  await page.getByLabel('Values of load').fill('3');
  await page.getByLabel('E from').fill('0');
  await page.getByLabel('Values of E').fill('2');
  await button(page, 'Run batch').click();
  await reaches(page, '6 of 6, done');
  const csv = (await download(page)).map((row) => `${row.join()}\n`).join('');
  expect(csv).toBe(withoutChecksums(await server.batchCsv(scene, '--sweep', 'load=0:5:3', '--sweep', 'E=0:4MPa:2')));
  expect(csv).toMatch(/^index,scene,load,E,steps_parameter,.*,state_hash,status\n.*invalid.*\n.*,[\da-f]{16},ok\n/);

  const [result] = await server.batch(scene, '--sweep', 'load=0:5:2');
  for (const state_hash of ['1234567890123456', '1234567890123e45'])
    expect(resultCsv(await loadReaders(), [], [{ ...result, state_hash }])).toContain(`,'${state_hash},`);
});

test('a batch runs on the server, is sorted and replayed, and outlasts the page', async () => {
  const server = await TestServer.start();
  const page = await visit({ scene: beam({ title: '<b>Beam</b>' }), at: server.address });
  await playInRealTime(page);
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
  await playInRealTime(later);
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
  expect(rows.map((row) => row.slice(0, 4).join())).toEqual([
    'index,scene,load,E',
    '0,scene,0,1000000',
    '1,scene,2.5,1000000',
    '2,scene,5,1000000',
  ]);
  await page.reload();
  await openTab(page);
  await reaches(page, '3 of 3, done');
  expect(await download(page)).toEqual(rows);
  await playInRealTime(page);
  await button(page, 'Replay design 2').click();
  await page.getByText('Replayed to the last bit').waitFor();
  // A demo is of what is on the stage.
  await button(page, 'Menu').click();
  await button(page, 'Embed in a page').click();
  await until(() => page.locator('pliant-scene').getByRole('slider', { name: 'load' }).inputValue()).toBe('5');
});

/** Whether a tab's workers keep starting designs. */
async function isSolving(page: Page): Promise<boolean> {
  const before = await page.evaluate<number>('opened');
  await page.waitForTimeout(1000);
  return (await page.evaluate<number>('opened')) > before;
}

/** In the page: counts the designs that workers are asked to build. */
function countDesigns(): void {
  const counter = Object.assign(window, { opened: 0 });
  const apply = (post: () => void, worker: Worker, given: { method?: string }[]): unknown => {
    if (given[0].method === 'open') counter.opened++;
    return Reflect.apply(post, worker, given);
  };
  Reflect.set(Worker.prototype, 'postMessage', new Proxy(Reflect.get(Worker.prototype, 'postMessage'), { apply }));
}

test('one tab at a time runs a browser batch, and any tab cancels or deletes it for good', async () => {
  const prepare = async (page: Page) => {
    await page.context().addInitScript(countDesigns);
  };
  const first = await visit({ scene: beam({ duration: 0.02 }), prepare, expectedErrors: REFUSALS });
  const anotherTab = async () => {
    const page = await first.context().newPage();
    await page.goto(new URL('#new', first.url()).href);
    await openTab(page);
    return page;
  };
  const solvers = async (...tabs: Page[]) => (await Promise.all(tabs.map(isSolving))).filter(Boolean).length;
  const count = async (page: Page) =>
    parseInt((await report(page).getByRole('status').innerText()).replaceAll(',', ''));
  await openTab(first);
  await first.getByLabel('Values of load').fill('100000');
  await button(first, 'Run batch').click();
  await reaches(first, /^[1-9].* running/);

  const [second, third] = [await anotherTab(), await anotherTab()];
  await reaches(third, /^[1-9].* running/);
  await until(() => solvers(first, second, third)).toBe(1);
  await first.goto(new URL('course/index.html', first.url()).href);
  await until(() => solvers(second, third)).toBe(1);

  const [idle, busy] = (await isSolving(second)) ? [third, second] : [second, third];
  await button(idle, 'Cancel').click();
  for (const tab of [idle, busy]) await reaches(tab, 'cancelled');
  await until(() => solvers(idle, busy)).toBe(0);
  const indices = new Set((await download(idle)).slice(1).map(([index]) => index));
  expect([await count(idle), await count(busy)]).toEqual([indices.size, indices.size]);

  const remove = async (page: Page) => {
    page.once('dialog', (dialog) => void dialog.accept());
    await button(page, 'Delete this job').click();
    await report(page).waitFor({ state: 'detached' });
  };
  await remove(busy);
  await busy.close();
  await first.goBack();
  await openTab(first);
  await first.getByLabel('Values of load').fill('99999');
  await button(first, 'Run batch').click();
  await reaches(idle, /^[1-9].* of 99,999, running/);
  await remove(idle);
  await report(first).waitFor({ state: 'detached' });
  await until(() => solvers(first, idle)).toBe(0);
  expect(await idle.evaluate(shelvedRecords)).toEqual([0, 0]);
});

/** In the page: how many jobs and results the browser keeps. */
async function shelvedRecords(): Promise<number[]> {
  const result = <Value>(request: IDBRequest<Value>) =>
    new Promise<Value>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open('pliant.batches'));
  return Promise.all(['jobs', 'results'].map((name) => result(database.transaction(name).objectStore(name).count())));
}

test('a batch that version 0.1 left unfinished goes on, and keeps its results', async () => {
  const scene = beam();
  const job = { id: 'old', status: 'running', done: 1, total: 3, progress: 1 / 3, title: 'Old', varied: ['load'] };
  const kept = {
    job: { ...job, created: '2026-01-01T00:00:00.000Z' },
    grid: { scene: JSON.parse(scene) as object, sweep: { load: { from: 0, to: 5, count: 3 } } },
  };
  const result = { ...(await solve(hostEngine(loadCore()), scene, 1, { load: 2.5 })), state_hash: 'kept' };
  const page = await visit({ scene, expectedErrors: REFUSALS });
  await page.evaluate(
    async (old) => {
      const request = indexedDB.open('pliant.batches', 1);
      request.onupgradeneeded = () => {
        request.result.createObjectStore('jobs').put(old.kept, 'old');
        request.result.createObjectStore('results').put(old.result, ['old', 1]);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
    },
    { kept, result },
  );
  await openTab(page);
  await reaches(page, '3 of 3, done');
  expect((await download(page)).map((row) => row.at(-2) === 'kept')).toEqual([false, false, true, false]);
});

test('a browser with no storage still runs a batch, and says that it cannot keep it', async () => {
  const prepare = async (page: Page) => {
    await page.addInitScript("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }");
  };
  const page = await visit({ scene: beam(), prepare, expectedErrors: REFUSALS });
  await openTab(page);
  await page.getByLabel('Values of load').fill('3');
  await button(page, 'Run batch').click();
  await reaches(page, '3 of 3, done');
  await page.getByText('The browser cannot keep these results').waitFor();
  expect((await download(page)).map(([index]) => index)).toEqual(['index', '0', '1', '2']);
});
