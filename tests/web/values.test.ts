// However a value is changed, every place that shows it agrees, and a number on screen has its unit.

import type { Locator, Page } from 'playwright-core';
import type { PliantScene } from 'pliant-web';
import { expect, test } from 'vitest';
import { beam } from '../wasm/support';
import { button, keptScene, playInRealTime, startSite, until } from './browser';

const visit = await startSite();

const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const thumb = (page: Page, name: string) => page.locator(`input[type=range][aria-label=${name}]`);
const field = (page: Page, name: string) => page.locator(`input[role=spinbutton][aria-label=${name}]`);
const force = async (page: Page) =>
  /\(0\.000, −([\d.]+)\) N\/m/.exec((await page.locator('#readouts').textContent()) ?? '')?.[1];

/** Presses at the first of these shares of a slider's length, and lets go at the last. */
async function drag(slider: Locator, ...shares: number[]): Promise<void> {
  const { mouse } = slider.page();
  await slider.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await slider.boundingBox()) ?? {};
  for (const [index, share] of shares.entries()) {
    await mouse.move(x + 8 + share * (width - 16), y + height / 2);
    if (index === 0) await mouse.down();
  }
  await mouse.up();
}

/** The load, wherever it is shown, once the page has had time to get it wrong. */
async function loads(page: Page): Promise<number[]> {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await tab(page, 'Optimise');
  const optimised = await page.getByRole('group', { name: 'load' }).locator('b').innerText();
  await tab(page, 'Design');
  const { load } = (await keptScene(page))?.parameters as { load: { value: number } };
  const shown = [await thumb(page, 'load').inputValue(), await field(page, 'load').inputValue(), await force(page)];
  return [...shown, optimised].map((text) => parseFloat(text ?? '')).concat(load.value);
}

test('the thumb, the field, the run, the Optimise tab and the saved text agree', async () => {
  const page = await visit({
    scene: beam({ duration: 1000, parameters: { load: { value: 1, min: 0, max: 5 }, E: 1e6 } }),
  });
  const allAre = (value: number) => until(() => loads(page)).toEqual(Array(5).fill(value));
  const enter = async (text: string) => {
    await field(page, 'load').fill(text);
    await page.keyboard.press('Enter');
  };
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('0.05× speed');

  await drag(thumb(page, 'load'), 0.2, 0.5, 0.8);
  await allAre(4);
  await page.getByText('none: the run was touched').waitFor();
  await thumb(page, 'load').press('ArrowRight');
  await thumb(page, 'load').press('ArrowRight');
  await allAre(4.1);
  await drag(thumb(page, 'load'), 0.4);
  await allAre(2);
  await field(page, 'load').press('ArrowUp');
  await allAre(3);
  await enter('');
  await allAre(3);
  await enter('0.50');
  await page.keyboard.press('Control+z');
  await allAre(3);
  await button(page, 'Redo').click();
  await allAre(0.5);

  // Between two steps of the slider, and then back to where its thumb was.
  await enter('2.01');
  await drag(thumb(page, 'load'), 0.4, 0.7, 0.4);
  await allAre(2);

  await button(page, 'Sweep load').click();
  await page.getByRole('figure', { name: 'tip.y' }).waitFor();
  await tab(page, 'Optimise');
  expect(await page.getByRole('group', { name: 'load' }).locator('b').innerText()).toBe('2');
  await tab(page, 'Design');
  await button(page, 'Sweep load').click();
  await allAre(2);

  // A thumb that was at the end of its range comes back when the range grows.
  await enter('8');
  await page.getByRole('region', { name: 'Parts' }).getByText('load', { exact: true }).click();
  await page.getByRole('textbox', { name: /^To\b/ }).fill('10');
  await page.keyboard.press('Enter');
  await allAre(8);
  await page.getByRole('textbox', { name: /^Value/ }).fill('7');
  await page.keyboard.press('Enter');
  await allAre(7);
  await page.reload();
  await allAre(7);
});

test('a demo’s slider stays where it is put, and follows its page', async () => {
  const page = await visit({ example: 'new' });
  await page.goto(new URL('course/tendons.html', page.url()).href);
  const experiment = page.locator('.experiment').first();
  const demo = experiment.locator('pliant-scene');
  const [slider, entry] = ['range', 'text'].map((type) => demo.locator(`.parameter input[type=${type}]`).first());
  const shown = async () => [await slider.inputValue(), await entry.inputValue()];
  const values = () => demo.evaluate((element: PliantScene) => element.parameters);
  const [first, before] = [await shown(), await values()];
  await slider.press('End');
  const max = await slider.getAttribute('max');
  await until(shown).toEqual([max, max]);
  await drag(slider, 1, 0.5, 0);
  const min = await slider.getAttribute('min');
  await until(shown).toEqual([min, min]);
  expect(await values()).not.toEqual(before);
  await demo.evaluate(
    (element: PliantScene, all) => Promise.all(Object.entries(all).map(([name, value]) => element.set(name, value))),
    before,
  );
  await until(shown).toEqual(first);
});

