// Running and viewing, in the page.

import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { beam, failingBeam, runNatively } from '../wasm/support';
import { button, playInRealTime, startSite, until } from './browser';

const visit = await startSite();

const clock = (page: Page) => page.getByRole('timer').innerText();
const time = async (page: Page) => parseFloat(await clock(page));
const alert = (page: Page) => page.locator('#stage').getByRole('alert').innerText();
const legend = (page: Page) => page.getByRole('note', { name: 'Legend' }).textContent();
const statistics = (page: Page) => page.getByRole('region', { name: 'Run' }).innerText();
const figure = (page: Page, name: string) => page.getByRole('figure', { name, exact: true });

/** Lengths are in millimetres. */
async function readings(page: Page, name: string): Promise<number[]> {
  const text = await figure(page, name).locator('figcaption').innerText();
  const numbers = text.replaceAll('−', '-').match(/-?\d[\d.]*/g) ?? [];
  return numbers.map((digits) => Number(digits) * (text.includes('µm') ? 1e-3 : 1));
}

const sag = async (page: Page) => (await readings(page, 'tip'))[1];

/** The middle and the size, on the page, of what is drawn in colour between the stage's controls and its legend. */
async function seen(page: Page) {
  const stage = (await page.locator('#stage').boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const clip = { ...stage, x: stage.x + 4, y: stage.y + 54, width: stage.width - 8, height: stage.height - 90 };
  const picture = (await page.screenshot({ clip })).toString('base64');
  const [left, top, right, bottom] = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
    if (!context) throw new Error('no 2D context');
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    let box = [Infinity, Infinity, 0, 0];
    for (let i = 0; i < data.length; i += 4) {
      if (Math.max(data[i], data[i + 1], data[i + 2]) - Math.min(data[i], data[i + 1], data[i + 2]) < 50) continue;
      const [x, y] = [(i / 4) % image.width, Math.floor(i / 4 / image.width)];
      box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
    }
    return box;
  }, picture);
  const [x, y] = [clip.x + (left + right) / 2, clip.y + (top + bottom) / 2];
  const outline = 2; // It has no colour.
  return { x, y, width: right - left + outline, height: bottom - top + outline, picture };
}

/** How far to the right the mark of a problem reaches, as a share of the stage. */
const markReach = (page: Page) =>
  page
    .locator('#stage canvas')
    .last()
    .evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const data = canvas.getContext('2d')?.getImageData(0, 0, width, height).data ?? [];
      let right = 0;
      for (let i = 0; i < data.length; i += 4) if (data[i] === 0xc2) right = Math.max(right, (i / 4) % width);
      return right / width;
    });

const near = (value: number) => expect.closeTo(value, -0.8) as number; // Within 3 pixels.

/** The beam at the end of a short run, with no load and so no arrow. */
const stillBeam = beam({
  duration: 0.02,
  actuators: [{ name: 'clamp', type: 'hold', body: 'beam', nodes: { side: 'left' } }],
});

test('the PneuNet curls with no click, ends with the native hash, and can be scrubbed and replayed', async () => {
  const page = await visit();
  const native = runNatively('examples/pneunet.json');
  await until(() => statistics(page)).toContain(native.state_hash);
  expect(await clock(page)).toBe('540 / 540 ms');
  expect((await readings(page, 'curl'))[0]).toBeCloseTo(((native.probes.curl as number) * 180) / Math.PI, 1);
  expect(await page.locator('.speed').innerText()).toMatch(/^[\d.]+× real\stime$/);
  const curled = await seen(page);
  expect(curled.width / curled.height).toBeLessThan(1);

  await page.getByRole('slider', { name: 'Scrub' }).press('Home');
  await until(() => readings(page, 'curl')).toEqual([0]);
  const straight = await seen(page);
  expect(straight.width / straight.height).toBeCloseTo(58.5 / 9, 0);
  await figure(page, 'curl').locator('.u-over').click();
  await until(async () => Math.abs((await time(page)) - 270)).toBeLessThan(10);
  await button(page, 'Replay at true speed').click();
  await until(() => clock(page)).toBe('540 / 540 ms');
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

  await page.locator('#stage').focus();
  for (const [key, expected] of [['Shift+R', 0] as const, ['.', 0.01] as const, [',', 0] as const]) {
    await page.keyboard.press(key);
    await until(() => time(page)).toBe(expected);
  }
  await page.keyboard.press('Space');
  await until(() => time(page)).toBeGreaterThan(0.1);
});

