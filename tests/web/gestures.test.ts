// An unfinished gesture or typed value is not lost, and has no side effects.

import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Scene } from '../../web/src/design/scene';
import { beam } from '../wasm/support';
import { button, startSite, until } from './browser';
import { drawOn, savedScene, tool } from './drawing';

const visit = await startSite();
const emptyPage = async (options: Parameters<typeof visit>[0] = {}) =>
  drawOn(await visit({ example: 'new', ...options }));
const rowsOf = ({ bodies }: Scene) => bodies?.map(({ pixels }) => pixels?.rows);
const settled = (page: Page) => page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 300)));

test('a pinch leaves the design and its history as they were, whatever the tool', async () => {
  const { page, drag, onScreen } = await emptyPage({ hasTouch: true });
  await tool(page, 'rectangle').click();
  await drag(-9.5, 0.5, 9.5, 9.5);
  const before = await savedScene(page);
  await drag(-9.5, -9.5, 9.5, -5.5);
  await button(page, 'Undo').click();
  const session = await page.context().newCDPSession(page);
  const [first, moved, second] = onScreen([-3, 5, 3, 12, 20, 20]);
  for (const id of ['brush', 'eraser', 'select']) {
    await tool(page, id).click();
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [first] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [moved] });
    await until(() => button(page, 'Redo').isDisabled()).toBe(true);
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [moved, second] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    expect(await savedScene(page), id).toEqual(before);
  }
  await button(page, 'Redo').click();
  expect((await savedScene(page)).bodies).toHaveLength(2);
});

test('keys take back a tendon’s points, and never its body', async () => {
  const { page, drag } = await emptyPage();
  await tool(page, 'rectangle').click();
  await drag(-9.5, 0.5, 9.5, 9.5);
  await tool(page, 'tendon').click();
  await drag(0, 5);
  for (const key of ['Backspace', 'Backspace']) await page.keyboard.press(key);
  for (const x of [-10, -5, 0, 5]) await drag(x, 8);
  for (const key of ['Backspace', 'Delete', 'Control+z', 'Control+d', 'Shift+H', 'Space', 'Space'])
    await page.keyboard.press(key);
  await drag(10, 8);
  await page.keyboard.press('Enter');
  const { bodies, actuators } = await savedScene(page);
  expect(bodies).toHaveLength(1);
  expect(actuators).toMatchObject([{ through: [-10, 10].map((x) => [`${x} mm`, '8 mm']) }]);
});

test('keys leave a drag alone, but for Undo, which drops it', async () => {
  const { page, drag, onScreen } = await emptyPage();
  await tool(page, 'rectangle').click();
  await drag(-9.5, 0.5, 9.5, 9.5);
  const dragWith = async (keys: string[], ...path: number[]) => {
    const [from, to] = onScreen(path);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    for (const key of keys) await page.keyboard.press(key);
    await page.mouse.up();
    return savedScene(page);
  };
  const keys = ['Backspace', 'Delete', 'Control+d', 'Shift+H', 'q', 'Space', 'Space'];
  await tool(page, 'select').click();
  const moved = await dragWith(keys, 0, 5, 4, 5);
  expect(moved.bodies).toMatchObject([{ pixels: { center: ['4 mm', '5 mm'] } }]);
  await tool(page, 'brush').click();
  expect(await dragWith(['Control+z'], 0.5, 5.5, 0.5, 15.5)).toEqual(moved);
  expect(rowsOf(await dragWith(keys, 0.5, 5.5, 0.5, 15.5))?.[0]).toHaveLength(17);
});

test('the guide lets a stroke be finished, and its last card lets one draw on', async () => {
  const page = await visit({ scene: beam(), newcomer: true });
  const card = page.getByRole('region', { name: 'Guide' });
  const stage = await page.locator('#stage').boundingBox();
  const stroke = async (id: string, y: number) => {
    const [left, top] = [(stage?.x ?? 0) + 300, (stage?.y ?? 0) + y];
    await tool(page, id).click();
    await page.mouse.move(left, top);
    await page.mouse.down();
    for (const x of [30, 60]) {
      await settled(page);
      await page.mouse.move(left + x, top);
    }
    await page.mouse.up();
    await settled(page);
    return (await savedScene(page)).bodies?.length;
  };
  await button(page, 'Start').click();
  await card.getByText('1 of 4').waitFor();
  expect(await stroke('brush', 300)).toBe(1);
  for (const step of [2, 3, 4]) {
    await card.getByText(`${step} of 4`).waitFor();
    await button(page, 'Skip').click();
  }
  await card.getByText('That is your finger').waitFor();
  await button(page, 'Undo').click();
  await card.getByText('1 of 4').waitFor();
  await button(page, 'Redo').click();
  await card.getByText('That is your finger').waitFor();
  expect(await stroke('brush', 120)).toBe(2);
  expect(await tool(page, 'brush').getAttribute('aria-pressed')).toBe('true');
});

test('what is typed in a field outlasts a reload, even as the first edit of an example', async () => {
  const page = await visit({ example: 'pneunet', scene: beam() });
  const typeIn = async (label: string, text: string) => {
    await page.getByLabel(label, { exact: true }).selectText();
    await page.keyboard.type(text);
  };
  const showScene = () => page.getByRole('region', { name: 'Parts' }).getByText('Scene', { exact: true }).click();
  await showScene();
  await typeIn('Title', 'Mine');
  await page.reload();
  await showScene();
  await typeIn('Damping, 1/s', '7');
  await page.reload();
  await showScene();
  await typeIn('Description', 'Bent');
  expect(await savedScene(page)).toMatchObject({ title: 'Mine', damping: 7, description: 'Bent' });
});

test('what is typed stays with its design when a stroke begins, or another is opened', async () => {
  const { page, drag } = await emptyPage();
  await page.getByLabel('Title').selectText();
  await page.keyboard.type('First');
  await drag(0, 0, 10, 0);
  expect(await savedScene(page)).toMatchObject({ title: 'First', bodies: [{}] });
  await page.getByLabel('Title').selectText();
  await page.keyboard.type('Second');
  await page.evaluate(() => {
    location.hash = 'new=ground';
    dispatchEvent(new Event('beforeunload')); // It saves before the page hears of the change, as a timer may.
  });
  await until(() => page.getByLabel('Title').inputValue()).not.toBe('Second');
  expect(page.url()).toContain('#new=ground');
  await page.goBack();
  await until(() => page.getByLabel('Title').inputValue()).toBe('Second');
});
