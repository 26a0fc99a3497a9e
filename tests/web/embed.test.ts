// <pliant-scene> in someone else's page.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Locator, Page } from 'playwright-core';
import type { PliantScene, StepDetail } from 'pliant-web';
import { expect, test } from 'vitest';
import { beam, failingBeam, read, repositoryPath, runNatively } from '../wasm/support';
import { until } from './browser';
import { clock, drawn, ended, inline, scratchFolder, SCRIPT, startClassroom } from './hosts';

const { host, publish } = await startClassroom();

const demos = (page: Page) => page.locator('pliant-scene');
const alert = (demo: Locator) => demo.getByRole('alert').innerText();
const ready = (page: Page) =>
  demos(page).evaluateAll((all: PliantScene[]) => Promise.allSettled(all.map((demo) => demo.ready)));
const playing = (demo: Locator) => demo.evaluate((element: PliantScene) => element.playing);
const frames = (page: Page, count: number) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

/** A beam with no arrow, whose run is over at once. */
const stillBeam = beam({
  duration: 0.02,
  actuators: [{ name: 'clamp', type: 'hold', body: 'beam', nodes: { side: 'left' } }],
});

type Counts = Record<'compile' | 'webgl' | 'open' | 'close' | 'advance' | 'frame', number>;
const counts = (page: Page) => page.evaluate<Counts>('counts');

/** In the page: counts what costs time or memory. */
function count(): void {
  const tally: Record<string, number> = { compile: 0, webgl: 0, open: 0, close: 0, advance: 0, frame: 0 };
  const watch = (owner: object, method: string, keyOf: (first: never) => string) => {
    const original = Reflect.get(owner, method) as () => unknown;
    const apply = (target: () => unknown, self: unknown, given: never[]): unknown => {
      tally[keyOf(given[0])]++;
      return Reflect.apply(target, self, given);
    };
    Reflect.set(owner, method, new Proxy(original, { apply }));
  };
  watch(WebAssembly, 'compile', () => 'compile');
  watch(window, 'requestAnimationFrame', () => 'frame');
  watch(HTMLCanvasElement.prototype, 'getContext', (kind: string) => kind.replace(/2$/, ''));
  watch(Worker.prototype, 'postMessage', ({ method }: { method: string }) => method);
  Object.assign(window, { counts: tally });
}

test('twenty demos share one download, rest out of view, and are freed when removed', async () => {
  const space = '<div style="height: 800px"></div>';
  const page = await publish(SCRIPT + space + inline(beam(), 'autoplay loop').repeat(20), { prelude: count });
  await ready(page);
  await until(() => demos(page).getByRole('figure').count()).toBe(20);
  for (const demo of await demos(page).all()) expect((await drawn(demo)).width).toBeGreaterThan(200);
  expect(host.requests).toEqual(['notes.html', 'embed/pliant-scene.js']);
  expect(gzipSync(read('web/dist/embed/pliant-scene.js')).length).toBeLessThan(600_000);
  expect(await counts(page)).toMatchObject({ compile: 1, webgl: 1, open: 20 });
  expect(page.workers().length).toBeLessThanOrEqual(4);

  const isIdle = async () => {
    const before = await counts(page);
    await page.waitForTimeout(500);
    return JSON.stringify(await counts(page)) === JSON.stringify(before);
  };
  await until(isIdle).toBe(true);
  const [first, last] = [demos(page).first(), demos(page).last()];
  const waiting = await clock(first);
  await last.scrollIntoViewIfNeeded();
  await last.evaluate((demo: PliantScene) => new Promise((resolve) => demo.addEventListener('end', resolve)));
  await until(() => clock(last)).not.toBe('200 / 200 ms');
  expect(await clock(first)).toBe(waiting);
  await page.evaluate(() => scrollTo(0, 0));
  await until(isIdle).toBe(true);

  // Playwright keeps hold of the elements that it has found, so this is a new one.
  const cutShort = await page.evaluate(async () => {
    const demo = document.createElement('pliant-scene');
    Object.assign(window, { gone: new WeakRef(demo) });
    demo.setAttribute('example', 'pneunet');
    document.body.append(demo);
    await demo.ready;
    const run = demo.run().catch(String);
    await demo.pause();
    demo.remove();
    return run;
  });
  expect(cutShort).toContain('removed');
  await until(async () => (await counts(page)).close).toBe(2);
  const session = await page.context().newCDPSession(page);
  await until(() => session.send('HeapProfiler.collectGarbage').then(() => page.evaluate('!gone.deref()'))).toBe(true);
  await page.evaluate(() => document.body.replaceChildren());
  await until(() => Promise.resolve(page.workers().length)).toBe(0);
});

