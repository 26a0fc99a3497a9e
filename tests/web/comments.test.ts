// Each comment of a scene's text stays with what it describes.

import { expect, test } from 'vitest';
import { Design, readScene } from '../../web/src/design/design';
import { renamePart } from '../../web/src/design/names';
import { namesIn, type Part } from '../../web/src/design/parts';
import { removePart } from '../../web/src/design/references';
import { getIn, parsePath, setIn } from '../../web/src/design/path';
import { isList, LISTS, type Scene, TABLES } from '../../web/src/design/scene';
import { EVERY_KIND, read } from '../wasm/support';

function designOf(text: string): Design {
  const design = new Design();
  design.load(text);
  return design;
}

function edited(text: string, change: (scene: Scene) => Scene): string {
  const design = designOf(text);
  design.edit(change);
  expect(readScene(design.text)).toEqual(design.scene);
  return design.text;
}

const set = (path: string, value?: unknown) => (scene: Scene) => setIn(scene, parsePath(path), value);

/** A part on each line, with a comment above it, one inside it and one after it. */
function annotated(scene: Scene, tags: (name: string) => string): string {
  const sections = [...TABLES, ...LISTS].map((section) => {
    const names = namesIn(scene, section);
    const lines = names.map((name, index) => {
      const tag = `${section} ${tags(name)}`;
      const entry = isList(section)
        ? JSON.stringify(getIn(scene, [section, index])).replace('{', `{/* in ${tag} */`)
        : `"${name}": /* in ${tag} */ ${JSON.stringify(getIn(scene, [section, name]))}`;
      return `    // above ${tag}\n    ${entry}${index < names.length - 1 ? ',' : ''} // after ${tag}\n`;
    });
    const [open, close] = isList(section) ? '[]' : '{}';
    return `  "${section}": ${open} // all ${section}\n${lines.join('')}    // no more ${section}\n  ${close}`;
  });
  return `{\n${sections.join(',\n')}\n}\n`;
}

const plain = JSON.parse(read(EVERY_KIND).toString()) as Scene;
const parts = [...TABLES, ...LISTS].flatMap((section) => namesIn(plain, section).map((name) => ({ section, name })));
/** The comments, and the names between them. */
const outline = (text: string) =>
  text
    .match(/\/\/.*|\/\*.*?\*\/|"name": ?"\w+"|^ {4}"\w+"/gm)
    ?.join('\n')
    .replaceAll('": "', '":"');

test.each<[string, (scene: Scene, part: Part) => Scene]>([
  ['renamed', (scene, part) => renamePart(scene, part, `new_${part.name}`)],
  ['deleted', removePart],
])('when any part is %s', (_, change) => {
  const tags = (name: string) => name.replace('new_', '');
  const text = annotated(plain, tags);
  for (const part of parts) {
    const after = edited(text, (scene) => change(scene, part));
    expect(outline(after), part.name).toBe(outline(annotated(change(plain, part), tags)));
  }
});

test.each<[string, string, (scene: Scene) => Scene, string]>([
  [
    'a key is added after the last',
    '{\n  "a": 1 // of a\n  // "c": 3\n}',
    set('b', 2),
    '{\n  "a": 1, // of a\n  "b": 2\n  // "c": 3\n}',
  ],
  ['the last key goes', '{"a": 1, // of a\n "b": 2 /* of b */}', set('b'), '{"a": 1 // of a\n}'],
  ['a key goes from a shared line', '{"a": 1, // of a\n "b": 2, "c": 3}', set('b'), '{"a": 1, // of a\n"c": 3}'],
  [
    'comments stand on either side within a line',
    '{"a": [0, /* one */ 1 /* 1, really */, /* two */ 2 /* 2 */]}',
    set('a[1]'),
    '{"a": [0, /* two */ 2 /* 2 */]}',
  ],
  [
    'commas come first',
    '{"a": 1 // of a\n, "b": 2 // of b\n, "c": 3 // of c\n}',
    set('b'),
    '{"a": 1, // of a\n "c": 3 // of c\n}',
  ],
  [
    'a heading stands apart, in a text from Windows',
    '{\r\n  // Heading\r\n\r\n  // of a\r\n  "a": 1, // too\r\n  "b": 2\r\n}',
    set('a'),
    '{\r\n  // Heading\r\n  "b": 2\r\n}',
  ],
  [
    'an empty list gets an entry',
    '{\n  "a": [\n    // none yet\n  ]\n}',
    set('a[0]', 1),
    '{\n  "a": [\n    // none yet\n    1\n  ]\n}',
  ],
  [
    'a point is repeated',
    '{"a": [\n  [0, 0] // tip\n]}',
    (scene) => set('a[1]', getIn(scene, ['a', 0]))(scene),
    '{"a": [\n  [0, 0], // tip\n  [0, 0]\n]}',
  ],
  [
    'a point moves to where another was',
    '{"a": [\n  [0, 0], // root\n  [1, 0] // tip\n]}',
    set('a', [
      [1, 0],
      [2, 0],
    ]),
    '{"a": [\n  [1, 0], // root\n  [2, 0] // tip\n]}',
  ],
  [
    'a picture grows',
    '{"rows": [\n  "##", // roof\n  "#.", // room\n  "##" // floor\n]}',
    set('rows', ['#..', '###', '.#.', '.##']),
    '{"rows": [\n  "#..",\n  "###", // roof\n  ".#.", // room\n  ".##" // floor\n]}',
  ],
  [
    'a selection takes another form',
    '{"nodes": {\n  "side": "left" // the root\n}}',
    set('nodes', { indices: [0] }),
    '{"nodes": {\n  "indices": [0] // the root\n}}',
  ],
  [
    'one part goes as another comes',
    '{"probes": [\n  {"name": "a", "type": "angle"} // of a\n]}',
    set('probes[0]', { name: 'b', type: 'lag' }),
    '{"probes": [\n  {"name": "b", "type": "lag"}\n]}',
  ],
])('when %s', (_, text, change, expected) => expect(edited(text, change)).toBe(expected));

test('when a gesture removes something and brings it back', () => {
  const design = designOf('{\n  "dt": 1, // mine\n  "pliant": 1\n}');
  const [{ scene }, gesture] = [design, {}];
  design.set(['dt'], undefined, { gesture });
  design.edit(() => ({ ...scene, dt: 2 }), { gesture });
  expect(design.text).toBe('{\n  "dt": 2, // mine\n  "pliant": 1\n}');
});

test('when the scene is edited while its text has a mistake', () => {
  const design = designOf('{"dt": 1 /* mine */}');
  for (const text of ['{"dt": 1 /* mine */', '{"dt": /* mine */']) design.setText(text);
  design.set(['dt'], 2);
  expect([design.text, design.broken]).toEqual(['{"dt": 2 /* mine */}', false]);
});
