import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view';
import { getLocation } from 'jsonc-parser';
import type { Design } from '../design/design';
import { partAt, pathOf } from '../design/parts';
import { parsePath, type Path } from '../design/path';
import type { Problem } from '../engine/problem';
import { complete } from './completion';
import { difference, type Range, rangeOf } from './places';
import { theme } from './theme';

/** Typing is undone in bursts, which a pause of this many milliseconds ends. */
const PAUSE = 1000;

const fromDesign = Annotation.define<true>();

/** The design's text, in step with it both ways. It has no history of its own: undo is the design's. */
export class TextEditor {
  private readonly view: EditorView;
  private burst = { last: 0 };
  private problem: Problem | undefined;
  private publishing = false;

  constructor(
    private readonly parent: HTMLElement,
    private readonly design: Design,
  ) {
    const command = (act: () => void) => () => (act(), true);
    const redo = command(() => design.redo());
    this.view = new EditorView({
      parent,
      doc: design.text,
      extensions: [
        [lineNumbers(), lintGutter(), foldGutter(), highlightActiveLine(), theme],
        [json(), bracketMatching(), closeBrackets(), indentOnInput()],
        autocompletion({
          icons: false,
          override: [
            (context) =>
              context.explicit || context.matchBefore(/\w$|[{[,:]\s*"$|^\s*"$/)
                ? complete(context.state.doc.toString(), context.pos, design.scene)
                : null,
          ],
        }),
        keymap.of([
          { key: 'Mod-z', run: command(() => design.undo()), shift: redo },
          { key: 'Mod-y', run: redo },
          { key: 'Tab', run: acceptCompletion },
          ...[closeBracketsKeymap, defaultKeymap, searchKeymap, foldKeymap].flat(),
        ]),
        EditorView.contentAttributes.of({ 'aria-label': 'Scene text' }),
        EditorView.updateListener.of((update) => this.publish(update)),
        // A file that is dropped here is opened, as anywhere on the page, and not pasted.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
      ],
    });
    design.subscribe((change) => {
      if (this.publishing || parent.hidden) return;
      if (change === 'select') this.showSelection();
      else this.refresh();
    });
  }

  /** Catches up with the design, which it does not follow while it is hidden. */
  refresh(): void {
    const changes = difference(this.view.state.doc.toString(), this.design.text);
    if (changes.from === changes.to && changes.insert === '') return;
    const cursor = this.view.hasFocus && {
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: true,
    };
    this.view.dispatch({ changes, annotations: fromDesign.of(true), ...cursor });
  }

  showSelection(): void {
    const { scene, selection, text } = this.design;
    const path = selection && pathOf(scene, selection);
    if (path) this.scrollTo(rangeOf(text, path));
  }

  /** Puts the cursor at a place in the scene, or at the mistake. */
  reveal(path?: Path): void {
    const range = path ? rangeOf(this.design.text, path) : this.problem && this.placeOf(this.problem);
    if (range) this.scrollTo(range);
    this.view.focus();
  }

  mark(problem: Problem | undefined): void {
    if (problem === this.problem || this.parent.hidden) return;
    this.problem = problem;
    const range = problem && this.placeOf(problem);
    const marks: Diagnostic[] = range ? [{ ...range, severity: 'error', message: problem.message }] : [];
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  private placeOf({ line, path }: Problem): Range | undefined {
    const { doc } = this.view.state;
    if (line === 0) return path === '' ? undefined : rangeOf(doc.toString(), parsePath(path));
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    return { from: from + Math.max(0, text.search(/\S/)), to };
  }

  private scrollTo({ from }: Range): void {
    const anchor = Math.min(from, this.view.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: 'center' });
    this.view.dispatch({ selection: { anchor }, effects, annotations: fromDesign.of(true) });
  }

  private publish({ docChanged, selectionSet, transactions, state }: ViewUpdate): void {
    if (!(docChanged || selectionSet) || transactions.some((each) => each.annotation(fromDesign))) return;
    const { design } = this;
    const text = state.doc.toString();
    this.publishing = true;
    if (docChanged) {
      if (Date.now() - this.burst.last > PAUSE) this.burst = { last: 0 };
      this.burst.last = Date.now();
      design.setText(text, this.burst);
    } else if (!design.broken) {
      design.select(partAt(design.scene, getLocation(text, state.selection.main.head).path));
    }
    this.publishing = false;
  }
}
