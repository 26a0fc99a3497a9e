import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { preview } from 'vite';
import { afterAll, expect, onTestFinished } from 'vitest';
import { readScene } from '../../web/src/design/design';
import { read, repositoryPath } from '../wasm/support';

const FOLDER = '/some/folder/';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const until = <Value>(get: () => Promise<Value>) => expect.poll(get, { timeout: 120_000 });

/** Left to itself, the page stretches even the shortest run to four seconds. */
export async function playInRealTime(page: Page): Promise<void> {
  await page.getByLabel('Speed', { exact: true }).selectOption('Real time');
}

/** The design that the address names, as the browser has kept it. */
export async function keptScene(page: Page) {
  const entry = await page.evaluate(() => localStorage.getItem(`pliant.design.1.${location.hash.split('=')[1]}`));
  return readScene((JSON.parse(entry ?? '{"text": ""}') as { text: string }).text);
}

/** The first of these that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

function findChromium(): string {
  const found =
    process.env.CHROMIUM ?? findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
  if (!found) throw new Error('Chromium is not on the PATH. Install it, or give its path in CHROMIUM.');
  return found;
}

/** A browser for the tests of one file. */
export async function startBrowser(): Promise<Browser> {
  // Without a GPU, WebGL needs the software renderer.
  const args = ['--disable-quic', '--enable-unsafe-swiftshader'];
  // Smoothing and compositing on that renderer would take a third of the tests' time.
  const plain = ['--disable-gpu-compositing', '--disable-gpu-rasterization', '--webgl-antialiasing-mode=none'];
  if (import.meta.env.MODE !== 'bench') args.push(...plain);
  // In a bare container's ASCII locale, Chromium drops the name of a download that has an accent.
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  const browser = await chromium.launch({ executablePath: findChromium(), args, env });
  afterAll(() => browser.close());
  return browser;
}

/** A page that fails its test on any console error but the expected, and on any request that is not its own. */
export async function watchedPage(
  browser: Browser,
  options: BrowserContextOptions,
  isOwn: (url: string) => boolean,
  expectedErrors?: RegExp,
): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1200, height: 700 }, ...options });
  context.setDefaultTimeout(120_000);
  const faults: string[] = [];
  context.on('weberror', (fault) => faults.push(fault.error().message));
  context.on('request', (request) => isOwn(request.url()) || faults.push(request.url()));
  context.on('console', (message) => {
    if (message.type() === 'error' && !expectedErrors?.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

interface Visit extends BrowserContextOptions {
  /** What follows the # of the address. */
  example?: string;
  /** A newcomer is offered the guide. */
  newcomer?: boolean;
  /** Served in place of the example's file. */
  scene?: string | Buffer;
  /** Called before the page loads. */
  prepare?: (page: Page) => Promise<void>;
  /** The address of another copy of the page. */
  at?: string;
  /** The addresses of batch servers that the page may ask. */
  servers?: string[];
  /** Console errors that the test causes on purpose. */
  expectedErrors?: RegExp;
}

/**
 * Serves the built page from a sub-path, and starts a browser. Returns the function that opens the page in a test.
 * The test then fails on any console error, and on any request to another origin.
 */
export async function startSite(): Promise<(visit?: Visit) => Promise<Page>> {
  if (!existsSync(repositoryPath('web/dist/index.html'))) throw new Error('Build the page first, with ./run build.');
  const server = await preview({
    configFile: false,
    root: repositoryPath('web'),
    base: FOLDER,
    preview: { host: '127.0.0.1', port: 0 },
  });
  afterAll(() => server.close());
  const address = server.resolvedUrls?.local[0] ?? '';
  const browser = await startBrowser();

  return async ({ example, newcomer, scene, prepare, at = address, servers = [], expectedErrors, ...options } = {}) => {
    const isOwn = (url: string) => [at, `blob:${new URL(at).origin}/`, ...servers].some((own) => url.startsWith(own));
    const page = await watchedPage(browser, options, isOwn, expectedErrors);
    if (!newcomer)
      await page.context().addInitScript("if (location.host) localStorage.setItem('pliant.guide', 'seen')");
    if (scene) await page.route('**/pneunet-*.json', (route) => route.fulfill({ body: scene }));
    await prepare?.(page);
    await page.goto(example ? `${at}#${example}` : at);
    return page;
  };
}

/** Opens the page, and adds up all that it asks for until it draws a simulated step, as gzip would send it. */
export async function firstFrameBytes(visit: (visit: Visit) => Promise<Page>) {
  const requests: { url: string; time: number }[] = [];
  const page = await visit({
    async prepare(fresh) {
      fresh
        .context()
        .on('requestfinished', (request) => requests.push({ url: request.url(), time: request.timing().startTime }));
      await fresh.addInitScript(() => {
        const observer = new MutationObserver(() => {
          if (!(parseFloat(document.querySelector('[role=timer]')?.textContent ?? '') > 0)) return;
          observer.disconnect();
          document.body.dataset.firstFrame = String(Date.now());
        });
        observer.observe(document, { subtree: true, childList: true, characterData: true });
      });
    },
  });
  const drawn = Number(await page.locator('[data-first-frame]').getAttribute('data-first-frame'));
  await page.waitForLoadState('networkidle');
  const files = new Set(
    requests.filter(({ time }) => time < drawn).map(({ url }) => url.split(FOLDER)[1] || 'index.html'),
  );
  return { page, bytes: [...files].reduce((sum, file) => sum + gzipSync(read(`web/dist/${file}`)).length, 0) };
}
