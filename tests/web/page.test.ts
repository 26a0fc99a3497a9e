// The page round the stage: the gallery, the inspector, the text, and keeping and sharing.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readScene } from '../../web/src/design/design';
import { light } from '../../web/src/view/palette';
import { beam, exampleFiles, runNatively } from '../wasm/support';
import { button, firstFrameBytes, keptScene, playInRealTime, startSite, until } from './browser';

const visit = await startSite();

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const title = (page: Page) => field(page, 'Title').inputValue();
const part = (page: Page, name: string) => page.getByRole('region', { name: 'Parts' }).getByText(name, { exact: true });
const notice = (page: Page) => page.locator('#notice').innerText();
const pageHash = (page: Page) => page.getByRole('region', { name: 'Run' }).locator('code').allInnerTexts();

async function type(page: Page, name: string, text: string): Promise<void> {
  await field(page, name).fill(text);
  await page.keyboard.press('Enter');
}

async function fromMenu(page: Page, item: string) {
  await button(page, 'Menu').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, item).click()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

test('under 750 kB come before the first frame, and the gallery pictures every example', async () => {
  const { page, bytes } = await firstFrameBytes(visit);
  expect(bytes).toBeGreaterThan(200_000);
  expect(bytes).toBeLessThan(750_000);

  await button(page, 'Pause').or(button(page, 'Play')).click();
  await button(page, 'Gallery').click();
  const examples = page.getByRole('region', { name: 'Examples' });
  await until(() => examples.locator('a img').count()).toBe(exampleFiles.length);
  await examples.locator('a[href="#strip"]').click();
  await until(() => title(page)).toContain('strip');
  await button(page, 'New').click();
  await page.getByRole('link', { name: 'tendon' }).click();
  await part(page, 'cable').waitFor();
  await page.goBack();
  await until(() => title(page)).toContain('strip');
});

test('what the inspector edits is saved with its units and notes, and runs natively to the same hash', async () => {
  const page = await visit({ scene: beam({ title: 'A beam', 'x-lab': { bench: 3 } }) });
  await playInRealTime(page);
  await part(page, 'beam').click();
  expect(await field(page, 'Size x, mm').inputValue()).toBe('16');
  await type(page, 'Size y, mm', '6');
  await type(page, 'Name', 'arm');
  await part(page, 'rubber').click();
  await button(page, 'Make a slider of Poisson’s ratio').click();
  await page.getByRole('slider', { name: 'Poisson’s ratio of rubber' }).press('ArrowLeft');

  await part(page, 'weight').click();
  await page.getByLabel('Force y signal').selectOption('Wave');
  await type(page, 'Force y period, s', '2 Hz');
  await page.getByText('is a frequency (1/s), but this takes a time (s)').waitFor();
  await type(page, 'Force y period, s', '80 ms');
  await page.getByLabel('Force x signal').selectOption('Curve');
  const keyframe = page.getByRole('slider', { name: 'Force x, keyframe 2' });
  await keyframe.hover();
  await page.mouse.down();
  await page.getByRole('group', { name: 'Force x against time' }).hover();
  await page.mouse.up();
  await until(async () => Number(await keyframe.getAttribute('aria-valuenow'))).toBeCloseTo(2.3, 0);

  const file = await fromMenu(page, 'Save as a file');
  expect(file.name).toBe('a_beam.json');
  expect(readScene(readFileSync(file.path, 'utf8'))).toMatchObject({
    'x-lab': { bench: 3 },
    parameters: { nu: { value: 0.398 } },
    materials: { rubber: { E: 'E', nu: 'nu' } },
    bodies: [{ name: 'arm', pixels: { size: [0.016, '6 mm'] } }],
    actuators: [{ body: 'arm' }, { force: [{ ease: 'smooth' }, '-load * sin(2 * pi * t / (80 ms))'] }],
  });
  await until(() => pageHash(page)).toEqual([runNatively(file.path).state_hash]);
});

test('the inspector switches water and scales on, chooses what fills a chamber, and makes a part round', async () => {
  const pixels = { rows: ['####', '#..#', '####'], size: ['8 mm', '6 mm'] };
  const actuators = [{ name: 'air', type: 'pressure', body: 'cell', pressure: '5 kPa' }];
  const probes = [
    { name: 'supplied', type: 'work' },
    { name: 'half', type: 'expression', expression: 'supplied / 2' },
  ];
  const page = await visit({ scene: beam({ bodies: [{ name: 'cell', pixels }], actuators, probes }) });
  await playInRealTime(page);
  const switchOn = async (owner: string, name: string) => {
    await part(page, owner).click();
    await page.getByText(new RegExp(`^More: .*${name}`, 'i')).click();
    await page.getByRole('checkbox', { name }).check();
  };
  await switchOn('cell', 'Directional friction');
  await switchOn('Scene', 'Fluid');
  await type(page, 'Drag x', '1');
  await page.getByLabel('Plane').selectOption('axisymmetric');
  await part(page, 'air').click();
  await page.getByLabel('Filled by').selectOption('air through a valve');
  await field(page, 'Resistance, kPa s/mL').waitFor();
  expect(await page.locator('option[value="probes end_tension"]').getAttribute('disabled')).toBe('');

  const file = await fromMenu(page, 'Save as a file');
  expect(readScene(readFileSync(file.path, 'utf8'))).toMatchObject({
    fluid: { drag: [1, 0.01] },
    bodies: [{ pixels: { center: ['4 mm', 0] }, directional_friction: { along: [1, 0] } }],
    actuators: [{ gas: { supply: '5 kPa' } }],
    probes,
  });
  await until(() => pageHash(page)).toEqual([runNatively(file.path).state_hash]);
});