test('a live slider acts on the run, another restarts it, and a sweep runs its variants together', async () => {
  const page = await visit({ scene: beam() });
  await playInRealTime(page);
  await until(() => clock(page)).toBe('200 / 200 ms');
  const before = await sag(page);
  await page.getByLabel('At the end').selectOption('Keep going');
  await button(page, 'Play').click();
  await until(() => time(page)).toBeGreaterThan(200);
  await page.getByRole('slider', { name: 'load' }).press('End');
  await until(async () => (await sag(page)) / before).toBeCloseTo(5, 1);
  await button(page, 'Pause').click();
  expect(await statistics(page)).toContain('touched');

  const modulus = page.getByRole('spinbutton', { name: 'E', exact: true });
  await modulus.fill('2.5'); // MPa
  await modulus.press('Enter');
  await until(() => time(page)).toBe(0);
  await page.getByLabel('At the end').selectOption('Play once');
  await button(page, 'Play').click();
  await until(async () => (await sag(page)) / before).toBeCloseTo(2, 1);
  expect(await figure(page, 'tip').locator('figcaption').innerText()).toContain('last run');

  await button(page, 'Sweep load').click();
  const shares = async () => (await readings(page, 'tip.y')).map((value) => value / before);
  await until(shares).toEqual([0.5, 1, 1.5, 2].map((share) => expect.closeTo(share, 1) as number));
});

test('each colouring has its legend, and each option its picture', async () => {
  const colliders = [{ name: 'stop', shape: 'ground', height: -0.00405 }];
  const page = await visit({ scene: beam({ duration: 0.02, parameters: { load: 100, E: 1e6 }, colliders }) });
  await until(() => clock(page)).toBe('20 / 20 ms');
  const legends = {
    Strain: /^von Mises strain from 0 to ≥ [\d.]+ %$/,
    'Signed stress': /^Principal stress from ≤ −([\d.]+) to ≥ \1 kPa$/,
    Material: /^rubber$/,
  };
  const pictures = new Set([(await seen(page)).picture]);
  for (const [option, text] of Object.entries(legends)) {
    await page.getByLabel('Colour by').selectOption(option);
    await until(() => legend(page)).toMatch(text);
    pictures.add((await seen(page)).picture);
  }
  for (const name of ['Rest shape', 'Contact forces', 'Mesh']) {
    await button(page, name).click();
    await until(() => button(page, name).getAttribute('aria-pressed')).toBe('true');
    pictures.add((await seen(page)).picture);
  }
  expect(pictures.size).toBe(7);
  expect(await legend(page)).toContain('contact forces up to');
});

test('the view pans and zooms by wheel, drag, pinch and keys', async () => {
  const page = await visit({ scene: stillBeam, hasTouch: true });
  await until(() => clock(page)).toBe('20 / 20 ms');
  await figure(page, 'tip').waitFor();
  await page.locator('#stage').focus();
  const { x, y, width } = await seen(page);
  const view = () => until(() => seen(page).then((now) => [now.x - x, now.width]));

  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 200);
  await page.mouse.wheel(0, 200);
  await view().toEqual([near(0), near(width / 2)]);
  await page.mouse.down({ button: 'middle' });
  await page.mouse.move(x + 50, y);
  await page.mouse.up({ button: 'middle' });
  await page.keyboard.press('ArrowLeft');
  await view().toEqual([near(90), near(width / 2)]);

  const device = await page.context().newCDPSession(page);
  const fingers = (gap: number) => [-gap, gap].map((offset, id) => ({ id, x: x + 90 + offset, y: y + 0.3 * width }));
  await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(100) });
  await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(40) });
  await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await view().toEqual([near(90), near(width / 5)]);
  for (const key of ['+', 'f', '-', 'r']) await page.keyboard.press(key);
  await view().toEqual([near(0), near(width)]);
  expect(await clock(page)).toBe('20 / 20 ms');
});

