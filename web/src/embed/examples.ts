const files = import.meta.glob<string>('../../../examples/**/*.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** The built-in scenes, by the names that `pliant examples` lists. */
export const examples: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [path.slice('../../../examples/'.length, -'.json'.length), text]),
);
