import { html, nothing } from 'lit/html.js';
import type { Design } from '../design/design';
import { textButton } from '../ui/button';
import './preview.css';

/** Says that what is on the stage is not the design. */
export function previewBar(design: Design) {
  if (!design.preview) return nothing;
  return html`<section class="card row banner" aria-label="On the stage">
    <p><b>${design.preview.label}</b> ${design.preview.note}</p>
    ${textButton('Use it', () => design.keepPreview(), { style: 'primary' })}
    ${textButton('Leave it', () => design.endPreview())}
  </section>`;
}
