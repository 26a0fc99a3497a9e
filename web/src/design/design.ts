import { parse, type ParseError } from 'jsonc-parser';
import { attempt } from '../attempt';
import { Emitter } from '../emitter';
import { formatJson } from './format';
import { type Part, pathOf, samePart } from './parts';
import { type Path, setIn } from './path';
import { rewrite } from './rewrite';
import { FORMAT, isDocument, type Scene } from './scene';

const UNDO_DEPTH = 500;

const EMPTY_SCENE: Scene = { pliant: FORMAT, bodies: [] };

/**
 * `load` is another design; `edit` is any change to this one, undo and redo included; `migrate` changes only how it is
 * written; `preview` changes only the stage.
 */
export type Change = 'load' | 'edit' | 'migrate' | 'select' | 'preview';

/** A variant that is on the stage in the design's place. Nothing saves it until it is kept, and any edit ends it. */
export interface Preview {
  scene: Scene;
  text: string;
  /** What it is, such as "Design 4 of the batch". */
  label: string;
  /** How it relates to the design, such as "Without your later edits". */
  note: string;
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
  /** While `text` does not parse, the last text that did, which is the source of `scene`. */
  lastRead?: string;
  selection?: Part;
}

/** A gesture in progress, and all that it started from. */
interface Gesture {
  id: unknown;
  past: Revision[];
  start: Revision;
  future: Revision[];
  preview: Preview | undefined;
}

const revisionOf = (scene: Scene): Revision => ({ scene, text: formatJson(scene) });

/** The document in a text, which may have comments and trailing commas. The core says what is wrong with any other. */
export function readScene(text: string): Scene | undefined {
  const errors: ParseError[] = [];
  // It throws if the text is nested deeper than the stack.
  const value = attempt((): unknown => parse(text, errors, { allowTrailingComma: true }));
  return errors.length === 0 && isDocument(value) ? value : undefined;
}

/** The scene that is being edited, with its history and selection. Scenes are never changed in place. */
export class Design extends Emitter<[change: Change]> {
  /** Completes each edit but those of the text, given a scene that it may have been made from. */
  complete: (earlier: Scene, changed: Scene) => Scene = (_, changed) => changed;
  private present = revisionOf(EMPTY_SCENE);
  private past: Revision[] = [];
  private future: Revision[] = [];
  private gesture: Gesture | undefined;
  private previewed: Preview | undefined;

  get scene(): Scene {
    return this.present.scene;
  }

  /** What is saved and shared. */
  get text(): string {
    return this.present.text;
  }

  get preview(): Preview | undefined {
    return this.previewed;
  }

  /** What is simulated. */
  get shown(): { scene: Scene; text: string } {
    return this.previewed ?? this.present;
  }

  /** Whether the text fails to parse, so that `scene` is the last one that did. */
  get broken(): boolean {
    return this.present.lastRead !== undefined;
  }

  get selection(): Part | undefined {
    const { scene, selection } = this.present;
    return selection && pathOf(scene, selection) && selection;
  }

  get canUndo(): boolean {
    return this.past.length > 0 || this.previewed !== undefined;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** The scenes that Undo and Redo lead to. */
  get history(): Scene[] {
    return [...this.past, ...this.future].map(({ scene }) => scene);
  }

  /** Starts on another design, with no history. */
  load(source: string | Scene): void {
    this.past = [];
    this.future = [];
    this.present = revisionOf(EMPTY_SCENE);
    this.show(typeof source === 'string' ? this.parsed(source) : revisionOf(source), 'load');
  }

  edit(change: (scene: Scene) => Scene, { gesture, select = this.selection }: EditOptions = {}): void {
    const changed = this.complete(this.scene, change(this.scene));
    const start = this.inProgress(gesture)?.start;
    const scene = start ? this.complete(start.scene, changed) : changed;
    const text = scene === this.scene ? this.text : this.textOf(scene, gesture);
    if (text === this.text) this.select(select);
    else this.commit({ scene, text, selection: select }, gesture);
  }

  /** `undefined` removes what is at the path. */
  set(path: Path, value: unknown, options?: EditOptions): void {
    this.edit((scene) => setIn(scene, path, value), options);
  }

  setText(text: string, gesture?: unknown): void {
    if (text !== this.text) this.commit(this.parsed(text), gesture);
  }

  /** Replaces the text by one of the same meaning. That is no step to undo. */
  migrate(text: string): void {
    this.show(this.parsed(text), 'migrate', { gesture: this.gesture, preview: this.preview });
  }

  /** A gesture with no net change adds no undo step, and restores the redo stack. */
  endGesture(): void {
    const { gesture } = this;
    this.gesture = undefined;
    if (gesture?.start.text !== this.text) return;
    ({ past: this.past, future: this.future } = gesture);
    this.notify('edit');
  }

  /** Takes back this gesture, if it is the one in progress, as though it had never begun. */
  cancelGesture(id: unknown): void {
    const gesture = this.inProgress(id);
    if (!gesture) return;
    ({ past: this.past, future: this.future } = gesture);
    this.show(gesture.start, 'edit', { preview: gesture.preview });
  }

  showPreview(scene: Scene, label: string, note = 'Not saved in your design'): void {
    this.previewed = { scene, text: this.textOf(scene), label, note };
    this.notify('preview');
  }

  /** Applies the preview to the design, as one undo step. */
  keepPreview(): void {
    this.edit(() => this.shown.scene);
    this.endPreview();
  }

  endPreview(): void {
    if (!this.previewed) return;
    this.previewed = undefined;
    this.notify('preview');
  }

  select(part: Part | undefined): void {
    if (samePart(part, this.selection)) return;
    this.present.selection = part;
    this.notify('select');
  }

  undo(): void {
    if (this.previewed) this.endPreview();
    else this.moveInHistory(this.past, this.future);
  }

  redo(): void {
    this.moveInHistory(this.future, this.past);
  }

  private inProgress(id: unknown): Gesture | undefined {
    return id === this.gesture?.id ? this.gesture : undefined;
  }

  /** A gesture's text is made from its start, so that what it removes on the way comes back with its comments. */
  private textOf(scene: Scene, gesture?: unknown): string {
    const from = this.inProgress(gesture)?.start ?? this.present;
    return rewrite(from.lastRead ?? from.text, from.scene, scene);
  }

  private parsed(text: string): Revision {
    const scene = readScene(text);
    const lastRead = scene ? undefined : (this.present.lastRead ?? this.text);
    return { scene: scene ?? this.scene, text, lastRead, selection: this.selection };
  }

  private commit(revision: Revision, id: unknown): void {
    const { past, present, future, preview } = this;
    const gesture = this.inProgress(id) ?? { id, past, start: present, future, preview };
    this.past = [...gesture.past.slice(1 - UNDO_DEPTH), gesture.start];
    this.future = [];
    this.show(revision, 'edit', id === undefined ? {} : { gesture });
  }

  private moveInHistory(from: Revision[], to: Revision[]): void {
    const revision = from.pop();
    if (!revision) return;
    to.push(this.present);
    this.show(revision, 'edit');
  }

  private show(
    revision: Revision,
    change: Change,
    { gesture, preview }: { gesture?: Gesture; preview?: Preview } = {},
  ): void {
    this.present = revision;
    this.previewed = preview;
    this.gesture = gesture;
    this.notify(change);
  }
}
