// What each release wrote must open in every later one. The folders beside this file never change.

import { copyFileSync, readdirSync, readFileSync, rmSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, describe, expect, test } from 'vitest';
import type { Job, Result } from '../../web/src/batch/job';
import { readScene } from '../../web/src/design/design';
import { FORMAT } from '../../web/src/design/scene';
import { orThrow } from '../../web/src/engine/core';
import { loadCore, read, repositoryPath, runNatively } from '../wasm/support';
import { button, startSite, until } from '../web/browser';
import { TestServer } from '../web/server';

const visit = await startSite();
const core = await loadCore();
const releases = readdirSync(repositoryPath('tests/releases')).filter((name) => /^\d/.test(name));

const scratch = mkdtempSync(join(tmpdir(), 'pliant-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** What the changelog says to give the scene, its contact and each body, for the results of that version. */
const FORMER_DEFAULTS: Partial<Record<string, { scene: object; contact: object; body: object }>> = {
  '0.1': { scene: { integrator: 'euler' }, contact: { law: 'diff2dfem' }, body: { order: 1, fill_keeps_mass: true } },
};

describe.each(releases)('from version %s', (release) => {
  const folder = `tests/releases/${release}`;
  const text = (name: string) => read(`${folder}/${name}`).toString();

  test('a scene that asks for what were the defaults runs to the same result, within a thousandth', () => {
    const then = JSON.parse(text('result.json')) as ReturnType<typeof runNatively>;
    const scene = readScene(text('scene.json'));
    const former = FORMER_DEFAULTS[release];
    const contact = { ...former?.contact, ...scene?.contact };
    const bodies = scene?.bodies?.map((body) => ({ ...former?.body, ...body }));
    const file = join(scratch, `${release}.json`);
    writeFileSync(file, JSON.stringify({ ...former?.scene, ...scene, contact, bodies }));
    const now = runNatively(file);
    expect([now.steps, Object.keys(now.probes)]).toEqual([then.steps, Object.keys(then.probes)]);
    for (const name of Object.keys(then.probes)) {
      const [was, is] = [then, now].map(({ probes }) => [probes[name]].flat());
      const change = Math.hypot(...was.map((value, axis) => is[axis] - value));
      expect(change, name).toBeLessThanOrEqual(1e-3 * Math.hypot(...was));
    }
  });

  async function expectScene(page: Page): Promise<void> {
    const hash = page.getByRole('region', { name: 'Run' }).locator('code');
    await until(() => hash.allInnerTexts()).toEqual([runNatively(`${folder}/scene.json`).state_hash]);
    await button(page, 'Menu').click();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as a file').click()]);
    const saved = readFileSync(await download.path(), 'utf8');
    expect(readScene(saved)).toEqual(JSON.parse(orThrow(core.plainJson(text('scene.json'), {})).json));
    expect(readScene(saved)?.pliant).toBe(FORMAT);
    // But for the values that the migration respells, it is the same text, with every comment.
    const skeleton = (scene: string) =>
      scene.replace(/\/\/.*|\/\*[^]*?\*\/|("[^"]*"|[-\d][\d.e-]*)/g, (token, value) => (value ? '0' : token));
    expect(skeleton(saved)).toBe(skeleton(text('scene.json')));
  }

  test('a link opens its scene, to the last comment, and runs it', async () => {
    await expectScene(await visit({ example: text('link.txt').trim().split('#')[1] }));
  });

  test("a browser's kept design opens whole", async () => {
    const stored = JSON.parse(text('storage.json')) as Record<string, string>;
    const fill = (entries: typeof stored) => void (location.host && Object.assign(localStorage, entries));
    await expectScene(await visit({ prepare: (page) => page.addInitScript(fill, stored) }));
  });

  test('a database gives the same answers, knows its keys, and finishes its work', async () => {
    const server = await TestServer.start();
    await server.kill();
    const data = join(server.folder, 'jobs');
    rmSync(data, { recursive: true });
    mkdirSync(data);
    copyFileSync(repositoryPath(`${folder}/jobs.sqlite`), join(data, 'jobs.sqlite'));
    await server.restart();

    const answers = Object.entries(JSON.parse(text('answers.json')) as Record<string, string>);
    expect(answers).toHaveLength(10);
    for (const [path, answer] of answers) {
      const body = Buffer.from(await (await server.ask(path)).arrayBuffer()).toString();
      // A later version may say more.
      if (answer.startsWith('{')) expect(JSON.parse(body), path).toMatchObject(JSON.parse(answer) as object);
      else if (path.endsWith('events'))
        expect(body.match(/^(id|event):.*/gm)).toEqual(answer.match(/^(id|event):.*/gm));
      else expect(body, path).toBe(answer);
    }

    const { jobs } = await server.json<{ jobs: Job[] }>('jobs');
    expect(jobs.map(({ status }) => status).slice(1)).toEqual(['cancelled', 'done']);
    const unfinished = `jobs/${jobs[0].id}`;
    await server.ended(unfinished);
    const { results } = await server.json<{ results: Result[] }>(`${unfinished}/results`);
    expect(results.map(({ status }) => status)).toEqual(['ok', 'ok']);

    const body = await (await server.ask(`${unfinished}/request`)).text();
    const again = { method: 'POST', body, headers: { 'Idempotency-Key': 'unfinished' } };
    expect((await server.json<Job>('jobs', again)).id).toBe(jobs[0].id);
  });
});
