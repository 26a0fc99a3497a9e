import { html } from 'lit/html.js';

/** A button with only words on it. */
export function textButton(label: string, press: () => void, { style = '', disabled = false } = {}) {
  return html`<button type="button" class="button ${style}" ?disabled=${disabled} @click=${press}>${label}</button>`;
}
