import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Design } from '../../web/src/design/design';
import { Autosave } from '../../web/src/storage/autosave';
import { fileName, readSceneFile } from '../../web/src/storage/files';
import { Library, type Saved, type Store } from '../../web/src/storage/library';
import { packScene, unpackScene } from '../../web/src/storage/link';
import { beam, read } from '../wasm/support';

function storeOf(entries: Map<string, string>, room = Infinity): Store {
  return {
    get length() {
      return entries.size;
    },
    key: (index) => [...entries.keys()][index],
    getItem: (key) => entries.get(key) ?? null,
    removeItem: (key) => entries.delete(key),
    setItem(key, value) {
      if (value.length > room) throw new Error('full');
      entries.set(key, value);
    },
  };
}

function tab(library: Library, entry?: Saved) {
  const design = new Design();
  const autosave = new Autosave(design, library, () => undefined);
  autosave.switchTo(entry);
  design.load(entry?.text ?? beam());
  return { design, autosave };
}

describe('autosave', () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  test('keeps a design from its first edit on, and the end of a burst of edits', () => {
    const library = new Library(storeOf(new Map()));
    const { design } = tab(library);
    expect(library.list()).toEqual([]);
    design.set(['title'], 'First');
    expect(library.list()).toMatchObject([{ title: 'First', text: design.text }]);
    design.set(['title'], 'Second');
    vi.runAllTimers();
    expect(library.list()).toMatchObject([{ title: 'Second', text: design.text }]);
  });

  test('lets neither of two tabs overwrite the other', () => {
    const library = new Library(storeOf(new Map()));
    tab(library).design.set(['title'], 'Shared');
    const tabs = [tab(library, library.list()[0]), tab(library, library.list()[0])];
    tabs.forEach(({ design }, index) => design.set(['title'], `Tab ${index}`));
    expect(
      library
        .list()
        .map(({ title }) => title)
        .sort(),
    ).toEqual(['Tab 0', 'Tab 1']);
  });

  test('says when the store is full, and keeps the last that fitted', () => {
    const library = new Library(storeOf(new Map(), 5000));
    const { design, autosave } = tab(library);
    design.set(['title'], 'Small');
    design.set(['description'], 'x'.repeat(5000));
    vi.runAllTimers();
    expect([autosave.failed, library.list()[0].text.length < 5000]).toEqual([true, true]);
    design.undo();
    expect(autosave.failed).toBe(false);
  });

  test('reads the entries of version 1, and passes over what is not one', () => {
    const entries = {
      'pliant.design.1.a': '{"title":"A","saved":5,"text":"{}"}',
      'pliant.design.1.b': '{',
      other: '{}',
    };
    expect(new Library(storeOf(new Map(Object.entries(entries)))).list()).toEqual([
      { id: 'a', title: 'A', saved: 5, text: '{}' },
    ]);
  });
});

describe('a link', () => {
  test('holds the PneuNet in under 1,500 characters that need no escaping', async () => {
    const text = `// µ 柔\n${read('examples/pneunet.json').toString()}`;
    const packed = await packScene(text);
    expect(packed).toMatch(/^1\.[\w-]{1,1500}$/);
    expect(await unpackScene(packed)).toBe(text);
    expect(await unpackScene(`${packed.slice(0, 70)}%0D%0A${packed.slice(70)}).`)).toBe(text);
  });

  test('of version 1 opens for ever', async () => {
    expect(await unpackScene('1.eJyrVirIyUzMK1GyUjCsBQAgMARQ')).toBe('{"pliant": 1}');
  });

  test('that is cut, changed, newer or huge is refused', async () => {
    const packed = await packScene(beam());
    await expect(unpackScene(packed.slice(0, -12))).rejects.toThrow('cut short');
    await expect(
      unpackScene(packed.slice(0, 99) + (packed[99] === 'A' ? 'B' : 'A') + packed.slice(100)),
    ).rejects.toThrow('damaged');
    await expect(unpackScene(`2${packed.slice(1)}`)).rejects.toThrow('newer version');
    await expect(unpackScene(await packScene(' '.repeat(40e6)))).rejects.toThrow('too large');
  });
});

describe('a file', () => {
  const open = (bytes: Buffer) => readSceneFile(Object.assign(new Blob([new Uint8Array(bytes)]), { name: 'a.json' }));
  const text = '{\n"title": "µ at 5°"\n}';

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['UTF-16 with a mark', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16 with none', Buffer.from(text, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('in %s reads like a clean one', async (_, bytes) => {
    expect(await open(bytes)).toBe(text);
  });

  test('of another kind is refused by name', async () => {
    await expect(open(read('docs/page.png'))).rejects.toThrow('“a.json” is not a scene file');
  });

  test('is named after its title, safely', () => {
    expect(['../My "finger"; 2', '???'].map((title) => fileName(title, 'json'))).toEqual([
      'my_finger_2.json',
      'scene.json',
    ]);
  });
});
