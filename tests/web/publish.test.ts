// Every way in which a demo reaches students.

import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import type { PliantScene } from 'pliant-web';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { scriptSnippet } from '../../web/src/embed/snippets';
import { packScene } from '../../web/src/storage/link';
import { beam, repositoryPath, runNatively } from '../wasm/support';
import { button, playInRealTime, until } from './browser';
import { drawn, ended, inline, scratchFolder, startClassroom, startHost } from './hosts';

const { host, open, publish } = await startClassroom();

const AWKWARD = '</script><!-- <img src=x> "$&" é';
const hashOf = (demo: Locator) => demo.evaluate(async (element: PliantScene) => (await element.run()).state_hash);

/** A second origin. */
async function otherHost(folder?: string, headers = {}) {
  const other = await startHost(folder, headers);
  onTestFinished(() => other.close());
  return other;
}

async function expectWorking(demo: Locator): Promise<void> {
  await ended(demo);
  expect((await drawn(demo)).width).toBeGreaterThan(100);
  expect(await demo.getByRole('figure').innerText()).toContain('µm');
}

async function openOffline(file: string): Promise<Page> {
  const page = await open(pathToFileURL(file).href, { offline: true });
  await page.getByRole('heading', { name: AWKWARD }).waitFor();
  return page;
}

test('the script works from a second origin: as a module with CORS, and as a classic script with no header', async () => {
  const [plain, shared] = [await otherHost(), await otherHost(undefined, { 'access-control-allow-origin': '*' })];
  const classic = `<script src="${plain.address}embed/pliant-scene.js"></script>`;
  const module = `<script type="module" src="${shared.address}embed/pliant-scene.js"></script>`;
  // People paste both lines for each demo.
  for (const script of [classic + classic, module]) {
    const page = await publish(script + inline(beam(), 'autoplay speed="1"'));
    await expectWorking(page.locator('pliant-scene'));
  }
});

test('the link opens the playground with the sliders as they are, though .wasm comes as text', async () => {
  const page = await publish(scriptSnippet(new URL(host.address), { src: `#scene=${await packScene(beam())}` }));
  await page.getByRole('link').waitFor();
  const before = await page.getByRole('link').getAttribute('href');
  await page.getByRole('slider', { name: 'load' }).press('End');
  await until(() => page.getByRole('link').getAttribute('href')).not.toBe(before);
  const hash = await hashOf(page.locator('pliant-scene'));
  const [playground] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Open in the playground' }).click(),
  ]);
  await playInRealTime(playground);
  await playground.getByText(hash).waitFor();
  expect(host.requests).toContainEqual(expect.stringMatching(/\.wasm$/));
});

test("the Embed dialog's lines, its iframe in a sandbox, and its file all run the design", async () => {
  const site = await otherHost();
  const page = await open(`${site.address}#scene=${await packScene(beam({ title: AWKWARD }))}`);
  await page.getByRole('slider', { name: 'load' }).waitFor();
  await playInRealTime(page);
  await button(page, 'Menu').click();
  await page.keyboard.press('Escape');
  await button(page, 'Embed in a page').waitFor({ state: 'hidden' });
  await button(page, 'Share').click();
  await button(page, 'Embed it in notes or slides').click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await preview.getByRole('slider', { name: 'E', exact: true }).waitFor();
  await page.getByRole('checkbox', { name: 'E', exact: true }).uncheck();
  await page.getByRole('checkbox', { name: 'Repeats' }).uncheck();
  await preview.getByRole('slider', { name: 'E', exact: true }).waitFor({ state: 'detached' });
  const hash = await hashOf(preview.locator('pliant-scene'));

  const lines = await page.getByLabel('Text to paste').inputValue();
  await button(page, 'Iframe').click();
  const frame = await page.getByLabel('Text to paste').inputValue();
  await button(page, 'One file').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the page').click()]);
  expect(download.suggestedFilename()).toBe('script_img_src_x_é.html');
  const file = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(file);
  await page.close();

  expect(lines.split('\n')).toHaveLength(2);
  const sandboxed = frame.replace('<iframe', '<iframe sandbox="allow-scripts"');
  for (const find of [
    async () => (await publish(lines)).locator('pliant-scene'),
    async () => (await publish(sandboxed)).frameLocator('iframe').locator('pliant-scene'),
    async () => (await openOffline(file)).locator('pliant-scene'),
  ]) {
    const demo = await find();
    await expectWorking(demo);
    expect([await demo.getByRole('slider').count(), await hashOf(demo)]).toEqual([2, hash]);
  }
});

