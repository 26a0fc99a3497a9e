import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';
import type { Point } from '../math/geometry';
import { sweepCaptions } from './captions';
import { timeLabel } from './export';
import { OffscreenRenderer } from './offscreen';
import { Picture } from './picture';
import type { Viewer } from './viewer';

/** A video is laid out as a stage of this size, and has this many pixels to each of those. */
const VIDEO_STAGE: Point = [800, 450];
const VIDEO_RATIO = 1.6;
const FRAME_RATE = 30;
/** A run that would play for more seconds than this is sped up. */
const MAX_VIDEO_SECONDS = 60;
/** In bits a second: enough for thin lines to stay sharp. */
const BITRATE = 5e6;

/** Encodes a canvas frame by frame, so that the video is smooth however slowly the frames are drawn. */
async function encodeVideo<Shot>(
  canvas: HTMLCanvasElement,

  shots: Shot[],
  draw: (shot: Shot, index: number) => void,
): Promise<Blob> {
  const { width, height } = canvas;
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, bitrate: BITRATE });
  if (!codec) throw new Error('This browser cannot encode video here: that needs WebCodecs, and a page on https.');
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: BITRATE });
  output.addVideoTrack(source, { frameRate: FRAME_RATE });
  await output.start();
  for (const [index, shot] of shots.entries()) {
    draw(shot, index);
    await source.add(index / FRAME_RATE, 1 / FRAME_RATE);
    await new Promise((resolve) => setTimeout(resolve)); // Yields to the event loop.
  }
  await output.finalize();
  return new Blob([output.target.buffer ?? ''], { type: format.mimeType });
}

/**
 * The run so far, at the player's speed, under one camera and one colour scale that hold all of it. It is an MP4 where
 * the browser can encode one, and otherwise a WebM.
 */
export async function videoFile(viewer: Viewer, onProgress: (share: number) => void): Promise<Blob> {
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

  const picture = new Picture();
  picture.frameAll(shots, options, VIDEO_STAGE);
  const renderer = new OffscreenRenderer();
  try {
    renderer.render(picture, palette, VIDEO_RATIO);
    return await encodeVideo(renderer.canvas, shots, (runs, index) => {
      picture.update(runs, options, VIDEO_STAGE);
      const title = `${timeLabel(runs[0].frame.time, layout)}   ${Number(speed.toPrecision(2))}× real time`;
      renderer.render(picture, palette, VIDEO_RATIO, { captions, title });
      onProgress(index / count);
    });
  } finally {
    renderer.dispose();
  }
}