// Add to these lists; to take from them breaks pages.
test('its surface has these attributes and members', async () => {
  const page = await publish(SCRIPT);
  const names = await page.evaluate(async () => {
    const element = await customElements.whenDefined('pliant-scene');
    const { observedAttributes } = element as unknown as { observedAttributes: string[] };
    const members = Object.getOwnPropertyNames(element.prototype).filter((name) => !/constructor|Callback/.test(name));
    return [observedAttributes, members].map((list) => [...list].sort().join(' '));
  });
  expect(names).toEqual([
    'alt autoplay drag example field loop playground plots show sliders speed src sweep theme values',
    'overrides parameters pause play playing ready reset run set',
  ]);
});

test('a script plays, sets and runs it, and hears from it', async () => {
  const file = join(scratchFolder(), 'beam.json');
  writeFileSync(file, beam());
  const page = await publish(SCRIPT + inline(beam(), 'speed="1" values="load = 2"'));
  const seen = await demos(page).evaluate(async (demo: PliantScene) => {
    const steps: StepDetail[] = [];
    const changes: object[] = [];
    demo.addEventListener('step', ({ detail }) => steps.push(detail));
    demo.addEventListener('change', ({ detail }) => changes.push(detail));
    const end = new Promise<StepDetail>((resolve) => demo.addEventListener('end', ({ detail }) => resolve(detail)));
    // None of these waits for the one before.
    void demo.set('E', '2 MPa');
    const [result, other] = await Promise.all([demo.run(), demo.run({ load: 3 }), demo.play()]);
    const shown = await end;
    const refusals = await Promise.all(
      [demo.set('P', 1), demo.set('E', '2 Mpa'), demo.set('E', NaN), demo.run({ E: -1 })].map((call) =>
        call.then(() => '', String),
      ),
    );
    await demo.reset();
    return { result, other, shown, steps, changes, refusals, parameters: demo.parameters, playing: demo.playing };
  });
  const native = (load: number) => ({
    ...runNatively(file, '--set', 'E=2MPa', '--set', `load=${load}`),
    solve_seconds: expect.any(Number) as number,
  });
  expect(seen.result).toEqual(native(2));
  expect(Object.keys(seen.result)).toEqual(Object.keys(native(2)));
  expect(seen.other).toEqual(native(3));
  expect(seen.shown).toEqual({ step: 20, time: seen.result.time, probes: seen.result.probes });
  expect(seen.steps).toContainEqual(seen.shown);
  expect([seen.changes, seen.parameters, seen.playing]).toEqual([[{ load: 2, E: 2e6 }], { load: 2, E: 2e6 }, false]);
  expect(seen.refusals).toEqual(
    [/no parameter “P”.*load, E/, /E = 2 Mpa: .*MPa/, /finite number/, /materials\.rubber\.E/].map((text): unknown =>
      expect.stringMatching(text),
    ),
  );
  await until(() => clock(demos(page))).toBe('0 / 200 ms');
});

test('attributes choose what it shows, and can change', async () => {
  host.files.set('beam.json', Buffer.from(`\ufeff// Saved by Notepad\r\n${beam({ title: 'Würfel' })}`, 'utf16le'));
  const attributes = 'src="beam.json" sliders="E lod" plots="tip.y" field="strain" theme="dark" autoplay="false"';
  const page = await publish(`${SCRIPT}<pliant-scene ${attributes} speed="1"></pliant-scene>`);
  const demo = demos(page);
  const names = (role: 'slider' | 'figure') =>
    demo.getByRole(role).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  await until(() => names('figure')).toEqual(['tip.y']);
  expect(await names('slider')).toEqual(['Scrub', 'E']);
  const group = demo.getByRole('group', { name: 'Simulation: Würfel' });
  expect(await group.innerText()).toMatch(/von Mises strain[^]*sliders: there is no “lod”\. Choose from load, E/);
  expect(await group.evaluate((whole) => getComputedStyle(whole).colorScheme)).toBe('dark');
  expect(await demo.getByRole('img').getAttribute('aria-label')).toMatch(/beam \(soft\).*clamp \(hold\)/);
  expect(await playing(demo)).toBe(false);

  await demo.getByRole('slider', { name: 'E' }).press('End');
  await until(() => demo.getByRole('status').innerText()).toMatch(/^At the end: tip is \(.*\) µm\.$/);
  await demo.evaluate((element) => {
    element.setAttribute('sweep', 'load = 1, max(2, 1)');
    element.setAttribute('autoplay', '');
  });
  await until(() => demo.getByRole('status').innerText()).toMatch(/^With load = 1 N\/m: .* With load = 2 N\/m: /);
  await demo.evaluate((element) => {
    for (const name of element.getAttributeNames()) element.removeAttribute(name);
    element.setAttribute('example', 'strip');
  });
  await until(() => names('figure')).toEqual(['centre']);
});

