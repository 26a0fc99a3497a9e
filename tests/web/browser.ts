import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { preview } from 'vite';
import { afterAll, expect, onTestFinished } from 'vitest';
import { repositoryPath } from '../wasm/support';

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error('Chromium is not on the PATH. Install it, or give its path in CHROMIUM.');
  return found;
}

interface Visit extends BrowserContextOptions {
  example?: string;
  /** Served in place of the example's file. */
  scene?: string | Buffer;
  /** Called before the page loads. */
  prepare?: (page: Page) => Promise<void>;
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
    base: '/some/folder/',
    preview: { host: '127.0.0.1', port: 0 },
  });
  afterAll(() => server.close());
  const address = server.resolvedUrls?.local[0] ?? '';
  // Without a GPU, WebGL needs the software renderer.
  const args = ['--disable-quic', '--enable-unsafe-swiftshader'];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  afterAll(() => browser.close());

  return async ({ example, scene, prepare, expectedErrors, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 700 }, ...options });
    page.setDefaultTimeout(120_000);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));
    page.on('console', (message) => {
      if (message.type() === 'error' && !expectedErrors?.test(message.text())) faults.push(message.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });

    if (scene) await page.route('**/pneunet-*.json', (route) => route.fulfill({ body: scene }));
    await prepare?.(page);
    await page.goto(example ? `${address}#${example}` : address);
    return page;
  };
}

/** The box round the canvas's coloured pixels, and their count. Greys do not count. */
export async function colouredArea(page: Page) {
  const picture = await page.locator('canvas').screenshot();
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      if (!context) throw new Error('no 2D context');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      let [left, top, right, bottom, pixels] = [Infinity, Infinity, 0, 0, 0];
      for (let i = 0; i < data.length / 4; i++) {
        const rgb = data.subarray(4 * i, 4 * i + 3);
        if (Math.max(...rgb) - Math.min(...rgb) < 50) continue;
        const [x, y] = [i % image.width, Math.floor(i / image.width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
        pixels++;
      }
      return { width: right - left, height: bottom - top, pixels };
    },
    [...picture],
  );
}
