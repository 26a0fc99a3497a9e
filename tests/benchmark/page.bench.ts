// What the page downloads before its first frame, and how soon it answers an edit.

import { test } from 'vitest';
import { beam } from '../wasm/support';
import { firstFrameBytes, startSite } from '../web/browser';

const visit = await startSite();
const EDITS = 21;

/** A clamped beam of 3,000 elements under its own weight, whose run is five steps. */
const scene = beam({
  dt: '4 ms',
  duration: '20 ms',
  damping: 20,
  probes: [],
  gravity: [0, -9.81],
  bodies: [{ name: 'beam', material: 'rubber', pixels: { grid: [100, 15], size: ['100 mm', '15 mm'] } }],
});

/** In the page: the milliseconds from the next press of a pointer to the drawing of a new run's first step. */
function timeNextEdit(): void {
  const clock = document.querySelector('[role=timer]') ?? document.body;
  const measure = ({ timeStamp }: Event) => {
    const observer = new MutationObserver(() => {
      const [now, end] = clock.textContent.split('/').map(parseFloat);
      if (!(now > 0 && now < end)) return;
      observer.disconnect();
      performance.measure('edit', { start: timeStamp });
    });
    observer.observe(clock, { subtree: true, childList: true, characterData: true });
  };
  addEventListener('pointerdown', measure, { once: true, capture: true });
}

test('download', async () => {
  const { bytes } = await firstFrameBytes(visit);
  console.log(`Before the first frame: ${(bytes / 1000).toFixed(0)} kB, gzipped`);
});

// Without a GPU, most of the time goes to drawing in software. The second case leaves that out.
test.each([
  ['drawn', ''],
  ['with no canvas', 'HTMLCanvasElement.prototype.getContext = () => null'],
])('edit, %s', async (name, script) => {
  const page = await visit({ scene, prepare: (fresh) => fresh.addInitScript(`{${script}}`) });
  const ended = () => page.getByRole('timer').getByText('20 / 20 ms').waitFor();
  await ended();
  await page.locator('[data-tool=eraser]').click();
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('#stage').boundingBox()) ?? {};
  for (let edit = 0; edit < EDITS; edit++) {
    await page.mouse.move(x + width * (0.25 + (0.5 * edit) / EDITS), y + height / 2);
    await page.evaluate(timeNextEdit);
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForFunction((count) => performance.getEntriesByName('edit').length > count, edit);
    await ended();
  }
  const times = await page.evaluate(() => performance.getEntriesByName('edit').map(({ duration }) => duration));
  const [least, median, most] = [0, (EDITS - 1) / 2, EDITS - 1].map((rank) =>
    times.sort((a, b) => a - b)[rank].toFixed(0),
  );
  console.log(
    `From an edit to its first simulated frame, ${name}: ${median} ms (median of ${EDITS}; ${least} to ${most})`,
  );
});
