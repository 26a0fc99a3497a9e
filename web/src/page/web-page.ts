// A design as one web page, with the simulator inside.

import type { Layout } from 'pliant-wasm';
import type { Design } from '../design/design';
import { titleOf } from '../design/scene';
import { type Choices, standalonePage } from '../embed/snippets';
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

/** A demo that looks as the playground does now. */
export function firstChoices({ options }: Viewer): Record<string, string> {
  const shown = [options.mesh && 'mesh', options.contacts && 'contacts', options.restShape && 'rest'].filter(Boolean);
  return {
    autoplay: '',
    loop: '',
    drag: '',
    field: options.field ?? 'none',
    ...(shown.length > 0 && { show: shown.join(' ') }),
  };
}

export async function savePage(design: Design, choices: Choices, site: URL): Promise<string> {
  const response = await fetched(fetch('embed/standalone.html'));
  const link = isLocal(site) ? {} : { playground: site.href };
  const page = standalonePage(await response.text(), { ...choices, ...link } as Choices, design.text);
  const name = fileName(titleOf(design.scene), 'html');
  offerDownload(new Blob([page], { type: 'text/html' }), name);
  return `Downloaded ${name}.`;
}

export async function exportPage(design: Design, viewer: Viewer): Promise<void> {
  built(viewer);
  notify(await savePage(design, firstChoices(viewer), here()));
}
