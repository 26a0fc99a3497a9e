import { readSceneFile } from '../storage/files';
import { unpackScene } from '../storage/link';
import { examples } from './examples';

async function download(src: string): Promise<string> {
  const response = await fetch(src).catch(() => {
    const local = location.protocol === 'file:';
    throw new Error(
      `“${src}” could not be downloaded. ` +
        (local
          ? 'A page that is opened as a file cannot read another file: put the scene inside the element.'
          : 'Check the connection. A file on another site needs that site to allow it (CORS).'),
    );
  });
  if (!response.ok) throw new Error(`“${src}” could not be downloaded (status ${response.status}).`);
  return readSceneFile(new File([await response.blob()], src));
}

function example(name: string): string {
  if (Object.hasOwn(examples, name)) return examples[name];
  throw new Error(`There is no example named “${name}”. There are ${Object.keys(examples).join(', ')}.`);
}

export function inlineScene(element: Element): string | undefined {
  return element.querySelector(':scope > script[type="application/json" i]')?.textContent;
}

/** The text of the scene that an element names or holds. */
export async function sceneOf(element: Element): Promise<string> {
  const [src, name] = ['src', 'example'].map((attribute) => element.getAttribute(attribute)?.trim());
  if (src) {
    const [, packed] = src.split('#scene=');
    return packed ? unpackScene(packed) : download(src);
  }
  const text = name ? example(name) : inlineScene(element);
  if (text !== undefined) return text;
  throw new Error('Give it src="my.json", or example="pneunet", or a <script type="application/json"> inside.');
}
