// The titles are bundled; a scene itself is fetched when it is picked.
const titles = import.meta.glob<string>('../../../examples/**/*.json', { eager: true, import: 'title' });
const urls = import.meta.glob<string>('../../../examples/**/*.json', { eager: true, query: '?url', import: 'default' });

export interface Example {
  name: string;
  title: string;
  url: string;
}

/** These lead the gallery. The others follow by name. */
const FEATURED = [
  'pneunet',
  'bone_finger',
  'crawler',
  'pinch_and_lift',
  'soft_arm',
  'ring',
  'magnetic_beam',
  'tendon_beam',
];

function rank({ name }: Example): number {
  return FEATURED.includes(name) ? FEATURED.indexOf(name) : FEATURED.length;
}

/** All that `pliant examples` lists. */
export const examples: Example[] = Object.keys(urls)
  .map((path) => ({
    name: path.slice('../../../examples/'.length, -'.json'.length),
    title: titles[path],
    url: urls[path],
  }))
  .sort((a, b) => rank(a) - rank(b));

/** Those in folders are the material of a batch or a search. */
export const galleryExamples = examples.filter(({ name }) => !name.includes('/'));

export async function download({ name, url }: Example): Promise<string> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`The example "${name}" could not be downloaded. Check the connection and reload.`);
  return response.text();
}
