import type { Point } from '../math/geometry';
import { formatTime } from '../math/units';
import { sweepCaptions } from './captions';
import { OffscreenRenderer, renderPng } from './offscreen';
import { Picture } from './picture';
import type { Viewer } from './viewer';

/** The least width of a PNG, in pixels. */
const PNG_WIDTH = 2000;
/** A video is laid out as a stage of this size, and has this many pixels to each of those. */
const VIDEO_STAGE: Point = [800, 450];
const VIDEO_RATIO = 1.6;
const FRAME_RATE = 30;
/** A run that would play for more seconds than this is sped up. */
const MAX_VIDEO_SECONDS = 60;

function timeLabel(time: number, { dt, steps }: { dt: number; steps: number }): string {
  const { digits, symbol } = formatTime(time, dt * steps, dt);
  return `t = ${digits} ${symbol}`;
}

/** A PNG of what is on show, with its legend, scale bar and time. */
export async function pictureFile({ picture, palette, player }: Viewer): Promise<Blob> {
  const run = picture.runs.at(0);
  if (!run) throw new Error('There is nothing to picture yet.');
  const notes = { captions: sweepCaptions(player), title: timeLabel(run.frame.time, run.layout) };
  return renderPng(picture, palette, Math.max(2, PNG_WIDTH / picture.size[0]), notes);
}

/**
 * The run so far, at the player's speed, under one camera and one colour scale that hold all of it. It is an MP4 where
 * the browser can encode one, and otherwise a WebM.
 */
export async function videoFile(viewer: Viewer, onProgress?: (share: number) => void): Promise<Blob> {
  const { player, options, palette } = viewer;
  const { recording } = player;
  if (!recording?.latest.step) throw new Error('There is no motion to film yet. Play the scene first.');
  const [layout] = recording.layouts;
  const duration = recording.latest.step * layout.dt;
  const speed = Math.max(player.speed, duration / MAX_VIDEO_SECONDS);
  const count = Math.ceil((duration / speed) * FRAME_RATE);
  const last = recording.latest.step;
  const shots = Array.from({ length: count + 1 }, (_, index) => recording.runsAt(Math.round((last * index) / count)));
  const captions = sweepCaptions(player);

  const { VideoWriter } = await import('./video-writer');
  const picture = new Picture();
  picture.frameAll(shots, options, VIDEO_STAGE);
  const renderer = new OffscreenRenderer();
  try {
    renderer.render(picture, palette, VIDEO_RATIO);
    const writer = await VideoWriter.start(renderer.canvas, FRAME_RATE);
    for (const [index, runs] of shots.entries()) {
      picture.update(runs, options, VIDEO_STAGE);
      const title = `${timeLabel(runs[0].frame.time, layout)}   ${Number(speed.toPrecision(2))}× real time`;
      renderer.render(picture, palette, VIDEO_RATIO, { captions, title });
      await writer.addFrame();
      onProgress?.(index / count);
    }
    return await writer.finish();
  } finally {
    renderer.dispose();
  }
}
