// A design as one web page, with the simulator inside.

import type { Layout } from 'pliant-wasm';
import type { Design } from '../design/design';
import { titleOf } from '../design/scene';
import { type Choices, setupChoices, standalonePage } from '../embed/snippets';
import { fileName, offerDownload } from '../storage/files';
import { fetched, notify } from '../ui/notices';
import type { Viewer } from '../view/viewer';

export const here = () => new URL('.', location.href);
export const isLocal = ({ hostname }: URL) => /^(localhost|127\.[\d.]+|\[::1])$/.test(hostname);

export function built({ player, layout }: Viewer): Layout {
  if (!layout || player.unbuilt)
    throw new Error('Only a scene that runs can be embedded. Draw a body, or mend the mistake.');
  return layout;
}

/** A demo that looks and runs as the playground does now. */
export function firstChoices({ options, player }: Viewer): Choices {
  const { speed } = player.settings;
  const shown = [options.mesh && 'mesh', options.contacts && 'contacts', options.restShape && 'rest'].filter(Boolean);
  return {
    autoplay: '',
    loop: '',
    drag: '',
    field: options.field ?? 'none',
    ...(shown.length > 0 && { show: shown.join(' ') }),
    ...(speed !== undefined && { speed: String(speed) }),
    ...setupChoices(player.parameters, player.sweep),
  };
}

export async function savePage({ scene, text }: Design['shown'], choices: Choices, site: URL): Promise<string> {
  const response = await fetched(fetch('embed/standalone.html'));
  const link = isLocal(site) ? {} : { playground: site.href };
  const page = standalonePage(await response.text(), { ...choices, ...link } as Choices, text);
  const name = fileName(titleOf(scene), 'html');
  offerDownload(new Blob([page], { type: 'text/html' }), name);
  return `Downloaded ${name}.`;
}

export async function exportPage(design: Design, viewer: Viewer): Promise<void> {
  built(viewer);
  notify(await savePage(design.shown, firstChoices(viewer), here()));
}