test('its author sets both axes of a plot', async () => {
  const page = await publish(SCRIPT + inline(beam(), 'plots="weight.force.y:tip.y tip:tip tip:top"'));
  const demo = demos(page);
  await demo.getByRole('figure', { name: 'weight.force.y vs tip.y', exact: true }).waitFor();
  expect(await demo.getByRole('figure').count()).toBe(1);
  expect(await demo.getByRole('group').innerText()).toMatch(/Write tip\.x or tip\.y[^]*there is no “top”/);
});

test('every name that `pliant examples` lists is an example', async () => {
  const listed = execFileSync(repositoryPath('build/bin/pliant'), ['examples', '--json'], { encoding: 'utf8' });
  const { examples } = JSON.parse(listed) as { examples: { name: string; title: string }[] };
  expect(examples.map(({ name }) => name)).toEqual(expect.arrayContaining(['pneunet', 'ten_designs/slot']));
  const page = await publish(SCRIPT);
  const built = await page.evaluate(async (names) => {
    await customElements.whenDefined('pliant-scene');
    const demo = document.createElement('pliant-scene');
    demo.style.display = 'none';
    const found = [];
    for (const { name } of names) {
      demo.setAttribute('example', name);
      document.body.append(demo);
      found.push({ name, title: (await demo.ready).title });
    }
    return found;
  }, examples);
  expect(built).toEqual(examples.map(({ name, title }) => ({ name, title })));
});

test('a bad scene shows its error as text, and the others carry on', async () => {
  const huge = beam({ bodies: [{ name: 'beam', pixels: { grid: [400, 400], size: [1, 1] } }] });
  const cases: [string, RegExp][] = [
    ['<pliant-scene src="missing.json"></pliant-scene>', /“missing\.json” could not be downloaded \(status 404\)/],
    ['<pliant-scene src="notes.html"></pliant-scene>', /“notes\.html” is not a scene file/],
    ['<pliant-scene src="#scene=1.eJwr"></pliant-scene>', /damaged or cut short/],
    ['<pliant-scene example="constructor"></pliant-scene>', /no example named “constructor”.*pneunet/],
    ['<pliant-scene></pliant-scene>', /Give it src=/],
    [inline('{"pliant": 1,,}'), /line 1: broken JSON/],
    [inline('{"pliant": 1, "bodies": []}'), /bodies: /],
    [inline(beam({ materials: { '<img src=x>': {} } })), /no material named "rubber".*<img src=x>/],
    [inline(beam(), 'values="lod = 1"'), /"lod"/],
    [inline(beam(), 'values="load = 1,5"'), /values: “5” is not NAME = VALUE/],
    [inline(failingBeam, 'autoplay speed="1"'), /stretch/],
    [inline(huge), /too large/],
  ];
  const good = inline(beam(), 'class="good" autoplay speed="0.1"').repeat(4);
  const small = '<style>pliant-scene { display: inline-block; width: 160px; height: 170px; margin: 0 }</style>';
  const listen = "<script>heard = 0; addEventListener('error', ({ detail }) => detail && heard++, true)</script>";
  const page = await publish(small + listen + SCRIPT + good + cases.map(([markup]) => markup).join(''), {
    expectedErrors: /404/,
  });
  for (const [index, [, message]] of cases.entries())
    await until(() => alert(demos(page).nth(4 + index))).toMatch(message);
  for (const demo of await page.locator('.good').all()) {
    await ended(demo);
    expect(await alert(demo)).toBe('');
  }
  expect(await page.evaluate('heard')).toBe(cases.length);
  const stopped = await demos(page)
    .nth(14)
    .evaluate((demo: PliantScene) => demo.run());
  expect([stopped.steps, stopped.error]).toEqual([5, expect.stringContaining('stretch')]);
  await expect(
    demos(page)
      .nth(4)
      .evaluate((demo: PliantScene) => demo.run()),
  ).rejects.toThrow(/404/);
});