test('undo, redo, a reload, another tab and a shared link all give the design back', async () => {
  const page = await visit({ scene: beam({ title: 'First' }) });
  await part(page, 'beam').click();
  await type(page, 'Title', 'Zweite Übung');
  await type(page, 'Friction', '0.7');
  await button(page, 'Undo').click();
  await until(() => field(page, 'Friction').inputValue()).toBe('');
  await field(page, 'Friction').press('Control+z');
  await until(() => title(page)).toBe('First');
  await page.keyboard.press('Control+Shift+z');
  await button(page, 'Redo').click();

  await page.reload();
  await part(page, 'beam').click();
  expect([await title(page), await field(page, 'Friction').inputValue()]).toEqual(['Zweite Übung', '0.7']);

  await playInRealTime(page);
  await button(page, 'Share').click();
  const link = new URL(await field(page, 'Link').inputValue());
  const friend = await visit({ example: link.hash.slice(1) });
  await playInRealTime(friend);
  await until(() => title(friend)).toBe('Zweite Übung');
  await until(async () => (await pageHash(friend)).length).toBe(1);
  await until(() => pageHash(page)).toEqual(await pageHash(friend));
  await friend.evaluate((hash) => (location.hash = hash), link.hash.slice(0, -20));
  await until(() => notice(friend)).toContain('cut short');
  await friend.close();

  // With no unload event, and no hash in the address.
  await page.keyboard.press('Escape');
  await type(page, 'Title', 'Third');
  await until(async () => (await keptScene(page))?.title).toBe('Third');
  const next = await page.context().newPage();
  await next.goto(link.href.replace(link.hash, ''));
  await until(() => title(next)).toBe('Third');
});

test('opened and dropped files become designs of their own, which can be deleted and brought back', async () => {
  const page = await visit({ example: 'new' });
  await until(() => title(page)).toBe('Untitled');
  await button(page, 'Menu').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open a file').click()]);
  const buffer = Buffer.from(`\ufeff// From Notepad\r\n${beam({ title: 'Opened' })}`, 'utf16le');
  await chooser.setFiles({ name: 'a.json', mimeType: 'application/json', buffer });
  await until(() => title(page)).toBe('Opened');

  const drop = async (text: string) => {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], 'b.json'));
      return transfer;
    }, text);
    await page.dispatchEvent('#stage', 'drop', { dataTransfer });
  };
  await drop('t,x\n0,1');
  await until(() => notice(page)).toContain('“b.json” is not a scene file');
  const markup = '<img src=x><b>Dropped</b>';
  await drop(beam({ title: markup, description: markup }));
  await until(() => title(page)).toBe(markup);

  await button(page, 'Gallery').click();
  const designs = () => page.getByRole('region', { name: 'Your designs' }).locator('.caption').allInnerTexts();
  await until(designs).toEqual([markup, 'Opened']);
  expect(await page.locator('img[src=x]').count()).toBe(0);
  await button(page, 'Delete Opened').click();
  await until(designs).toEqual([markup]);
  await button(page, 'Bring it back').click();
  await until(designs).toEqual([markup, 'Opened']);

  // The button that had the focus is gone, and Escape is still the dialog's.
  await button(page, 'Delete Opened').click();
  await page.getByRole('navigation', { name: 'Tools' }).getByRole('button').first().waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
});

test('the text and the design follow each other, with completion and with mistakes at their line', async () => {
  const page = await visit({ scene: beam().replace('{', '{\n  // Mine\n  "title": "Typed",\n  ') });
  await page.getByRole('tab', { name: 'Text' }).click();
  const text = field(page, 'Scene text');
  const marked = () =>
    page
      .locator('.cm-lintRange-error')
      .allInnerTexts()
      .then((pieces) => pieces.join(''));
  await text.getByText('"Typed"').click();
  await page.keyboard.press('End');
  await page.keyboard.type('\n"gra');
  await page.getByRole('option', { name: 'gravity' }).click();
  await page.keyboard.insertText('[0, "-g"],');
  await until(() => page.getByRole('alert').innerText()).toContain('gravity[1]');
  await until(marked).toBe('"-g"');

  await page.keyboard.insertText(',');
  await until(marked).toBe('"gravity": [0, "-g"],,');
  for (let count = 0; count < 5; count++) await page.keyboard.press('Backspace');
  await page.keyboard.insertText('9.81"],');
  await until(marked).toBe('');
  await until(async () => (await keptScene(page))?.gravity).toEqual([0, '-9.81']);

  await type(page, 'Title', 'From outside');
  await until(() => text.innerText()).toMatch(/\/\/ Mine\s+"title": "From outside"/);
  await text.press('Control+z');
  await until(() => title(page)).toBe('Typed');
});

