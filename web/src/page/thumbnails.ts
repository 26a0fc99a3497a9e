import { WorkerEngine } from '../engine/worker-engine';
import type { Dialog } from '../ui/dialog';
import { OffscreenRenderer } from '../view/offscreen';
import type { Palette } from '../view/palette';
import { thumbnail } from '../view/thumbnail';

/** Every scene is first pictured at rest, which is quick, and then after at most this many steps. */
const PASSES = [0, 1000];

type Source = () => string | Promise<string>;

interface Entry {
  passes: number;
  url?: string;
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
      const draw = async () =>
        thumbnail(engine, (renderer ??= new OffscreenRenderer()), await source(), [192, 128], palette, {
          steps: PASSES[entry.passes],
        });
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
