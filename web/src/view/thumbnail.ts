import { type Engine, newId, type Source } from '../engine/protocol';
import type { Point } from '../math/geometry';
import type { OffscreenRenderer } from './offscreen';
import { PLAIN } from './paint';
import { isField, type Palette } from './palette';
import { Picture } from './picture';

/** Line widths and arrows suit a stage, so a thumbnail is drawn as a stage this many times its size. */
const REDUCTION = 1.6;

/** A data URL of a scene at rest, or after some steps and coloured by its field. It has two pixels to each of `size`. */
export async function thumbnail(
  engine: Engine,
  renderer: OffscreenRenderer,
  scene: Source,
  [width, height]: Point,
  palette: Palette,
  { steps = 0 } = {},
): Promise<string> {
  const id = newId();
  try {
    const [{ layout }] = await engine.call('open', { id, scene, variants: [{}] });
    const [{ frames }] = await engine.call('advance', { id, steps: Math.min(steps, layout.steps) });
    const field = layout.field || 'stress';
    const options = { ...PLAIN, field: steps > 0 && isField(field) ? field : undefined };
    const picture = new Picture();
    picture.update([{ layout, frame: frames[0] }], options, [width * REDUCTION, height * REDUCTION]);
    picture.camera.follow(picture.runs);
    renderer.render(picture, palette, 2 / REDUCTION);
    return renderer.canvas.toDataURL();
  } finally {
    await engine.call('close', { id });
  }
}
