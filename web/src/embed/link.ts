// The link from a demo to the playground.

import { html } from 'lit/html.js';
import { Download, SquareArrowOutUpRight } from 'lucide';
import { Design } from '../design/design';
import { valuePath } from '../design/names';
import { titleOf } from '../design/scene';
import type { Values } from '../engine/protocol';
import { fileName, offerDownload } from '../storage/files';
import { packScene } from '../storage/link';
import { singleClick } from '../ui/clicks';
import { icon } from '../ui/icon';

/** In the built site the playground is one folder up from this script. A module has no `currentScript` to ask. */
const script = [...document.scripts].find(({ src }) => /\/embed\/pliant-scene\.js([?#]|$)/.test(src))?.src;

function playgroundOf(attribute: string | null): URL | undefined {
  try {
    const address = attribute
      ? new URL(attribute, document.baseURI)
      : script
        ? new URL('../index.html', script)
        : undefined;
    return address && /^https?:$/.test(address.protocol) ? address : undefined;
  } catch {
    return undefined;
  }
}

function withValues(scene: string, values: Values): Design {
  const design = new Design();
  design.load(scene);
  if (!design.broken)
    for (const [name, value] of Object.entries(values)) design.set(valuePath(design.scene, name), value);
  return design;
}

/** A link that opens the scene with these values. Where no playground is known, a button that saves it. */
export async function playgroundLink(playground: string | null, scene: string, values: Values) {
  if (playground?.trim() === 'none') return undefined;
  const design = withValues(scene, values);
  const address = playgroundOf(playground);
  if (!address) {
    const save = () => offerDownload(new Blob([design.text]), fileName(titleOf(design.scene), 'json'));
    return html`<button
      type="button"
      class="icon-button"
      aria-label="Save the scene"
      title="Save the scene"
      @click=${singleClick(save)}
    >
      ${icon(Download)}
    </button>`;
  }
  address.hash = `scene=${await packScene(design.text)}`;
  const label = 'Open in the playground';
  return html`<a
    class="button quiet"
    href=${address.href}
    target="_blank"
    rel="noopener"
    aria-label=${label}
    title=${label}
  >
    ${icon(SquareArrowOutUpRight)}<span>Playground</span>
  </a>`;
}
