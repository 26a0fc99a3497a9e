// A design as one web page, with the simulator inside.

import type { Layout } from 'pliant-wasm';
import type { Design } from '../design/design';
import { titleOf } from '../design/scene';
import { type AttributeMap, setupAttributes, standalonePage } from '../embed/snippets';
import { fileName, offerDownload } from '../storage/files';
import { lazyLoad, notify } from '../ui/notices';
import type { Viewer } from '../view/viewer';
import type { Page } from './page';

export const here = () => new URL('.', location.href);
export const isLocal = ({ hostname }: URL) => /^(localhost|127\.[\d.]+|\[::1])$/.test(hostname);

export function requireLayout({ player, layout }: Viewer): Layout {
  if (!layout || player.unbuilt)
    throw new Error('Only a scene that runs can be embedded. Draw a body, or mend the mistake.');
  return layout;
}

/** A demo that looks and runs as the playground does now. */
export function initialAttributes({ options, player }: Viewer): AttributeMap {
  const { speed } = player.settings;
  const shown = [options.mesh && 'mesh', options.contacts && 'contacts', options.restShape && 'rest'].filter(Boolean);
  return {
    autoplay: '',
    loop: '',
    drag: '',
    field: options.field ?? 'none',
    ...(shown.length > 0 && { show: shown.join(' ') }),
    ...(speed !== undefined && { speed: String(speed) }),
    ...setupAttributes(player.parameters, player.sweep),
  };
}

export async function savePage({ scene, text }: Design['shown'], choices: AttributeMap, site: URL): Promise<string> {
  const response = await lazyLoad(fetch('embed/standalone.html'));
  const link = isLocal(site) ? {} : { playground: site.href };
  const page = standalonePage(await response.text(), { ...choices, ...link } as AttributeMap, text);
  const name = fileName(titleOf(scene), 'html');
  offerDownload(new Blob([page], { type: 'text/html' }), name);
  return `Downloaded ${name}.`;
}

export async function exportPage({ design, viewer }: Page): Promise<void> {
  requireLayout(viewer);
  notify(await savePage(design.shown, initialAttributes(viewer), here()));
}