test('a body can be pulled after its run has ended, and springs back', async () => {
  const page = await visit({ scene: stillBeam });
  await playInRealTime(page);
  await until(() => clock(page)).toBe('20 / 20 ms');
  await figure(page, 'tip').waitFor();
  const { x, y, width } = await seen(page);
  await page.mouse.move(x + 0.45 * width, y);
  await page.mouse.down();
  await page.mouse.move(x + 0.45 * width, y - width / 4, { steps: 3 }); // 4 mm
  await until(() => sag(page)).toBeGreaterThan(1);
  await page.mouse.up();
  await until(async () => Math.abs(await sag(page))).toBeLessThan(0.01);
});

test("a mistake is marked where it is, and a scene's text stays text", async () => {
  const markup = '<img src=x><b>bold</b>';
  const coarse = { name: markup, order: 1, pixels: { grid: [12, 1], size: [0.012, 0.001], center: [0, 0] } };
  // Format 1 took any text for a unit.
  const parameters = { E: 1e6, level: { value: -0.001, label: markup, unit: markup } };
  const colliders = [{ name: 'ball', shape: 'disc', radius: 0.0003, center: [0.006, 'level'] }];
  const page = await visit({
    scene: beam({ pliant: 1, duration: 0.02, parameters, bodies: [coarse], colliders, actuators: [], probes: [] }),
  });
  await until(() => page.getByRole('region', { name: 'Warnings' }).innerText()).toContain('too coarse');
  expect(await page.getByRole('region', { name: 'Parameters' }).innerText()).toContain(markup);

  await until(() => clock(page)).toBe('20 / 20 ms');
  const level = page.getByRole('spinbutton', { name: markup });
  await level.fill('-0.0006');
  await level.press('Enter');
  await until(() => alert(page)).toContain(`body "${markup}" is 0.2 mm inside collider "ball" at (6 mm, -0.5 mm)`);
  expect(await page.locator('main img, aside img').count()).toBe(0);
  expect(await markReach(page)).toBeGreaterThan(0.85); // The strip's right end.

  await level.fill('-0.002');
  await level.press('Enter');
  await until(() => alert(page)).toBe('');
  await until(() => time(page)).toBeGreaterThan(0);
});

test('a step that fails says why, and the run so far is kept', async () => {
  const page = await visit({ scene: failingBeam });
  await until(() => alert(page)).toContain('stretch');
  expect(await clock(page)).toBe('50 / 200 ms');
  await page.getByRole('slider', { name: 'Scrub' }).press('Home');
  await until(() => time(page)).toBe(0);
});

test('a solve that fails is marked where it is worst', async () => {
  const actuators = [
    { name: 'clamp', type: 'hold', body: 'beam', nodes: { side: 'left' } },
    { name: 'blow', type: 'force', body: 'beam', nodes: { near: [0.016, 0.004] }, force: ['-1e12 * t', 0] },
  ];
  const bodies = [{ name: 'beam', pixels: { grid: [4, 4], size: [0.016, 0.008], center: [0.008, 0] } }];
  const page = await visit({ scene: beam({ damping: 0, bodies, actuators }) });
  await until(() => alert(page)).toMatch(/finds no balance.* at \(16 mm, 4 mm\)/);
  await until(() => markReach(page)).toBeGreaterThan(0.8); // The beam's right end.
});

test('a drive that stalls gets a warning', async () => {
  const bodies = [{ name: 'beam', kind: 'kinematic', pixels: { grid: [4, 2], size: [0.016, 0.008] } }];
  const actuators = [{ name: 'ram', type: 'hold', body: 'beam', translation: [0, '-0.05 * t'] }];
  const page = await visit({
    scene: beam({ bodies, actuators, colliders: [{ name: 'floor', shape: 'ground', height: -0.008 }] }),
  });
  await until(() => page.getByRole('region', { name: 'Warnings' }).innerText()).toContain('"ram" stalled');
});

