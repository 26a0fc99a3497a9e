import { type Engine, newId } from '../engine/protocol';
import { WorkerEngine } from '../engine/worker-engine';
import type { Dialog } from '../ui/dialog';
import { OffscreenRenderer } from '../view/offscreen';
import { PLAIN } from '../view/paint';
import { isField, type Palette } from '../view/palette';
import { Picture } from '../view/picture';

/** Every scene is first pictured at rest, which is quick, and then after at most this many steps. */
const PASSES = [0, 1000];
/** Line widths and arrows suit a stage, so a thumbnail is drawn as a stage this many times its size. */
const REDUCTION = 1.6;
/** Each simulation takes the place of the last. */
const ID = newId();

type Source = () => string | Promise<string>;

interface Entry {
  passes: number;
  url?: string;
}

/** A scene at rest, or after some steps and coloured by its field. */
async function pictureOf(engine: Engine, scene: string, steps: number): Promise<Picture> {
  const [{ layout }] = await engine.call('open', { id: ID, scene, variants: [{}] });
  const [{ frames }] = await engine.call('advance', { id: ID, steps: Math.min(steps, layout.steps) });
  const field = layout.field || 'stress';
  const options = { ...PLAIN, field: steps > 0 && isField(field) ? field : undefined };
  const picture = new Picture();
  picture.frameAll([[{ layout, frame: frames[0] }]], options, [192 * REDUCTION, 128 * REDUCTION]);
  return picture;
}

/** Pictures of scenes, which the simulator makes on a worker of their own for as long as a dialog shows them. */
export class Thumbnails {
  private readonly entries = new Map<string, Entry>();
  private wanted = new Map<Entry, Source>();
  private busy: Dialog | undefined;

  /** Returns the function that gives a scene's picture, as far as it has come. `redraw` is called when one improves. */
  request(dialog: Dialog, palette: Palette, redraw: () => void) {
    const wanted = (this.wanted = new Map<Entry, Source>());
    if (this.busy !== dialog) queueMicrotask(() => void this.work(dialog, palette, redraw));
    this.busy = dialog;
    return (name: string, source: Source) => {
      const key = `${palette.background} ${name}`;
      const entry = this.entries.get(key) ?? { passes: 0 };
      this.entries.set(key, entry);
      wanted.set(entry, source);
      return entry.url;
    };
  }

  private next(): [Entry, Source] | undefined {
    return [...this.wanted]
      .filter(([{ passes }]) => passes < PASSES.length)
      .sort(([a], [b]) => a.passes - b.passes)
      .at(0);
  }

  private async work(dialog: Dialog, palette: Palette, redraw: () => void): Promise<void> {
    const engine = new WorkerEngine();
    let renderer: OffscreenRenderer | undefined;
    void dialog.closed.then(() => engine.interrupt());
    for (let job = this.next(); job && dialog.open; job = this.next()) {
      const [entry, source] = job;
      const draw = async () => {
        renderer ??= new OffscreenRenderer();
        renderer.render(await pictureOf(engine, await source(), PASSES[entry.passes]), palette, 2 / REDUCTION);
        return renderer.canvas.toDataURL();
      };
      // With a mistake in the scene, or no WebGL2, there is no picture. The stage says why.
      const picture = await draw().catch(() => undefined);
      if (!(dialog.open as boolean)) break;
      entry.passes++;
      entry.url = picture ?? entry.url;
      redraw();
    }
    engine.interrupt();
    renderer?.dispose();
    if (this.busy === dialog) this.busy = undefined;
  }
}
