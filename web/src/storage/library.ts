import { attempt } from '../attempt';

/** Each design is one entry: {"title", "saved", "text"}. A later form would take another prefix, and still read these. */
const PREFIX = 'pliant.design.1.';

export interface Saved {
  id: string;
  title: string;
  /** When, in milliseconds since 1970. */
  saved: number;
  text: string;
}

export type Store = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

/** The browser's own store, unless its settings forbid one. */
export const browserStore = (): Store | undefined => attempt(() => localStorage);

/** The designs that this browser keeps. Writes are synchronous, so that a closing or crashing page loses none. */
export class Library {
  constructor(private readonly store: Store | undefined) {}

  /** The newest first. */
  list(): Saved[] {
    return Array.from({ length: this.store?.length ?? 0 }, (_, index) => this.store?.key(index) ?? '')
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => this.find(key.slice(PREFIX.length)) ?? [])
      .sort((a, b) => b.saved - a.saved);
  }

  find(id: string): Saved | undefined {
    const entry = attempt(() => JSON.parse(this.store?.getItem(PREFIX + id) ?? '') as Record<string, unknown> | null);
    const { title, saved, text } = entry ?? {};
    return typeof text === 'string' ? { id, title: String(title), saved: Number(saved), text } : undefined;
  }

  /** Returns false if there is no store, or no room in it. */
  put({ id, ...entry }: Saved): boolean {
    try {
      this.store?.setItem(PREFIX + id, JSON.stringify(entry));
      return this.store !== undefined;
    } catch {
      return false;
    }
  }

  remove(id: string): void {
    this.store?.removeItem(PREFIX + id);
  }
}
