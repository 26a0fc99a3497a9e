// One pass of the page and of a demo in a stock Firefox. All other browser tests use Chromium.

import playwright, { type Browser, type Page } from 'playwright-core';
import type { PliantScene } from 'pliant-web';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runNatively } from '../wasm/support';
import { button, findProgram, playInRealTime, until, watchedPage } from './browser';
import { drawn, startHost } from './hosts';

const FIREFOX = process.env.FIREFOX ?? findProgram('firefox-esr');
const EXAMPLE = 'examples/tendon_beam.json';

/** Playwright's own Firefox is patched. A stock one speaks WebDriver BiDi. */
function startFirefox(executablePath: string): Promise<Browser> {
  return playwright._bidiFirefox.launch({
    executablePath,
    // With no display, WebGL comes from Mesa's software renderer, through EGL.
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: '1', EGL_PLATFORM: 'surfaceless' },
    firefoxUserPrefs: {
      'webgl.force-enabled': true,
      // Playwright turns off updates and telemetry. With no names and no proxy, what is left cannot call home either.
      'network.dns.disabled': true,
      'network.proxy.type': 0,
      'network.captive-portal-service.enabled': false,
      'dom.push.connection.enabled': false,
    },
  });
}

describe.skipIf(!FIREFOX)('in Firefox (firefox-esr on the PATH, or the program that FIREFOX names)', () => {
  let browser: Browser;
  let host: Awaited<ReturnType<typeof startHost>>;
  beforeAll(async () => {
    [browser, host] = await Promise.all([startFirefox(FIREFOX ?? ''), startHost()]);
  });
  afterAll(async () => {
    host.close();
    await browser.close();
  });

  async function open(path: string): Promise<Page> {
    const page = await watchedPage(browser, {}, (url) => url.includes(new URL(host.address).origin));
    await page.goto(host.address + path);
    return page;
  }

  const hashWith = (...options: string[]) => runNatively(EXAMPLE, ...options).state_hash;

  test("the page runs, edits, keeps, batches and optimises a design, with the program's bits", async () => {
    const page = await open('#tendon_beam');
    await playInRealTime(page);
    await page.getByText(hashWith()).waitFor();
    expect(await page.locator('.problem').count()).toBe(0);
    const tension = page.locator('#parameters').getByRole('spinbutton').first();
    await tension.fill('60');
    await tension.press('Enter');
    await page.getByText('Saved in this browser').waitFor();
    await page.reload();
    await playInRealTime(page);
    await page.getByText(hashWith('--set', 'T=60')).waitFor();

    await page.getByRole('tab', { name: 'Text' }).click();
    await page.locator('.cm-content').getByText('"pliant"').waitFor();

    await page.getByRole('tab', { name: 'Batch' }).click();
    await page.getByLabel('Values of T').fill('2');
    await button(page, 'Run batch').click();
    await page.getByText('2 of 2, done').waitFor();
    await button(page, 'Replay design 1').click();
    await page.getByText('Replayed to the last bit').waitFor();

    await page.getByRole('tab', { name: 'Optimise' }).click();
    await until(() => page.locator('#optimise-panel output').first().innerText()).toMatch(/\d/);
  });

  test("a demo is drawn, follows its slider, and has the program's bits", async () => {
    const page = await open('embed/frame.html#example=tendon_beam&speed=1');
    const demo = page.locator('pliant-scene');
    await demo.getByRole('figure').waitFor();
    await demo.getByRole('slider').nth(1).press('End');
    await until(() => demo.getByRole('status').innerText()).toMatch(/^At the end: tip is/);
    expect((await drawn(demo)).width).toBeGreaterThan(200);
    const { state_hash } = await demo.evaluate((element: PliantScene) => element.run());
    expect(state_hash).toBe(hashWith('--set', 'T=200'));
  });
});