test('a plot’s axis has the unit of its caption, and the target one unit, wherever the run stands', async () => {
  const page = await visit({
    scene: beam({
      parameters: { load: 40, E: 1e6 },
      damping: 20000,
      probes: [
        { name: 'tip', type: 'displacement', body: 'beam', nodes: { side: 'right' } },
        { name: 'stress', type: 'max_stress', body: 'beam' },
      ],
    }),
    // Keeps the words that each canvas has on it.
    prepare: (fresh) =>
      fresh.addInitScript(`
        const context = CanvasRenderingContext2D.prototype, { fillText, clearRect } = context;
        context.clearRect = function (...all) { this.canvas.dataset.words = ''; clearRect.apply(this, all); };
        context.fillText = function (...all) { this.canvas.dataset.words += '|' + all[0]; fillText.apply(this, all); };`),
  });
  const units = async (name: string) => {
    const figure = page.getByRole('figure', { name });
    const texts = [
      await figure.locator('.reading').innerText(),
      await figure.locator('canvas').getAttribute('data-words'),
    ];
    return texts.map((text) => /\s(\S+)$/.exec(text?.trim() ?? '')?.[1]);
  };
  const targetUnit = async () => {
    for (const label of ['Minimise', 'Reach'])
      await page.getByRole('combobox', { name: 'Aim' }).selectOption({ label });
    return page.locator('label:has([aria-label=Target])').innerText();
  };
  await playInRealTime(page);
  await page.getByRole('region', { name: 'Run' }).locator('code').waitFor();
  await tab(page, 'Optimise');
  await page.getByRole('combobox', { name: 'Probe' }).selectOption({ label: 'tip y' });
  for (const step of ['20', '1', '0']) {
    await page.getByRole('slider', { name: 'Scrub' }).fill(step);
    await page
      .getByRole('timer')
      .getByText(String(10 * Number(step)), { exact: true })
      .waitFor();
    await until(() => units('tip')).toEqual(['mm', 'mm']);
    await until(() => units('stress')).toEqual(['kPa', 'kPa']);
    expect(await targetUnit()).toMatch(/\smm$/);
  }
});

test('a signal of another kind leaves no slider that does nothing, and one that is typed over says so', async () => {
  const page = await visit({ scene: beam() });
  const sliders = page.getByRole('region', { name: 'Parameters' });
  await page.getByRole('region', { name: 'Parts' }).getByText('weight', { exact: true }).click();
  await page.getByLabel('Force y signal').selectOption('Wave');
  await button(page, 'Make a slider of Force y period').click();
  await until(() => sliders.getByRole('slider').count()).toBe(3);
  await page.getByLabel('Force y signal').selectOption('Constant');
  await until(() => sliders.getByRole('slider').count()).toBe(2);
  expect(await sliders.locator('.badge').allInnerTexts()).toEqual(['live']);
  await page.getByRole('textbox', { name: 'Force y, N/m' }).fill('-2');
  await page.keyboard.press('Enter');
  await until(() => sliders.locator('.badge').allInnerTexts()).toEqual(['unused']);
});

test('a field shows the digits of a small value, and its arrow keys keep to the size of its range', async () => {
  const load = { value: -0.00037, min: -0.0005, max: 0.0005 };
  const page = await visit({ scene: beam({ parameters: { load, E: 1e6 } }) });
  const isWhole = (input: Locator) => input.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth);
  expect(await isWhole(field(page, 'load'))).toBe(true);
  await field(page, 'load').press('ArrowUp');
  await until(() => keptScene(page)).toMatchObject({ parameters: { load: { value: -0.00027 } } });
  await field(page, 'load').fill('0.000123');
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowDown');
  await until(() => keptScene(page)).toMatchObject({ parameters: { load: { value: 0.000023 } } });

  await button(page, 'Sweep load').click();
  await page.getByLabel('Sweep from').press('ArrowUp');
  await until(() => page.getByLabel('Sweep from').inputValue()).toBe('-0.0004');
  expect(await isWhole(page.getByLabel('Sweep from'))).toBe(true);
});

test('menus and fields have one look', async () => {
  const page = await visit({ scene: beam() });
  const look = (control: Locator) =>
    control.evaluate((element) => {
      const { height, border, borderRadius } = getComputedStyle(element);
      return { height, border, borderRadius };
    });
  expect(await look(page.getByRole('combobox', { name: 'Speed' }))).toEqual(await look(field(page, 'load')));
});