test('a static scene starts bent, and is edited as it was built', async () => {
  const actuators = [{ name: 'clamp', type: 'hold', body: 'beam', nodes: { side: 'left' } }];
  const page = await visit({ scene: beam({ integrator: 'static', gravity: [0, -2000], actuators }) });
  await playInRealTime(page);
  await until(() => clock(page)).toBe('200 / 200 ms');
  await page.getByRole('slider', { name: 'Scrub' }).press('Home');
  await until(() => time(page)).toBe(0);
  const shape = async () => {
    const { width, height } = await seen(page);
    return width / height;
  };
  expect(await shape()).toBeLessThan(1.5);
  await button(page, 'Select').click();
  await until(shape).toBeGreaterThan(1.8);
});

test('it recovers from a failed download, a dead worker and too large a scene', async () => {
  const pixels = { grid: ['n', 'n / 2'], size: [0.016, 0.008], center: [0, 0] };
  const page = await visit({
    scene: beam({ duration: 900, parameters: { n: 16, load: 1, E: 1e6 }, bodies: [{ name: 'beam', pixels }] }),
    prepare: (fresh) => fresh.context().route('**/*.wasm', (route) => route.fulfill({ status: 503 }), { times: 1 }),
    expectedErrors: /503/,
  });
  await until(() => alert(page)).toContain('could not be downloaded');
  await button(page, 'Run again').click();
  await until(() => time(page)).toBeGreaterThan(0);

  await page.workers().at(-1)?.evaluate('setTimeout(close)');
  await until(() => alert(page)).toContain('The simulator stopped');
  await button(page, 'Run again').click();
  await until(() => alert(page)).toBe('');

  const columns = page.getByRole('spinbutton', { name: 'n', exact: true });
  await columns.fill('560');
  await columns.press('Enter');
  await until(() => alert(page)).toContain('313,600 elements');
  await columns.fill('8');
  await columns.press('Enter');
  await until(() => statistics(page)).toMatch(/Elements\s+64/);
  expect(await alert(page)).toBe('');
});

test('without WebGL2 it says so, and still simulates', async () => {
  const withoutWebGl = `{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) { return kind === '2d' ? getContext.call(this, kind) : null; };
  }`;
  const page = await visit({ scene: beam(), prepare: (fresh) => fresh.addInitScript(withoutWebGl) });
  await until(() => alert(page)).toContain('no WebGL2');
  await until(() => sag(page)).toBeLessThan(0);
});

test('a plot takes any quantity against another, scrubs by its nearest point, and goes into a demo', async () => {
  const turn = (wave: string) => `1 mm * ${wave}(2 * pi * t / 0.2 s)`;
  const scene = beam({ signals: { across: turn('sin') }, states: { clock: { initial: '0 s', rate: 1 } }, probes: [] });
  const page = await visit({ scene: scene.replace('"across"', `"up": "${turn('cos')}", "across"`) });
  await playInRealTime(page);
  await until(() => time(page)).toBeGreaterThanOrEqual(200);
  await button(page, 'Choose the axes of clock').click();
  await button(page, 'Add a plot').click();
  await page.getByRole('combobox', { name: 'Y axis' }).selectOption('up');
  await page.getByRole('combobox', { name: 'X axis' }).selectOption('across');
  await button(page, 'Keep these axes').click();
  expect(await page.getByRole('figure').count()).toBe(2);

  // The curve is a circle, which is at its left after three quarters of the run.
  const area = figure(page, 'up vs across').locator('.u-over');
  const { x, y, height } = (await area.boundingBox()) ?? { x: 0, y: 0, height: 0 };
  await page.mouse.click(x + 2, y + height / 2);
  await until(() => time(page)).toBe(150);
  expect((await area.locator('.moment').boundingBox())?.y).toBeCloseTo(y + height / 2 - 5, -0.5);

  await button(page, 'Share').click();
  await button(page, 'Embed it in notes or slides').click();
  expect(await page.getByRole('textbox', { name: 'Text to paste' }).inputValue()).toContain('plots="up:across"');
});