test("it leaves the page its wheel, keys and styles, and takes none of the page's styles", async () => {
  const page = await publish(
    `<style>body { height: 3000px; font: 40px serif; letter-spacing: 9px } button { display: none } :root { --accent: red }</style>
    <script>keys = []; addEventListener('keydown', ({ key }) => keys.push(key))</script>
    ${SCRIPT}${inline(beam(), 'drag')}<p class="card panel">Notes</p>`,
  );
  const demo = demos(page);
  const play = demo.getByRole('button', { name: 'Play' });
  await demo.getByRole('figure').waitFor();
  const style = (element: Element) => {
    const { fontSize, letterSpacing, backgroundColor, padding } = getComputedStyle(element);
    return [fontSize, letterSpacing, backgroundColor, padding].join();
  };
  expect(await play.evaluate(style)).toBe('13px,normal,rgb(11, 122, 117),0px');
  expect(await page.getByText('Notes').evaluate(style)).toBe('40px,9px,rgba(0, 0, 0, 0),0px');
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);

  await demo.getByRole('img').click({ position: { x: 20, y: 20 } });
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('f');
  await demo.getByRole('img').press('Space');
  expect(await playing(demo)).toBe(true);
  await demo.getByRole('slider', { name: 'load' }).press('ArrowRight');
  await page.keyboard.press('n');
  await demo.getByRole('img').click({ position: { x: 20, y: 20 } });
  await page.keyboard.press('ArrowLeft');
  expect(await page.evaluate('keys')).toEqual(['ArrowRight', 'f', 'n', 'ArrowLeft']);
  expect(await demo.evaluate((element: PliantScene) => element.parameters.load)).toBe(1.05);

  await page.mouse.wheel(0, 100);
  await until(() => page.evaluate(() => scrollY)).toBe(100);
});

test('a drag works in an enlarged slide, and ends where it is released', async () => {
  const slide = `<div style="width: 500px; transform: scale(1.5); transform-origin: 0 0">${inline(stillBeam, 'drag speed="1"')}</div>`;
  const page = await publish(SCRIPT + slide);
  const demo = demos(page);
  await demo.getByRole('figure').waitFor();
  await demo.evaluate((element: PliantScene) =>
    element.addEventListener('step', ({ detail }) => (element.dataset.tip = String([detail.probes.tip].flat()[1]))),
  );
  const tip = async () => Number(await demo.getAttribute('data-tip'));
  const { x, y, width } = await drawn(demo);
  await page.mouse.move(x + 0.45 * width, y);
  await page.mouse.down();
  await page.mouse.move(x + 0.45 * width, 690, { steps: 3 });
  await until(tip).toBeLessThan(-1e-3);
  await page.mouse.move(1100, 690);
  await page.mouse.up();
  await page.mouse.move(x, y - 100);
  await until(async () => Math.abs(await tip())).toBeLessThan(1e-5);
});

test('on a phone a finger scrolls the page unless it is on a body, and reduced motion keeps it still', async () => {
  const phone = {
    viewport: { width: 360, height: 700 },
    hasTouch: true,
    isMobile: true,
    reducedMotion: 'reduce',
  } as const;
  const page = await publish(
    `${SCRIPT}${inline(stillBeam, 'drag autoplay loop')}<div style="height: 2000px"></div>`,
    phone,
  );
  const demo = demos(page);
  await demo.getByRole('figure').waitFor();
  await frames(page, 5);
  expect([await clock(demo), await playing(demo)]).toEqual(['0 / 20 ms', false]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const session = await page.context().newCDPSession(page);
  async function swipeUp(x: number, y: number): Promise<void> {
    for (const rise of [0, 20, 40, 60, 80]) {
      await session.send('Input.dispatchTouchEvent', {
        type: rise ? 'touchMove' : 'touchStart',
        touchPoints: [{ x, y: y - rise }],
      });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  const { x, y } = await drawn(demo);
  await swipeUp(x + 50, y);
  expect([await playing(demo), await page.evaluate(() => scrollY)]).toEqual([true, 0]);
  await demo.getByRole('button', { name: 'Reset' }).tap();
  await until(() => clock(demo)).toBe('0 / 20 ms');
  await swipeUp(330, 225);
  await until(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
  expect(await playing(demo)).toBe(false);
});
