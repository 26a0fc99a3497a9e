import { html, nothing } from 'lit/html.js';
import { Dialog } from '../ui/dialog';
import './share.css';

/** Some mail and chat programs cut a link that is longer. */
const SAFE_LENGTH = 8000;

export async function showLink(link: string, hasPreview: boolean, embed: () => void): Promise<void> {
  const dialog = new Dialog('Share this design', 'share');
  const selectAll = ({ target }: Event) => (target as HTMLInputElement).select();
  const embedInstead = () => {
    dialog.close();
    embed();
  };
  const show = (state: string) =>
    dialog.show(html`
      <p>The link holds the whole design as it is now. Nothing is uploaded, and whoever opens it gets a copy.</p>
      ${hasPreview ? html`<p>The preview on the stage is not part of it.</p>` : nothing}
      <div class="copy">
        <input type="text" readonly aria-label="Link" .value=${link} @focus=${selectAll} />
        <button type="button" class="button primary" @click=${copy}>Copy</button>
      </div>
      <p role="status">${state}</p>
      ${link.length > SAFE_LENGTH ? html`<p>It is long, and some programs will cut it. A scene file is safer.</p>` : nothing}
      <button type="button" class="link" @click=${embedInstead}>Embed it in notes or slides</button>
    `);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      show('Copied to the clipboard.');
    } catch {
      show('Select the link and copy it.');
    }
  }

  show('');
  await copy();
}