test("every way to publish has the preview's values, sweep and speed", async () => {
  // F follows the load, and must go on doing so in the demo.
  const parameters = { ...(JSON.parse(beam()) as { parameters: object }).parameters, F: '2 * load' };
  const page = await open(`${host.address}#scene=${await packScene(beam({ title: AWKWARD, parameters }))}`);
  const save = async (label: string) => {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
    const file = join(scratchFolder(), 'demo.html');
    await download.saveAs(file);
    return file;
  };
  const setupOf = (demo: Locator) =>
    demo.evaluate(async (element: PliantScene) => {
      await element.ready;
      return [element.overrides, element.getAttribute('sweep'), element.getAttribute('speed')];
    });
  const sweep = 'E = 100000, 1400000, 2700000, 4000000';

  await button(page, 'Sweep E').click();
  await page.getByLabel('Speed', { exact: true }).selectOption('0.5× speed');
  await button(page, 'Menu').click();
  const exported = await save('Export a web page');
  await button(page, 'Menu').click();
  await button(page, 'Embed in a page').click();
  const preview = page.getByRole('dialog').locator('pliant-scene');
  expect(await setupOf(preview)).toEqual([{}, sweep, '0.5']);
  await page.getByRole('dialog').getByLabel('Speed').selectOption('Real time');
  for (const key of ['End', 'ArrowLeft']) await preview.getByRole('slider', { name: 'load' }).press(key);
  const text = () => page.getByLabel('Text to paste').inputValue();
  await until(text).toContain('values="load = 4.95"');
  const hash = await hashOf(preview);
  const lines = await text();
  await button(page, 'Iframe').click();
  const frame = await text();
  await button(page, 'Address').click();
  const address = await text();
  await button(page, 'One file').click();
  const file = await save('Download the page');
  // The preview's keys are the dialog's, and not those of the editor behind it.
  await preview.getByRole('slider', { name: 'load' }).press('Escape');
  await preview.waitFor({ state: 'detached' });
  await page.close();

  for (const find of [
    () => publish(lines),
    async () => (await publish(frame)).frameLocator('iframe'),
    () => open(address),
    () => openOffline(file),
  ]) {
    const demo = (await find()).locator('pliant-scene');
    await until(() => demo.getByRole('figure').count()).toBe(2); // A sweep plots x and y apart.
    expect([await setupOf(demo), await hashOf(demo)]).toEqual([[{ load: 4.95 }, sweep, '1'], hash]);
    await demo.page().close();
  }
  const demo = (await openOffline(exported)).locator('pliant-scene');
  expect(await setupOf(demo)).toEqual([{}, sweep, '0.5']);
});

test('the page, a demo and a lesson work in a language that is no language tag', async () => {
  const prelude = () => Object.defineProperty(navigator, 'language', { value: 'C' });
  for (const path of ['#ten_designs/slot', 'embed/frame.html#example=ten_designs/slot', 'course/tendons.html']) {
    const page = await open(host.address + path, { prelude });
    await page.locator('.uplot').first().waitFor();
    await page.close();
  }
});

test("the iframe page takes only a demo's own attributes from its address", async () => {
  const page = await open(
    `${host.address}embed/frame.html?example=strip#theme=dark&onclick=x&playground=https://example.org`,
  );
  await page.getByRole('figure').waitFor();
  expect(await page.getByRole('link').getAttribute('href')).toContain(`${host.address}index.html#scene=`);
  expect(await page.locator('pliant-scene').evaluate((demo) => demo.getAttributeNames())).toEqual(['example', 'theme']);
});

test('pliant export writes one file that works offline, or says why it cannot', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'beam.json'), beam({ title: AWKWARD }));
  const pliant = (words: string, env = process.env) => {
    const { status, stderr } = spawnSync(repositoryPath('build/bin/pliant'), words.split(' '), {
      cwd,
      env,
      encoding: 'utf8',
    });
    return `${status} ${stderr}`;
  };
  expect(pliant('export beam.json --set load=3 -o demo.html')).toMatch(/^0 Wrote demo\.html/);
  const demo = (await openOffline(join(cwd, 'demo.html'))).locator('pliant-scene');
  expect(await hashOf(demo)).toBe(runNatively(join(cwd, 'beam.json'), '--set', 'load=3').state_hash);
  await demo.getByRole('button', { name: 'Save the scene' }).waitFor();

  const before = readFileSync(join(cwd, 'demo.html'));
  expect(pliant('export beam.json --set E=-1MPa -o demo.html')).toMatch(/^2 .*materials\.rubber\.E/);
  expect(pliant('export beam.json -o beam.json')).toMatch(/^2 .*end it in .*\.html/);
  expect(pliant('export beam.json -o no/demo.html')).toMatch(/^2 .*no\/demo\.html/);
  expect(pliant('export beam.json -o demo.html', { PLIANT_WEB: repositoryPath('web') })).toMatch(/^2 .*run build/);
  expect(readFileSync(join(cwd, 'demo.html')).equals(before)).toBe(true);
  expect(readdirSync(cwd)).toEqual(['beam.json', 'demo.html']);
});

