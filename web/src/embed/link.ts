// The link from a demo to the playground.

import { html } from 'lit/html.js';
import { Download, SquareArrowOutUpRight } from 'lucide';
import { attempt } from '../attempt';
import { readScene } from '../design/design';
import { migrated } from '../design/migration';
import { titleOf } from '../design/scene';
import type { Engine, Values } from '../engine/protocol';
import { fileName, offerDownload } from '../storage/files';
import { packScene } from '../storage/link';
import { singleClick } from '../ui/clicks';
import { icon, iconButton } from '../ui/icon';

/** In the built site the playground is one folder up from this script. A module has no `currentScript` to ask. */
const script = [...document.scripts].find(({ src }) => /\/embed\/pliant-scene\.js([?#]|$)/.test(src))?.src;

function playgroundOf(attribute: string | null): URL | undefined {
  const address = attempt(() => (attribute ? new URL(attribute, document.baseURI) : new URL('../index.html', script)));
  return address && /^https?:$/.test(address.protocol) ? address : undefined;
}

/** A link that opens the scene with these values. Where no playground is known, a button that saves it. */
export async function playgroundLink(engine: Engine, playground: string | null, scene: string, values: Values) {
  if (playground?.trim() === 'none') return undefined;
  const { text } = await migrated(engine, scene, values).catch(() => ({ text: scene }));
  const address = playgroundOf(playground);
  if (!address) {
    const save = () => offerDownload(new Blob([text]), fileName(titleOf(readScene(text) ?? {}), 'json'));
    return iconButton('Save the scene', Download, singleClick(save));
  }
  address.hash = `scene=${await packScene(text)}`;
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
