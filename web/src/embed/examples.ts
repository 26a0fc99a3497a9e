const files = import.meta.glob<string>('../../../examples/*.json', { eager: true, query: '?raw', import: 'default' });

/** The gallery's scene files, by name. */
export const examples: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [path.slice(path.lastIndexOf('/') + 1, -'.json'.length), text]),
);
