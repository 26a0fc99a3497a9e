import { html, nothing } from 'lit/html.js';
import { Copy, Footprints, FolderOpen, type IconNode, Pencil, Trash2 } from 'lucide';
import { Design } from '../design/design';
import { formatJson } from '../design/format';
import { titleOf } from '../design/scene';
import type { Saved } from '../storage/library';
import { button } from '../ui/button';
import { singleClick } from '../ui/clicks';
import type { Dialog } from '../ui/dialog';
import { icon, iconButton } from '../ui/icon';
import { download, galleryExamples } from '../workspace/examples';
import { templates } from '../workspace/templates';
import type { Workspace } from '../workspace/workspace';
import './gallery.css';
import type { Page } from './page';
import { openPausing } from './pausing-dialog';
import { Thumbnails } from './thumbnails';

const thumbnails = new Thumbnails();

interface Tile {
  hash: string;
  title: string;
  note?: string;
  /** A thumbnail's address, or an icon. */
  picture: string | IconNode | undefined;
}

function face({ title, note, picture }: Omit<Tile, 'hash'>) {
  const image = typeof picture === 'string' ? html`<img src=${picture} alt="" />` : picture && icon(picture);
  return html`<span class="picture">${image}</span>
    <span class="caption">${title}</span> ${note ? html`<small>${note}</small>` : nothing}`;
}

function tile(dialog: Dialog, workspace: Workspace, { hash, ...rest }: Tile) {
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // The browser opens another tab.
    event.preventDefault();
    dialog.close();
    workspace.go(hash);
  };
  return html`<a class="tile" href=${hash} aria-current=${hash === location.hash} @click=${open}>${face(rest)}</a>`;
}

export function showTemplates({ workspace, viewer }: Page, actions: { guide: () => void; openFile: () => void }): void {
  const dialog = openPausing(viewer, 'New design', 'gallery templates');
  const action = (title: string, picture: IconNode, run: () => void) =>
    html`<li>${button('tile', face({ title, picture }), dialog.closing(run))}</li>`;
  const draw = () => {
    const pictureOf = thumbnails.request(dialog, viewer.palette, draw);
    const tiles = templates.map(({ id, label, scene }) => ({
      hash: id === 'empty' ? '#new' : `#new=${id}`,
      title: label,
      picture: id === 'empty' ? Pencil : pictureOf(`#new=${id}`, () => formatJson(scene)),
    }));
    dialog.show(
      html`<ul>
        ${action('A finger, step by step', Footprints, actions.guide)}
        ${tiles.map((each) => html`<li>${tile(dialog, workspace, each)}</li>`)}
        ${action('Open a file', FolderOpen, actions.openFile)}
      </ul>`,
    );
  };
  draw();
}

function copyOf({ text }: Saved): string {
  const design = new Design();
  design.load(text);
  if (!design.broken) design.set(['title'], `${titleOf(design.scene)} (copy)`);
  return design.text;
}

export function showGallery({ workspace, viewer }: Page): void {
  const dialog = openPausing(viewer, 'Gallery', 'gallery');
  const { library } = workspace;
  const deleted: Saved[] = [];
  workspace.autosave.flush();

  function copy(saved: Saved): void {
    workspace.adopt(copyOf(saved));
    draw();
  }

  function remove(saved: Saved): void {
    deleted.push(saved);
    workspace.forget(saved.id);
    draw();
  }

  function restore(): void {
    const saved = deleted.at(-1);
    if (saved && library.put(saved)) deleted.pop();
    draw();
  }

  function draw(): void {
    const pictureOf = thumbnails.request(dialog, viewer.palette, draw);
    const own = (saved: Saved) => {
      const { id, title, text } = saved;
      const note = new Date(saved.saved).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
      const act = (change: (saved: Saved) => void) => singleClick(() => change(saved));
      return html`<li>
        ${tile(dialog, workspace, { hash: `#design=${id}`, title, note, picture: pictureOf(text, () => text) })}
        <span class="actions card">
          ${iconButton(`Copy ${title}`, Copy, act(copy))} ${iconButton(`Delete ${title}`, Trash2, act(remove))}
        </span>
      </li>`;
    };
    const designs = library.list().map(own);
    const last = deleted.at(-1);
    dialog.show(html`
      <section aria-label="Your designs" ?hidden=${designs.length === 0 && !last}>
        <h3 class="overline">Your designs</h3>
        <p role="status" ?hidden=${!last}>
          Deleted “${last?.title}”. ${button('link', 'Bring it back', singleClick(restore))}
        </p>
        <ul>
          ${designs}
        </ul>
      </section>
      <section aria-label="Examples">
        <h3 class="overline">Examples</h3>
        <ul>
          ${galleryExamples.map((example) => {
            const hash = `#${example.name}`;
            return html`<li>
              ${tile(dialog, workspace, { hash, title: example.title, picture: pictureOf(hash, () => download(example)) })}
            </li>`;
          })}
        </ul>
      </section>
    `);
  }
  draw();
}
