import type { Design } from '../design/design';
import { titleOf } from '../design/scene';
import type { Library, Saved } from './library';

/** A stroke or a drag makes many edits a second, and is written this often, in milliseconds. */
const INTERVAL = 250;

/** Keeps a design in the library from its first edit on. An example that is only looked at is not kept. */
export class Autosave {
  /** The design's entry, as this page last read or wrote it. */
  entry: Saved | undefined;
  failed = false;

  private pending: Pick<Saved, 'title' | 'text'> | undefined;
  private throttled = false;

  constructor(
    private readonly design: Design,
    private readonly library: Library,
    private readonly onWrite: () => void,
  ) {
    design.subscribe(
      (change) => (change === 'edit' || (change === 'migrate' && (this.entry ?? this.pending))) && this.keep(),
    );
  }

  /** Call it before another design is loaded, with that design's entry if it has one. */
  switchTo(entry: Saved | undefined): void {
    this.flush();
    this.entry = entry;
    this.pending = undefined;
    this.failed = false;
  }

  keep(): void {
    this.pending = { title: titleOf(this.design.scene), text: this.design.text };
    if (this.throttled) return;
    this.flush();
    this.throttled = true;
    setTimeout(() => {
      this.throttled = false;
      this.flush();
    }, INTERVAL);
  }

  flush(): void {
    const { entry, pending, library } = this;
    if (!pending) return;
    // If another tab has changed the design since, each keeps its own.
    const ours = entry && (library.find(entry.id) ?? entry).text === entry.text;
    const id = ours ? entry.id : Math.random().toString(36).slice(2, 10);
    const next = { id, saved: Date.now(), ...pending };
    this.failed = !library.put(next);
    if (!this.failed) [this.entry, this.pending] = [next, undefined];
    this.onWrite();
  }
}
