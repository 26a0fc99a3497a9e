import { parse, type ParseError } from 'jsonc-parser';
import { formatJson } from './format';
import { type Part, pathOf, samePart } from './parts';
import { type Path, setIn } from './path';
import { rewrite } from './rewrite';
import { isDocument, type Scene } from './scene';

const UNDO_DEPTH = 500;

const EMPTY_SCENE: Scene = { pliant: 1, bodies: [] };

/** `load` is another design; `edit` is any change to this one, undo and redo included; `preview` changes only the stage. */
export type Change = 'load' | 'edit' | 'select' | 'preview';

/** A variant that is on the stage in the design's place. Nothing saves it until it is kept, and any edit ends it. */
export interface Preview {
  scene: Scene;
  text: string;
  /** What it is, such as "Design 4 of the batch". */
  label: string;
}

export interface EditOptions {
  /** Edits in a row with the same gesture, compared by identity, are undone as one. `endGesture` ends it. */
  gesture?: unknown;
  /** What is selected afterwards. */
  select?: Part;
}

interface Revision {
  scene: Scene;
  text: string;
  /** The text does not read as a document, and `scene` is the last that did. */
  broken?: boolean;
  selection?: Part;
}

const written = (scene: Scene): Revision => ({ scene, text: formatJson(scene) });

/** The document in a text, which may have comments and trailing commas. The core says what is wrong with any other. */
export function readScene(text: string): Scene | undefined {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    return errors.length === 0 && isDocument(value) ? value : undefined;
  } catch {
    return undefined; // Nested deeper than the stack.
  }
}

/** The scene that is being edited, with its history and selection. Scenes are never changed in place. */
export class Design {
  private present = written(EMPTY_SCENE);
  private past: Revision[] = [];
  private future: Revision[] = [];
  private gesture: unknown;
  private variant: Preview | undefined;
  private readonly listeners = new Set<(change: Change) => void>();

  get scene(): Scene {
    return this.present.scene;
  }

  /** What is saved and shared. */
  get text(): string {
    return this.present.text;
  }

  get preview(): Preview | undefined {
    return this.variant;
  }

  /** What is simulated. */
  get shown(): { scene: Scene; text: string } {
    return this.variant ?? this.present;
  }

  /** Whether the text has stopped being a document, so that `scene` lags behind it. */
  get broken(): boolean {
    return this.present.broken ?? false;
  }

  get selection(): Part | undefined {
    const { scene, selection } = this.present;
    return selection && pathOf(scene, selection) && selection;
  }

  get canUndo(): boolean {
    return this.past.length > 0 || this.variant !== undefined;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Starts on another design, with no history. */
  load(source: string | Scene): void {
    this.past = [];
    this.future = [];
    this.present = written(EMPTY_SCENE);
    this.show(typeof source === 'string' ? this.typed(source) : written(source), 'load');
  }

  edit(change: (scene: Scene) => Scene, { gesture, select = this.selection }: EditOptions = {}): void {
    const scene = change(this.scene);
    const text = scene === this.scene ? this.text : this.textOf(scene);
    if (text === this.text) this.select(select);
    else this.commit({ scene, text, selection: select }, gesture);
  }

  /** `undefined` removes what is at the path. */
  set(path: Path, value: unknown, options?: EditOptions): void {
    this.edit((scene) => setIn(scene, path, value), options);
  }

  setText(text: string, gesture?: unknown): void {
    if (text !== this.text) this.commit(this.typed(text), gesture);
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  /** Takes back the edits of this gesture, if it is the one in progress, and leaves nothing to redo. */
  cancelGesture(gesture: unknown): void {
    const before = gesture !== undefined && gesture === this.gesture && this.past.pop();
    if (before) this.show(before, 'edit');
  }

  showPreview(scene: Scene, label: string): void {
    this.variant = { scene, text: this.textOf(scene), label };
    this.notify('preview');
  }

  /** Makes one edit of it. */
  keepPreview(): void {
    this.edit(() => this.shown.scene);
    this.endPreview();
  }

  endPreview(): void {
    if (!this.variant) return;
    this.variant = undefined;
    this.notify('preview');
  }

  select(part: Part | undefined): void {
    if (samePart(part, this.selection)) return;
    this.present.selection = part;
    this.notify('select');
  }

  undo(): void {
    if (this.variant) this.endPreview();
    else this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private textOf(scene: Scene): string {
    return this.broken ? formatJson(scene) : rewrite(this.text, this.scene, scene);
  }

  private typed(text: string): Revision {
    const scene = readScene(text);
    return { scene: scene ?? this.scene, text, broken: !scene, selection: this.selection };
  }

  private commit(revision: Revision, gesture: unknown): void {
    if (gesture === undefined || gesture !== this.gesture)
      this.past = [...this.past.slice(1 - UNDO_DEPTH), this.present];
    this.future = [];
    this.show(revision, 'edit', gesture);
  }

  private travel(from: Revision[], to: Revision[]): void {
    const revision = from.pop();
    if (!revision) return;
    to.push(this.present);
    this.show(revision, 'edit');
  }

  private show(revision: Revision, change: Change, gesture?: unknown): void {
    this.present = revision;
    this.variant = undefined;
    this.gesture = gesture;
    this.notify(change);
  }

  private notify(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}
