// Pictures and meshes in the playground, and the page that `pliant view` serves.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { choicesAt } from '../../web/src/design/references';
import type { Scene } from '../../web/src/design/scene';
import { beam, repositoryPath } from '../wasm/support';
import { button, startSite, until } from './browser';
import { layoutOf, query } from './editing';

const visit = await startSite();

const RING = '1,1,1,1\n1,0,0,1\n1,1,1,1\n';
const WEDGE = {
  'wedge.node': '4 2 0 1\n1 0 0 5\n2 40 0 5\n3 40 10 0\n4 0 10 0\n',
  'wedge.ele': '2 3\n1 1 2 3\n2 1 3 4\n',
};
const OUTLINES = `<svg xmlns="http://www.w3.org/2000/svg" width="80mm" height="40mm" viewBox="0 0 80 40">
  <script>document.title = 'ran'</script>
  <g fill="none" stroke="black" stroke-width="0.2"><path d="M1 1H79V39H1Z"/><circle cx="20" cy="20" r="10"/></g></svg>`;

const summary = (page: Page) => page.locator('dialog p[role=status]').innerText();
const notice = (page: Page) => page.locator('#notice').innerText();

async function drop(page: Page, files: Record<string, string | number[]>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, content] of entries)
      transfer.items.add(new File([typeof content === 'string' ? content : new Uint8Array(content)], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent('#stage', 'drop', { dataTransfer });
}

/** A grey PNG of these rows, with further chunks before its pixels. */
function png(rows: string[], chunks: Record<string, string>): Buffer {
  const word = (value: number) => Buffer.from((value >>> 0).toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    let sum = ~0;
    for (const byte of body) {
      sum ^= byte;
      for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
    }
    return Buffer.concat([word(data.length), body, word(~sum)]);
  };
  const greys = rows.flatMap((row) => [0, ...Array.from(row, (paint) => (paint === '#' ? 0 : 255))]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(rows[0].length), word(rows.length), Buffer.from([8, 0, 0, 0, 0])])),
    ...Object.entries(chunks).map(([type, hex]) => chunk(type, Buffer.from(hex, 'hex'))),
    chunk('IDAT', deflateSync(Buffer.from(greys))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

async function saved(page: Page): Promise<Scene> {
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  const chunks = (await (await download.createReadStream()).toArray()) as Buffer[];
  return JSON.parse(Buffer.concat(chunks).toString()) as Scene;
}

test('a mask in UTF-16 and a mesh in Windows-1252 read as they do in the program', async () => {
  const page = await visit({ example: 'new' });
  const mesh =
    '$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n1\n2 1 "côté"\n$EndPhysicalNames\n' +
    '$Nodes\n3\n1 0 0 0\n2 0.01 0 0\n3 0 0.01 0\n$EndNodes\n$Elements\n1\n1 2 2 1 1 1 2 3\n$EndElements\n';
  const bodies = [
    { name: 'ring', pixels: { image: 'ring.txt', size: ['4 mm', '3 mm'], center: ['-10 mm', 0] } },
    { name: 'wedge', mesh: { file: 'wedge.msh' } },
  ];
  await drop(page, {
    'both.json': JSON.stringify({ pliant: 1, title: 'Both', bodies }),
    'ring.txt': [...Buffer.from('\ufeff■■■■\r\n■□□■\r\n■■■■\r\n', 'utf16le')],
    'wedge.msh': [...Buffer.from(mesh, 'latin1')],
  });
  await until(() => page.title()).toContain('Both');
  expect((await saved(page)).bodies).toMatchObject([
    { pixels: { rows: ['####', '#..#', '####'] } },
    { mesh: { groups: { côté: { elements: [0] } } } },
  ]);
});

test('drawings, pasted pictures and meshes are previewed, and become bodies', async () => {
  const requests: string[] = [];
  const page = await visit({
    example: 'new',
    prepare: (fresh) => Promise.resolve(void fresh.on('request', (request) => requests.push(request.url()))),
  });
  await until(() => page.title()).toContain('Untitled');
  expect(requests.filter((url) => /\/files-.*\.wasm/.test(url))).toEqual([]);

  await drop(page, { 'plate.svg': OUTLINES });
  await until(() => summary(page)).toMatch(/^7[78]\S* × \S+ mm, .* 1 chamber$/);
  expect(await page.getByLabel('Fill outlines').isChecked()).toBe(true);
  await page.getByRole('dialog').getByLabel('Width').fill('40');
  await page.getByLabel('Resolution').fill('20');
  await page.getByLabel('Resolution').focus();
  await until(() => summary(page)).toMatch(/^40 × 20 mm, 3\d\d elements, 1 chamber$/);
  await button(page, 'Start a new design').click();
  await until(() => page.title()).toContain('plate');

  // A JPEG, whose left half is black and whose third quarter is pale.
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(32, 16);
    const context = canvas.getContext('2d');
    if (!context) return;
    for (const [i, colour] of ['#000', '#000', '#bbb', '#fff'].entries()) {
      context.fillStyle = colour;
      context.fillRect(8 * i, 0, 8, 16);
    }
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob({ type: 'image/jpeg' })], 'image.jpg'));
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await until(() => summary(page)).toBe('100 × 100 mm, 512 elements, 0 chambers');
  await page.getByLabel('Threshold').fill('0.2');
  await until(() => summary(page)).toContain('768 elements');
  await page.getByLabel('Light on dark').check();
  await until(() => summary(page)).toContain('512 elements');
  await page.keyboard.press('Escape');

  await drop(page, WEDGE);
  await until(() => summary(page)).toBe('40 × 10 mm, 2 elements, 0 chambers');
  await button(page, 'Add to this design').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const scene = await saved(page);
  expect(layoutOf(scene).bodies.map(({ name, chambers }) => [name, chambers.length])).toEqual([
    ['body', 1],
    ['wedge', 0],
  ]);
  expect(query(scene).shape('wedge').select('nodes', { group: 'boundary 5' })).toEqual([0, 1]);
  const held: Scene = { ...scene, actuators: [{ name: 'h', type: 'hold', body: 'wedge', nodes: { group: '' } }] };
  expect(choicesAt(held, ['actuators', 0, 'nodes', 'group'])).toEqual(['boundary 5']);
});

