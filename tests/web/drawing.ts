// Drawing in the page, and reading what came of it.

import type { Page } from 'playwright-core';
import type { Scene } from '../../web/src/design/scene';
import { Camera } from '../../web/src/view/camera';
import * as g from '../../web/src/math/geometry';

export const tool = (page: Page, id: string) => page.locator(`[data-tool=${id}]`);

/** An empty page, with gestures whose paths x₀, y₀, x₁, y₁, … are in millimetres of the view that it opens with. */
export async function drawOn(page: Page) {
  await page.locator('[data-tool=brush][aria-pressed=true]').waitFor();
  const stage = await page.locator('#stage').boundingBox();
  if (!stage) throw new Error('no stage');
  const camera = new Camera();
  camera.size = [stage.width, stage.height];
  const onScreen = (path: number[]) =>
    g
      .pointsOf(camera.project(path.map((mm) => mm / 1000)))
      .map(([x, y]) => ({ x: stage.x + x, y: stage.y + stage.height - y }));

  async function drag(...path: number[]): Promise<void> {
    const [first, ...rest] = onScreen(path);
    // The view in which one was editing comes back with the next picture.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 2 });
    await page.mouse.up();
  }

  async function swipe(...path: number[]): Promise<void> {
    const session = await page.context().newCDPSession(page);
    for (const [i, point] of onScreen(path).entries()) {
      await session.send('Input.dispatchTouchEvent', {
        type: i === 0 ? 'touchStart' : 'touchMove',
        touchPoints: [point],
      });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  return { page, drag, swipe, onScreen };
}

export async function savedScene(page: Page): Promise<Scene> {
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  const chunks = (await (await download.createReadStream()).toArray()) as Buffer[];
  return JSON.parse(Buffer.concat(chunks).toString()) as Scene;
}
