import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { beam, exampleFiles, failingBeam, runNatively } from '../wasm/support';
import { colouredArea, startSite } from './browser';

const visit = await startSite();

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const until = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 120_000 });
const clock = (page: Page) => page.getByRole('timer').innerText();
const time = async (page: Page) => parseFloat(await clock(page));

function probe(page: Page, name: string): Promise<string> {
  return page.getByRole('region', { name: 'Probes' }).locator('div', { hasText: name }).locator('dd').innerText();
}

function numbersIn(text: string): number[] {
  return (text.replaceAll('−', '-').match(/-?[\d.]+/g) ?? []).map(Number);
}

test('the PneuNet curls with no click, as far as it does natively', async () => {
  const page = await visit();
  await until(() => clock(page)).toBe('540 / 540 ms');
  const curl = (runNatively('examples/pneunet.json').probes.curl as number) * (180 / Math.PI);
  expect(Math.abs(curl)).toBeGreaterThan(150);
  expect(numbersIn(await probe(page, 'curl'))[0]).toBeCloseTo(curl, 1);
  expect(await page.locator('.speed').innerText()).toMatch(/^[\d.]+× real time$/);

  const curled = await colouredArea(page);
  await button(page, 'Reset').click();
  await until(() => time(page)).toBe(0);
  const straight = await colouredArea(page);
  expect(straight.width / straight.height).toBeCloseTo(58.5 / 9, 0);
  expect(curled.width / curled.height).toBeLessThan(1);
  expect(curled.pixels).toBeGreaterThan(10_000);
});

test('play, pause, step and reset work by pointer and by keyboard', async () => {
  const page = await visit({ scene: beam({ duration: 900 }) });
  await until(() => time(page)).toBeGreaterThan(0);
  await button(page, 'Reset').click();
  await until(() => time(page)).toBe(0);
  await button(page, 'Step').click();
  await until(() => time(page)).toBe(0.01);
  await page.keyboard.press('Space'); // The focused button takes it.
  await until(() => time(page)).toBe(0.02);
  await button(page, 'Play').click();
  await until(() => time(page)).toBeGreaterThan(0.1);
  await button(page, 'Pause').click();

  await page.locator('canvas').click();
  await page.keyboard.press('r');
  await until(() => time(page)).toBe(0);
  await page.keyboard.press('.');
  await until(() => time(page)).toBe(0.01);
  await page.keyboard.press('Space');
  await until(() => time(page)).toBeGreaterThan(0.1);
});

test('a live slider acts on the run, and another restarts it', async () => {
  const page = await visit({ scene: beam() });
  await page.getByLabel('At the end').selectOption('Carry on');
  await until(() => time(page)).toBeGreaterThan(0);
  await button(page, 'Reset').click();
  await button(page, 'Play').click();
  await until(() => time(page)).toBeGreaterThan(210);
  const sag = async () => numbersIn(await probe(page, 'tip'))[1];
  const before = await sag();

  await page.getByRole('slider', { name: 'load' }).press('End');
  await until(() => page.getByRole('spinbutton', { name: 'load' }).inputValue()).toBe('5');
  await until(async () => (await sag()) / before).toBeCloseTo(5, 1);
  await button(page, 'Pause').click();
  expect(await time(page)).toBeGreaterThan(210);

  const modulus = page.getByRole('spinbutton', { name: 'E', exact: true });
  await modulus.fill('2.5'); // MPa
  await modulus.press('Enter');
  await until(() => time(page)).toBe(0);
  await button(page, 'Play').click();
  await until(async () => (await sag()) / before).toBeCloseTo(2, 1);
  await button(page, 'Defaults').click();
  await until(() => modulus.inputValue()).toBe('1');
});

test('each colouring has its legend and its picture', async () => {
  const page = await visit({ scene: beam({ duration: 0.02 }) });
  await until(() => clock(page)).toBe('20 / 20 ms');
  const legends = {
    Strain: /von Mises strain\s+0\s+≥ [\d.]+ %/,
    'Signed stress': /Principal stress\s+≤ −([\d.]+)\s+≥ \1 kPa/,
    Material: /^rubber$/,
    Stress: /von Mises stress\s+0\s+≥ [\d.]+ kPa/,
  };
  const pictures = new Set<string>();
  for (const [option, legend] of Object.entries(legends)) {
    await page.getByLabel('Colour by').selectOption(option);
    await until(() => page.getByRole('group', { name: 'Legend' }).innerText()).toMatch(legend);
    pictures.add((await page.locator('canvas').screenshot()).toString('base64'));
  }
  expect(pictures.size).toBe(4);
});

test('the gallery lists every example, and the address names the one on show', async () => {
  const page = await visit({ example: 'muscle_arm' });
  await until(() => probe(page, 'angle')).toMatch(/°$/);
  expect(await page.getByRole('navigation').getByRole('link').count()).toBe(exampleFiles.length);
  await page.locator('a[href="#crawler"]').click();
  await until(() => probe(page, 'advance')).toMatch(/m$/);
  await page.goBack();
  await until(() => page.getByRole('heading', { level: 1 }).innerText()).toContain('muscle');
});

test('it fits a phone, in the dark', async () => {
  const page = await visit({ example: 'strip', viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
  await page.getByRole('combobox', { name: 'Example' }).selectOption('tendon_beam');
  await until(() => probe(page, 'cable_length')).toMatch(/mm$/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await colouredArea(page)).width).toBeGreaterThan(250);
});

test("warnings and errors are shown, and a scene's text stays text", async () => {
  const markup = '<img src=x><b>bold</b>';
  const coarse = { name: 'strip', pixels: { grid: [12, 1], size: [0.012, 0.001], center: [0, 0] } };
  const parameters = { E: { value: 1e6, label: markup, unit: markup } };
  const page = await visit({ scene: beam({ parameters, bodies: [coarse], actuators: [], probes: [] }) });
  await until(() => page.getByRole('region', { name: 'Warnings' }).innerText()).toContain('too coarse');
  expect(await page.locator('.parameter').innerText()).toContain(markup);
  expect(await page.locator('main img').count()).toBe(0);

  const refused = await visit({ scene: beam({ [markup]: 1 }) });
  await until(() => refused.getByRole('alert').innerText()).toContain(markup);
  expect(await refused.locator('main img').count()).toBe(0);
});

test('a step that fails says why, and another example still runs', async () => {
  const page = await visit({ scene: failingBeam });
  await until(() => page.getByRole('alert').innerText()).toContain('stretch');
  await until(() => clock(page)).toBe('50 / 200 ms');
  await page.locator('a[href="#strip"]').click();
  await until(() => probe(page, 'support')).toMatch(/N\/m$/);
  await until(() => page.getByRole('alert').innerText()).toBe('');
});

test('a simulator that cannot be downloaded is reported, and Play tries again', async () => {
  const page = await visit({
    example: 'strip',
    prepare: (fresh) => fresh.context().route('**/*.wasm', (route) => route.fulfill({ status: 503 }), { times: 1 }),
    expectedErrors: /503/,
  });
  await until(() => page.getByRole('alert').innerText()).toContain('could not be downloaded');
  await button(page, 'Play').click();
  await until(() => time(page)).toBeGreaterThan(0);
});

test('without WebGL2 it says so, and still simulates', async () => {
  const page = await visit({
    example: 'strip',
    prepare: (fresh) => fresh.addInitScript('HTMLCanvasElement.prototype.getContext = () => null'),
  });
  await until(() => page.getByRole('alert').innerText()).toContain('no WebGL2');
  await until(() => time(page)).toBeGreaterThan(0);
});
