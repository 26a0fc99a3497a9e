import { html, nothing } from 'lit/html.js';
import { button, textButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import './share.css';

/** Some mail and chat programs cut a link that is longer. */
const SAFE_LENGTH = 8000;

export const selectAll = ({ target }: Event) => (target as HTMLInputElement).select();

/** Returns what to tell the user. Plain http has no clipboard. */
export async function copyText(text: string, noun: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return 'Copied to the clipboard.';
  } catch {
    return `Select the ${noun} and copy it.`;
  }
}

export async function showLink(link: string, hasPreview: boolean, embed: () => void): Promise<void> {
  const dialog = new Dialog('Share this design', 'share');
  const copy = () => copyText(link, 'link').then(show);
  const show = (state: string): void =>
    dialog.show(html`
      <p>The link holds the whole design as it is now. Nothing is uploaded, and whoever opens it gets a copy.</p>
      ${hasPreview ? html`<p>The preview on the stage is not part of it.</p>` : nothing}
      <div class="copy row">
        <input type="text" readonly aria-label="Link" .value=${link} @focus=${selectAll} />
        ${textButton('Copy', () => void copy(), { style: 'primary' })}
      </div>
      <p role="status">${state}</p>
      ${link.length > SAFE_LENGTH ? html`<p>It is long, and some programs will cut it. A scene file is safer.</p>` : nothing}
      ${button('link', 'Embed it in notes or slides', dialog.closing(embed))}
    `);

  show('');
  await copy();
}