test('the menu gives a picture, a video and the probes', async () => {
  const page = await visit({ scene: beam({ title: 'Beam', duration: 0.02 }) });
  await until(async () => (await pageHash(page)).length).toBe(1);
  const read = async (item: string) =>
    fromMenu(page, item).then(({ name, path }) => [name, readFileSync(path, 'latin1')]);
  expect(await read('Export a picture')).toEqual(['beam.png', expect.stringMatching(/^\x89PNG/)]);
  expect(await read('Export probes as CSV')).toEqual([
    'beam.csv',
    expect.stringMatching(/tip.*\n0,.*\n0\.01,.*\n0\.02,/s),
  ]);
  expect(await read('Export a video')).toEqual([
    expect.stringMatching(/^beam\.(mp4|webm)$/),
    expect.stringMatching(/ftyp|webm/),
  ]);
});

test('it fits a phone, works by touch, follows the theme, and names every control', async () => {
  const viewport = { width: 360, height: 640 };
  const page = await visit({ scene: beam(), viewport, hasTouch: true, isMobile: true, colorScheme: 'dark' });
  const theme = () => page.locator('html').getAttribute('data-theme');
  const size = () => page.evaluate(() => ({ width: document.body.scrollWidth, height: document.body.scrollHeight }));
  await page.getByRole('tab', { name: 'Design' }).tap();
  await part(page, 'weight').tap();
  await field(page, 'Force x, N/m').waitFor();
  expect([await size(), await theme()]).toEqual([viewport, 'dark']);
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(
    /- (button|textbox|combobox|slider|spinbutton|checkbox)(?! ")/,
  );

  await button(page, 'Menu').tap();
  await button(page, 'Light or dark').tap();
  await page.reload();
  await until(theme).toBe('light');
  await page.keyboard.press('?');
  expect(await page.getByRole('dialog', { name: 'Help' }).innerText()).toMatch(/Undo\s+Ctrl\+Z/);
});

/** The middle and the width of what is drawn over the stage in the accent colour. */
function dashedTarget(page: Page) {
  return page
    .locator('#stage canvas')
    .last()
    .evaluate((canvas: HTMLCanvasElement, accent) => {
      const { data = [] } = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
      const [xs, ys]: number[][] = [[], []];
      for (let i = 0; i < data.length; i += 4) {
        if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) !== accent) continue;
        xs.push((i / 4) % canvas.width);
        ys.push(Math.floor(i / 4 / canvas.width));
      }
      const middle = (places: number[]) => (Math.min(...places) + Math.max(...places) + 1) / 2;
      const { left, top } = canvas.getBoundingClientRect();
      return { x: left + middle(xs), y: top + middle(ys), width: Math.max(...xs) - Math.min(...xs) };
    }, light.accent);
}

test('the guide leads a newcomer with an unsteady hand to a finger that bends', async () => {
  const page = await visit({ scene: beam(), newcomer: true });
  const step = (text: string) => page.getByRole('region', { name: 'Guide' }).getByText(text).waitFor();
  await button(page, 'Start').click();
  await step('1 of 4');
  // The spine's target is 67 mm long, and its middle is at (0, 2.5 mm).
  await until(async () => (await dashedTarget(page)).width).toBeGreaterThan(400);
  const { x, y, width } = await dashedTarget(page);
  const drag = async (...path: number[]) => {
    const to = (i: number) => page.mouse.move(x + (width / 67) * path[i], y - (width / 67) * (path[i + 1] - 2.5));
    await to(0);
    await page.mouse.down();
    await to(path.length - 2);
    await page.mouse.up();
  };
  await drag(-33.6, 0.4, 34.4, 5.3);
  await step('2 of 4');
  for (const [index, slip] of [0.4, -0.7, 0.9, -0.4].entries())
    await drag(-34 + 18 * index + slip, 26 + slip, -20 + 18 * index - slip, 2 - slip);
  await step('3 of 4');
  await drag(-34, 12);
  await step('4 of 4');
  await drag(-9, 14);
  await step('That is your finger');

  await page.getByLabel('Add a part').selectOption('probes angle');
  await page.getByLabel('Nodes').selectOption('side');
  await page.getByLabel('Side', { exact: true }).selectOption('right');
  const angle = page.getByRole('figure', { name: 'angle' }).locator('.reading');
  await until(async () => parseFloat((await angle.innerText()).replace('−', '-'))).toBeLessThan(-45);
});