test('the npm package installs alone, and works with its types in Node and in a new Vite project', async () => {
  const cwd = scratchFolder();
  const command = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const files = {
    'package.json': '{"type": "module"}',
    'beam.json': beam(),
    'node.js': `
      import 'pliant-web';
      import { readFileSync } from 'node:fs';
      import { examples, run, simulate } from 'pliant-web/engine';
      const mistake = await simulate({ pliant: 1 }).catch(({ kind, path }) => [kind, path]);
      const strip = await simulate(examples.strip);
      strip.step();
      const result = await run(readFileSync('beam.json'), { E: '2 MPa' });
      console.log(JSON.stringify({ result, mistake, time: strip.time, nodes: strip.positions('strip').length / 2 }));`,
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
    'main.ts': `
      import 'pliant-web';
      import { examples, run, type RunResult } from 'pliant-web/engine';
      const demo = document.body.appendChild(document.createElement('pliant-scene'));
      demo.setAttribute('example', 'strip');
      demo.addEventListener('step', ({ detail }) => detail.time.toFixed());
      // @ts-expect-error: a value is a number or text.
      const wrong = () => demo.set('P', []);
      Promise.all([demo.run(), run(examples.strip)]).then((results: RunResult[]) => {
        document.title = results.map(({ state_hash }) => state_hash).join();
      });`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const [{ filename }] = JSON.parse(command('npm', 'pack', '--json', repositoryPath('web'))) as { filename: string }[];
  command('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${filename}`);
  expect(readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['pliant-web']);

  expect(JSON.parse(command('node', 'node.js'))).toEqual({
    result: { ...runNatively(join(cwd, 'beam.json'), '--set', 'E=2MPa'), solve_seconds: expect.any(Number) as number },
    mistake: ['input', 'bodies'],
    time: 0.002,
    nodes: 73 * 7,
  });
  command(
    repositoryPath('web/node_modules/.bin/tsc'),
    ...'--strict --noEmit --module nodenext --target es2022 main.ts'.split(' '),
  );

  await build({ configFile: false, root: cwd, base: './', logLevel: 'error' });
  const page = await open((await otherHost(join(cwd, 'dist'))).address);
  const { state_hash } = runNatively('examples/strip.json');
  await until(() => page.title()).toBe(`${state_hash},${state_hash}`);
});

test('the course leads through seven lessons, whose demos load and whose buttons name real parameters', async () => {
  const page = await open(`${host.address}course/index.html`, {
    reducedMotion: 'reduce',
    viewport: { width: 360, height: 700 },
  });
  const lessons = await page
    .locator('.lessons a')
    .evaluateAll((links: HTMLAnchorElement[]) => links.map(({ href }) => href));
  expect(lessons).toHaveLength(7);
  await page.goto(lessons[0]);
  for (const [index, lesson] of lessons.entries()) {
    if (index > 0) await page.locator('[rel=next]').click();
    await page.waitForURL(lesson);
    for (const experiment of await page.locator('.experiment').all()) {
      await experiment.getByRole('figure').first().waitFor();
      expect(await experiment.locator('.warning, .problem').allInnerTexts()).toEqual([]);
      expect(await experiment.locator('[data-right]').count()).toBe(1);
      const parameters = await experiment
        .locator('pliant-scene')
        .evaluate((demo: PliantScene) => Object.keys(demo.parameters));
      const named = await experiment
        .locator('[data-set]')
        .evaluateAll((all) => all.flatMap(({ dataset }) => dataset.set?.match(/\w+(?==)/g) ?? []));
      expect(parameters).toEqual(expect.arrayContaining(named));
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }

  await page.getByLabel('A little over half').check();
  await button(page, 'Search from here').click();
  await page.locator('button.search:enabled').waitFor();
  await page.locator('pliant-scene').scrollIntoViewIfNeeded();
  const stated = await page.locator('[data-fact="budget.found"]').textContent();
  await until(() => page.locator('[data-compare] tbody td').allInnerTexts()).toEqual([
    stated,
    expect.stringMatching(/mm$/),
    expect.stringMatching(/%$/),
  ]);
  expect(await page.locator('.verdict').textContent()).toBe('You predicted it.');
});
