// Robots made from an empty page with the mouse, a finger and the keyboard.

import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { button, startSite, until } from './browser';
import { drawOn, savedScene, tool } from './drawing';

const visit = await startSite();

const emptyPage = async (options: Parameters<typeof visit>[0] = {}) =>
  drawOn(await visit({ example: 'new', ...options }));
const option = (page: Page, name: string) => page.locator('#tool-options').getByRole('button', { name }).first();
const hint = (page: Page) => page.locator('.tool-hint').innerText();

/** The y of the one probe, in millimetres. */
async function rise(page: Page): Promise<number> {
  const [, value = '0', unit] =
    /y\s+(\S+)\s+(\S+)$/.exec((await page.locator('#plots .reading').innerText()).trim()) ?? [];
  return unit === 'mm' ? Number(value.replace('−', '-')) : 0;
}

test('a finger is drawn, sealed, clamped and inflated, and it bends', async () => {
  const { page, drag } = await emptyPage();
  await tool(page, 'rectangle').click();
  await drag(-25.5, 0.5, 24.5, 11.5);
  await tool(page, 'eraser').click();
  await drag(27.5, 7.5, -21.5, 7.5);
  await tool(page, 'pressure').click();
  await drag(0.5, 7.5);
  await until(() => hint(page)).toContain('not inside a sealed chamber');

  await page.keyboard.press('b');
  await drag(23.5, 5.5, 23.5, 9.5);
  await tool(page, 'hold').click();
  await drag(-26, 4);
  await tool(page, 'pressure').click();
  await until(() => hint(page)).toContain('Click the chamber');
  await drag(0.5, 7.5);
  await until(() => tool(page, 'grab').getAttribute('aria-pressed')).toBe('true');
  await tool(page, 'probe').click();
  await drag(25, 0);
  await until(async () => Math.abs(await rise(page))).toBeGreaterThan(5);

  expect(await savedScene(page)).toMatchObject({
    bodies: [{ pixels: { size: ['51 mm', '12 mm'] } }],
    actuators: [{ nodes: { side: 'left' } }, { at: ['0.5 mm', '7.5 mm'] }],
  });
});

test('a gripper of two fingers lifts a block', async () => {
  const { page, drag } = await emptyPage();
  await tool(page, 'collider').click();
  await drag(0, -20);
  await tool(page, 'rectangle').click();
  await option(page, 'Rigid').click();
  await drag(-4.5, -19.5, 4.5, -11.5);
  await option(page, 'Silicone').click();
  await option(page, 'Mirror left and right').click();
  await drag(-10.5, -17.5, -6.5, 5.5);
  await drag(-10.5, 6.5, -0.5, 9.5);

  await tool(page, 'hold').click();
  await option(page, 'Travelling').click();
  await drag(0, 10);
  await tool(page, 'tendon').click();
  await drag(-6, 6, -6, -18);
  await tool(page, 'tendon').click();
  for (const y of [6, -6, -18, -18]) await drag(6, y);
  await tool(page, 'probe').click();
  await drag(0, -15);
  await until(() => rise(page)).toBeGreaterThan(5);

  const { bodies, actuators } = await savedScene(page);
  expect(bodies?.map(({ kind }) => kind)).toEqual(['rigid', undefined]);
  expect(actuators?.map(({ type }) => type)).toEqual(['hold', 'tendon', 'tendon']);
});

test('bodies are copied, moved and deleted, also while they overlap, and a drag is one step to undo', async () => {
  const { page, drag } = await emptyPage();
  await tool(page, 'rectangle').click();
  await drag(-19.5, 0.5, -10.5, 9.5);
  await tool(page, 'pin').click();
  await drag(-20, 10);
  await drag(-14, 4);
  await page.keyboard.press('Control+d');
  await drag(-1, 5, -5, 5, -10, 5);
  await page.getByRole('alert').getByText('overlap').waitFor();
  await drag(-8, 5, -3, 0, 2, -5);
  await page.keyboard.press('ArrowRight');
  expect((await savedScene(page)).actuators).toMatchObject([
    { at: ['-20 mm', '10 mm'] },
    { body: 'body2', at: ['-4 mm', 0] },
  ]);

  await page.keyboard.press('Delete');
  expect(await savedScene(page)).toMatchObject({ bodies: [{ name: 'body' }], actuators: [{ name: 'pin' }] });
  for (let i = 0; i < 3; i++) await button(page, 'Undo').click();
  expect((await savedScene(page)).actuators?.[1]).toMatchObject({ at: ['-15 mm', '10 mm'] });
});

test('a phone draws by touch', async () => {
  const { page, swipe } = await emptyPage({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });
  await swipe(-30, 0, -10, 0, 10, 0, 30, 0);
  await tool(page, 'hold').tap();
  await swipe(-35, 0);
  await tool(page, 'force').tap();
  await swipe(30, 0, 30, -10, 30, -20);
  expect((await savedScene(page)).actuators).toMatchObject([
    { type: 'hold' },
    { type: 'force', force: [0, '-F * ease(t, 0, 0.5)'] },
  ]);
});

test('the keyboard alone draws and clamps', async () => {
  const { page } = await emptyPage();
  const keys = [
    'u',
    'Enter',
    'Enter',
    'Shift+ArrowRight',
    'Shift+ArrowRight',
    'ArrowUp',
    'ArrowUp',
    'Enter',
    'h',
    'Enter',
    'ArrowUp',
    'Enter',
    'Enter',
  ];
  for (const key of keys) await page.keyboard.press(key);
  expect(await savedScene(page)).toMatchObject({
    bodies: [{ pixels: { size: ['11 mm', '3 mm'] } }],
    actuators: [{ type: 'hold', nodes: { side: 'left' } }],
  });
});

test('two shapes are drawn, holed, clamped and joined by a motor, and one swings', async () => {
  const { page, drag } = await emptyPage();
  await tool(page, 'shape').click();
  await drag(-20, -8, -4, 8);
  await tool(page, 'shape').click();
  await drag(-15, -3, -9, 3);
  await tool(page, 'shape').click();
  await option(page, 'Rectangle').click();
  await drag(24, 2, -6, -2);
  await tool(page, 'hold').click();
  await drag(-23, -9, -16, 9);
  await tool(page, 'joint').click();
  await option(page, 'Motor').click();
  await drag(-5, 0);
  await tool(page, 'probe').click();
  await drag(24, 2);
  await until(async () => Math.abs(await rise(page))).toBeGreaterThan(5);
  expect(await savedScene(page)).toMatchObject({
    bodies: [{ shape: { type: 'disc', holes: [{ type: 'disc' }] } }, { shape: { type: 'rectangle' } }],
    actuators: [{ type: 'hold' }, { type: 'joint', kind: 'hinge' }],
  });
});
