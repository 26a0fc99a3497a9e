// Teachers' sites: plain static servers on loopback, and pages with demos in them.

import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { repositoryPath } from '../wasm/support';
import { startBrowser, watchedPage } from './browser';

const FOLDER = '/~teacher/pliant/';
/** A .wasm file goes out as text, and no type names an encoding. */
const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface Host {
  /** Of the built site, which is in a sub-path. */
  address: string;
  /** Files beside the site's own, by name. */
  files: Map<string, string | Buffer>;
  requests: string[];
}

/** Serves a folder, with no header but the type and those given. */
export async function startHost(folder = repositoryPath('web/dist'), headers = {}): Promise<Host & { close(): void }> {
  const files: Host['files'] = new Map();
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    const name = url.replace(FOLDER, '').replace(/\?.*/, '') || 'index.html';
    const path = join(folder, name);
    const body = files.get(name) ?? (existsSync(path) ? readFileSync(path) : undefined);
    requests.push(name);
    response
      .writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'text/plain', ...headers })
      .end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  function close(): void {
    server.close(); // in Node 18 it returns nothing
    server.closeAllConnections();
  }
  return { address, files, requests, close };
}

export interface Reading extends BrowserContextOptions {
  expectedErrors?: RegExp;
  /** Runs before any script of the page. */
  prelude?: () => void;
}

export const SCRIPT = '<script type="module" src="embed/pliant-scene.js"></script>';

export function inline(scene: string, attributes = ''): string {
  return `<pliant-scene ${attributes}><script type="application/json">${scene}</script></pliant-scene>`;
}

/** A host and a browser. `publish` opens a page of that host with this in its body. */
export async function startClassroom() {
  const [host, browser] = await Promise.all([startHost(), startBrowser()]);
  afterAll(() => host.close());

  async function open(address: string, { expectedErrors, prelude, ...options }: Reading = {}): Promise<Page> {
    const isOwn = (url: string) => /^(http:\/\/127\.0\.0\.1:|blob:|file:)/.test(url);
    const page = await watchedPage(browser, options, isOwn, expectedErrors);
    if (prelude) await page.addInitScript(prelude);
    await page.goto(address);
    return page;
  }

  function publish(body: string, reading?: Reading): Promise<Page> {
    const head = '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">';
    host.files.set('notes.html', `${head}<body style="max-width: 700px">${body}`);
    host.requests.length = 0;
    return open(`${host.address}notes.html`, reading);
  }

  return { host, open, publish };
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'pliant-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const clock = (demo: Locator) => demo.getByRole('timer').innerText();

/** Waits for a run of the test beam to end. */
export const ended = (demo: Locator) => demo.getByRole('timer').getByText('200 / 200 ms').waitFor();

/** The box, in the page, of what a demo has drawn in colour. */
export function drawn(demo: Locator) {
  return demo
    .locator('.stage canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
      copy?.drawImage(canvas, 0, 0);
      const data = copy?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
      for (let i = 0; i < data.length; i += 4) {
        if (Math.max(data[i], data[i + 1], data[i + 2]) - Math.min(data[i], data[i + 1], data[i + 2]) < 50) continue;
        const [x, y] = [(i / 4) % canvas.width, Math.floor(i / 4 / canvas.width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      }
      const { x, y, width } = canvas.getBoundingClientRect();
      const scale = width / canvas.width;
      return {
        x: x + (scale * (left + right)) / 2,
        y: y + (scale * (top + bottom)) / 2,
        width: scale * (right - left),
      };
    });
}
