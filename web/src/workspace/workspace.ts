import type { Design } from '../design/design';
import { formatJson } from '../design/format';
import { Autosave } from '../storage/autosave';
import { browserStore, Library, type Saved } from '../storage/library';
import { packScene, unpackScene } from '../storage/link';
import { dismissNotice, lazyLoad, notify, runOrNotify } from '../ui/notices';
import { leaveField } from '../ui/typing';
import { download, examples } from './examples';
import { restoreAddress, saveAddress } from './reload';
import { templates } from './templates';

/**
 * Which design is open. The address names it: `#crawler` is an example, `#new` or `#new=finger` a template,
 * `#design=…` one that this browser keeps, `#scene=…` holds a whole scene, and `#view` is the file of `pliant view`.
 * With none, it is the last one edited.
 */
export class Workspace {
  readonly library = new Library(browserStore());
  readonly autosave: Autosave;

  /** Counts openings, so that a slow download does not replace a later choice. */
  private opening = 0;
  private warned = false;

  constructor(
    private readonly design: Design,
    private readonly onSave: () => void,
  ) {
    this.autosave = new Autosave(design, this.library, () => this.saved());
    restoreAddress();
    // A save may have overwritten the address before this event comes.
    addEventListener('hashchange', ({ newURL }) => runOrNotify(this.follow(newURL)));
    addEventListener('pagehide', () => {
      this.keepAll();
      saveAddress();
    });
    // A phone may discard a hidden page without firing any other event.
    addEventListener('visibilitychange', () => document.hidden && this.keepAll());
    addEventListener('beforeunload', (event) => {
      this.keepAll();
      if (this.autosave.failed) event.preventDefault();
    });
  }

  /** Opens what an address names, even if that is the present one. */
  go(hash: string): void {
    this.keepAll();
    if (location.hash !== hash) history.pushState(null, '', hash);
    runOrNotify(this.follow());
  }

  /** Opens what the address names. If that fails on a first visit, there is still something to look at. */
  async follow(href = location.href): Promise<void> {
    const opening = ++this.opening;
    // Saving the outgoing design overwrites the address, so it is restored afterwards.
    this.keepAll();
    history.replaceState(null, '', href);
    const open = (source: string | Saved) => opening === this.opening && this.open(source);
    try {
      open(await this.resolve(location.hash.slice(1)));
    } catch (error) {
      if (opening === 1) open(await download(examples[0]));
      throw error;
    }
  }

  /** Makes a design of a text, and keeps it. */
  adopt(text: string): void {
    this.opening++;
    if (!this.open(text)) return;
    history.pushState(null, '', location.href);
    this.autosave.keep();
    this.autosave.flush();
  }

  /** Opens a text that has no address. Like an example, it is kept only once it is edited. */
  openUnsaved(text: string): void {
    this.opening++;
    if (this.open(text)) history.pushState(null, '', '#');
  }

  /** Deletes a kept design. If it is open it stays on show, and is kept again at its next edit. */
  forget(id: string): void {
    if (this.autosave.entry?.id === id) {
      this.autosave.switchTo(undefined);
      history.replaceState(null, '', '#');
    }
    this.library.remove(id);
    this.autosave.flush(); // There may be room now.
    this.saved();
  }

  async link(): Promise<string> {
    return new URL(`#scene=${await packScene(this.design.text)}`, location.href).href;
  }

  /** Keeps the design at once, with what is still being typed in a field. */
  private keepAll(): void {
    leaveField()?.focus({ preventScroll: true });
    this.autosave.flush();
  }

  private async resolve(address: string): Promise<string | Saved> {
    const [name, value = ''] = address.split(/=(.*)/s);
    if (name === '') return this.library.list().at(0) ?? download(examples[0]);
    if (name === 'scene') return unpackScene(value);
    if (name === 'view') return (await lazyLoad(import('./watch'))).watchedScene(this);
    if (name === 'design') {
      const saved = this.library.find(value);
      if (saved) return saved;
      throw new Error(
        'This address names a design that another browser keeps, or a deleted one. To send a design, use Share.',
      );
    }
    const template = name === 'new' && templates.find(({ id }) => id === (value || 'empty'));
    if (template) return formatJson(template.scene);
    const example = examples.find((each) => each.name === address);
    if (example) return download(example);
    throw new Error(`There is no example named “${address}”.`);
  }

  /** Returns false if the user would rather stay with a design that could not be kept. */
  private open(source: string | Saved): boolean {
    const { autosave, design } = this;
    this.keepAll();
    if (autosave.failed && !confirm('This design could not be kept in the browser. Leave it, and lose the changes?'))
      return false;
    autosave.switchTo(typeof source === 'string' ? undefined : source);
    design.load(typeof source === 'string' ? source : source.text);
    this.saved();
    return true;
  }

  private saved(): void {
    const { entry, failed } = this.autosave;
    const hash = entry && `#design=${entry.id}`;
    if (hash && location.hash !== hash) history.replaceState(null, '', hash);
    if (failed && !this.warned)
      notify(
        'The browser cannot keep this design. Save it as a file, or delete others in the gallery.',
        'error',
        'store',
      );
    if (!failed) dismissNotice('store');
    this.warned = failed;
    this.onSave();
  }
}