test('the width is that of the body, in any unit of length, and one that is not understood says so', async () => {
  const page = await visit({ example: 'new' });
  await until(() => page.title()).toContain('Untitled');
  await drop(page, { 'bar.txt': '.........\n.....##..\n.........\n' });
  const width = page.getByRole('dialog').getByLabel('Width');
  for (const [typed, shown] of [
    ['80', '80 × 40 mm'],
    ['3 cm', '30 × 15 mm'],
    ['3 kPa', '"3 kPa" is a pressure'],
    ['2,5 cm', '25 × 12.5 mm'],
    ['-4', 'must be greater than 0'],
    ['６０', '60 × 30 mm'],
    ['2 in', '50.8 × 25.4 mm'],
    ['2 yd', 'unknown unit "yd"'],
  ]) {
    await width.fill(typed);
    await width.press('Enter');
    await until(() => summary(page)).toContain(shown);
  }
  expect(await width.inputValue()).toBe('2 yd');
  expect(await button(page, 'Start a new design').isDisabled()).toBe(true);
  await width.fill('0.08 m');
  await width.press('Enter');
  await button(page, 'Start a new design').click();
  await until(() => page.title()).toContain('bar');
  expect(layoutOf(await saved(page)).bodies[0].area).toBeCloseTo(0.08 * 0.04, 12);
});

test('a PNG that is turned and has oblong pixels gives the body that the program makes of it', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pliant-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const program = (...words: string[]) =>
    execFileSync(repositoryPath('build/bin/pliant'), words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  const page = await visit({ example: 'new' });
  await until(() => page.title()).toContain('Untitled');
  const bodies = new Set<string>();
  for (let orientation = 1; orientation <= 8; orientation++) {
    const name = `turned${orientation}`;
    const picture = png(['####.', '##...', '#....'], {
      eXIf: `4d4d002a0000000800010112000300000001000${orientation}000000000000`,
      pHYs: '000003e8000001f401',
    });
    writeFileSync(join(folder, `${name}.png`), picture);
    program('import', `${name}.png`, '-o', `${name}.json`);
    await drop(page, { [`${name}.png`]: [...picture] });
    await until(() => summary(page)).toContain(orientation < 5 ? '66.67 × 100 mm' : '100 × 66.67 mm');
    await button(page, 'Start a new design').click();
    await until(() => page.title()).toContain(name);
    const pixels = (await saved(page)).bodies?.[0].pixels;
    expect(pixels).toEqual((JSON.parse(program('pack', `${name}.json`)) as Scene).bodies?.[0].pixels);
    bodies.add(JSON.stringify(pixels));
  }
  expect(bodies.size).toBe(8);
});

test('a scene opens with the files that are dropped with it, and a bad file is named', async () => {
  const page = await visit({ example: 'new' });
  await until(() => page.title()).toContain('Untitled');
  const bodies = [{ name: 'beam', pixels: { image: 'art/ring.csv', size: [0.04, 0.03] } }];
  await drop(page, { 'a.json': beam({ title: 'Alone', bodies }) });
  await until(() => notice(page)).toContain('Drop “a.json” together with “ring.csv”');
  await drop(page, { 'a.json': beam({ title: 'Together', bodies }), 'ring.csv': RING });
  await until(() => page.title()).toContain('Together');
  expect((await saved(page)).bodies?.[0].pixels?.rows).toEqual(['####', '#..#', '####']);

  for (const [name, content, complaint] of [
    ['a.obj', 'v 0 0\nv 1', '"a.obj": line 2: the file ends'],
    ['wedge.ele', WEDGE['wedge.ele'], 'the other is "wedge.node"'],
    ['a.png', 'text', '“a.png” is cut short or damaged'],
    ['a.svg', OUTLINES.slice(0, 200), '“a.svg” is not SVG'],
  ]) {
    await drop(page, { [name]: content });
    await until(() => notice(page)).toContain(complaint);
  }
});

test('pliant view follows a scene and its files', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pliant-'));
  const save = (name: string, text: string) => writeFileSync(join(folder, name), text);
  save('a.json', beam({ title: 'First' }));
  const program = spawn(repositoryPath('build/bin/pliant'), ['view', 'a.json', '--port', '0', '--no-browser'], {
    cwd: folder,
  });
  onTestFinished(async () => {
    if (program.kill('SIGINT')) await once(program, 'exit');
    rmSync(folder, { recursive: true });
  });
  const [address] = /http:\S+/.exec(String(await once(program.stdout, 'data'))) ?? [''];
  // In a context of its own, since the page that `visit` opens may ask nothing of another server.
  const context = await (await visit({ example: 'new' })).context().browser()?.newContext();
  if (!context) throw new Error('There is no browser.');
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(address);
  await until(() => page.title()).toContain('First');

  save(
    'a.json',
    beam({ title: 'Second', bodies: [{ name: 'beam', pixels: { image: 'ring.csv', size: [0.04, 0.03] } }] }),
  );
  await until(() => notice(page)).toContain('"ring.csv": no such file');
  expect(await page.title()).toContain('First');
  save('ring.csv', RING);
  await until(() => page.title()).toContain('Second');
  expect(await notice(page)).toBe('');
  expect((await saved(page)).bodies?.[0].pixels?.rows).toHaveLength(3);
});
