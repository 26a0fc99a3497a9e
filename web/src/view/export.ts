import { formatTime } from '../math/units';
import { sweepCaptions } from './captions';
import { OffscreenRenderer } from './offscreen';
import type { Viewer } from './viewer';

/** The least width of a PNG, in pixels. */
const PNG_WIDTH = 2000;

export function timeLabel(time: number, { dt, steps }: { dt: number; steps: number }): string {
  const { digits, symbol } = formatTime(time, dt * steps, dt);
  return `t = ${digits} ${symbol}`;
}

/** A PNG of what is on show, with its legend, scale bar and time. */
export async function pictureFile({ picture, palette, player }: Viewer): Promise<Blob> {
  const run = picture.runs.at(0);
  if (!run) throw new Error('There is nothing to picture yet.');
  const notes = { captions: sweepCaptions(player), title: timeLabel(run.frame.time, run.layout) };
  const renderer = new OffscreenRenderer();
  try {
    renderer.render(picture, palette, Math.max(2, PNG_WIDTH / picture.size[0]), notes);
  } finally {
    renderer.dispose();
  }
  const blob = await new Promise<Blob | null>((resolve) => renderer.canvas.toBlob(resolve));
  if (!blob) throw new Error('The browser could not make a PNG of the picture.');
  return blob;
}
