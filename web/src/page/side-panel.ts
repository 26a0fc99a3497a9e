import { html } from 'lit/html.js';
import type { Design } from '../design/design';
import type { Path } from '../design/path';
import type { Problem } from '../engine/problem';
import type { Player } from '../player/player';
import type { TextEditor } from '../text/editor';
import { elementById, renderInto } from '../ui/dom';
import { lazyLoad, runOrNotify } from '../ui/notices';

const LABELS = {
  draw: 'Draw',
  design: 'Design',
  plots: 'Plots',
  text: 'Text',
  batch: 'Batch',
  optimise: 'Optimise',
  fit: 'Fit',
};
type Tab = keyof typeof LABELS;

/** The tabs that have a panel of their name in index.html. */
const PANELS: Tab[] = ['design', 'text', 'batch', 'optimise', 'fit'];

/** As in page.css and phone.css. */
const wide = matchMedia('(min-width: 900px)');

/** The tabs of the side panel. On a phone the tools, the panel and the plots take turns, and leave room for the stage. */
export class SidePanel {
  private editor: Promise<TextEditor> | undefined;
  private readonly unmounted = new Map<Tab, (panel: HTMLElement) => Promise<unknown>>();

  constructor(
    private readonly design: Design,
    private readonly player: Player,
  ) {
    const start = () => this.select(wide.matches ? 'design' : 'draw');
    wide.addEventListener('change', start);
    start();
  }

  /** Shows a place in the text, or else the mistake. */
  readonly showText = (path?: Path): void => {
    this.select('text');
    runOrNotify(this.text().then((editor) => editor.reveal(path)));
  };

  /** Fills a tab's panel when it is first chosen. */
  lazily(tab: Tab, mount: (panel: HTMLElement) => Promise<unknown>): void {
    this.unmounted.set(tab, mount);
  }

  private select(current: Tab): void {
    const tabs: Tab[] = wide.matches ? PANELS : ['draw', 'design', 'plots', ...PANELS.slice(1)];
    const button = (tab: Tab, index: number) => {
      const cross = ({ key }: KeyboardEvent) => {
        const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
        if (!step) return;
        const next = tabs[(index + step) % tabs.length];
        this.choose(next);
        elementById(`${next}-tab`).focus();
      };
      const press = () => this.choose(tab);
      return html`<button
        type="button"
        role="tab"
        id="${tab}-tab"
        aria-selected=${tab === current}
        tabindex=${tab === current ? 0 : -1}
        @click=${press}
        @keydown=${cross}
      >
        ${LABELS[tab]}
      </button>`;
    };
    renderInto('tabs', tabs.map(button));
    document.body.dataset.tab = current;
    for (const tab of PANELS) elementById(`${tab}-panel`).hidden = tab !== current;
  }

  choose(tab: Tab): void {
    this.select(tab);
    if (tab === 'text') runOrNotify(this.text().then((editor) => editor.showSelection()));
    const mount = this.unmounted.get(tab);
    this.unmounted.delete(tab);
    if (mount) runOrNotify(mount(elementById(`${tab}-panel`)));
  }

  /** None during a preview, whose errors are not in the design's text. */
  private get mistake(): Problem | undefined {
    return this.design.preview ? undefined : this.player.problem;
  }

  private async text(): Promise<TextEditor> {
    const { design, player } = this;
    this.editor ??= lazyLoad(import('../text/editor')).then(({ TextEditor }) => {
      const made = new TextEditor(elementById('text-panel'), design);
      player.subscribe(() => made.mark(this.mistake));
      return made;
    });
    const editor = await this.editor;
    editor.refresh();
    editor.mark(this.mistake);
    return editor;
  }
}
