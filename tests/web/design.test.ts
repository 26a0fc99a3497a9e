import { describe, expect, test } from 'vitest';
import { Design, readScene } from '../../web/src/design/design';
import { formatJson } from '../../web/src/design/format';
import { inlineAndRemove, nameError, renamePart } from '../../web/src/design/names';
import { freeName, namesIn } from '../../web/src/design/parts';
import { removePart } from '../../web/src/design/references';
import { getIn, parsePath, setIn } from '../../web/src/design/path';
import { LISTS, type Scene, TABLES } from '../../web/src/design/scene';
import { complete } from '../../web/src/text/completion';
import { difference, rangeOf } from '../../web/src/text/places';
import { beam, EVERY_KIND, exampleFiles, hashOf, loadCore, read } from '../wasm/support';

const core = await loadCore();
const sceneOf = (text: string) => JSON.parse(text) as Scene;

function designOf(text: string): Design {
  const design = new Design();
  design.load(text);
  return design;
}

describe('edits', () => {
  test('keep the order of keys, and share all that they do not change', () => {
    const scene = sceneOf(beam({ 'x-note': { a: 1 } }));
    const edited = setIn(scene, parsePath('bodies[0].pixels.size[1]'), '9 mm');
    expect(JSON.stringify(edited)).toBe(JSON.stringify(scene).replace('0.016,0.008', '0.016,"9 mm"'));
    expect(edited.actuators).toBe(scene.actuators);
    expect(setIn(scene, ['contact', 'dhat'], undefined)).toBe(scene);
    expect(getIn(scene, ['materials', 'constructor'])).toBeUndefined();
  });

  test('are undone and redone, a gesture at a time, with their selection', () => {
    const design = designOf(beam());
    const drag = {};
    design.set(['damping'], 1);
    for (const dt of [0.02, 0.03])
      design.set(['dt'], dt, { gesture: drag, select: { section: 'bodies', name: 'beam' } });
    design.undo();
    expect([design.scene.dt, design.scene.damping, design.selection]).toEqual([0.01, 1, undefined]);
    design.undo();
    expect([design.text, design.canUndo]).toEqual([beam(), false]);
    design.redo();
    design.redo();
    expect([design.scene.dt, design.selection?.name, design.canRedo]).toEqual([0.03, 'beam', false]);

    design.set(['dt'], 0.04, { gesture: drag });
    design.cancelGesture(drag);
    expect([design.scene.dt, design.canRedo]).toEqual([0.03, false]);
  });

  test.each<[string, (design: Design, gesture: object) => void]>([
    ['is cancelled', (design, gesture) => design.cancelGesture(gesture)],
    [
      'ends where it began',
      (design, gesture) => {
        design.set(['dt'], 0.01, { gesture });
        design.endGesture();
      },
    ],
  ])('a gesture that %s leaves the history as it was', (_, end) => {
    const design = designOf(formatJson(sceneOf(beam())));
    const [text, gesture] = [design.text, {}];
    design.set(['damping'], 1);
    design.undo();
    for (const dt of [0.02, 0.03]) design.set(['dt'], dt, { gesture });
    end(design, gesture);
    expect([design.text, design.canUndo]).toEqual([text, false]);
    design.redo();
    expect([design.scene.damping, design.scene.dt]).toEqual([1, 0.01]);
  });

  test('leave the comments and the layout of a text', () => {
    const text = `// Mine\n{\n\t"pliant": 1,\n\t"dt": 1e-3, // short, for contact\n\t"bodies": [\n\t\t/* a */ {"name":"a"},\n\t\t// b\n\t\t{"name":"b"},\n\t],\n}\n`;
    const design = designOf(text);
    design.set(['dt'], '2 ms');
    expect(design.text).toBe(text.replace('1e-3', '"2 ms"').replace('],\n}', ']\n}'));
    design.set(['bodies', 0], undefined);
    design.set(['damping'], 5);
    expect(design.text).toContain(
      '// short, for contact\n\t"bodies": [\n\t\t// b\n\t\t{"name":"b"}\n\t],\n\t"damping": 5\n}',
    );
    expect(readScene(design.text)).toEqual(design.scene);
  });

  test.each([...exampleFiles, EVERY_KIND])('keep the text of %s equal to its scene', (path) => {
    const design = designOf(read(path).toString());
    expect(sceneOf(formatJson(design.scene))).toEqual(design.scene);
    for (const section of [...TABLES, ...LISTS].reverse()) {
      for (const name of namesIn(design.scene, section)) {
        design.edit((scene) => renamePart(scene, { section, name }, `${name}_2`));
        expect(sceneOf(design.text)).toEqual(design.scene);
        design.edit((scene) => removePart(scene, { section, name: `${name}_2` }));
        expect(sceneOf(design.text)).toEqual(design.scene);
      }
    }
  });

  test.each(['{"pliant": 1,', '[]', '{"bodies": [null]}', '{"parameters": 3}', '['.repeat(100_000)])(
    'a text that is no document is kept, beside the last scene (%#)',
    (text) => {
      const design = designOf(beam());
      design.setText(text);
      expect([design.text, design.broken, design.scene]).toEqual([text, true, sceneOf(beam())]);
    },
  );
});

describe('names', () => {
  test('a scene runs to the same bits after everything in it is renamed', () => {
    const text = read(EVERY_KIND).toString();
    let scene = sceneOf(text);
    for (const section of [...TABLES, ...LISTS]) {
      for (const name of namesIn(scene, section)) scene = renamePart(scene, { section, name }, `new_${name}`);
    }
    expect(hashOf(core, formatJson(scene))).toBe(hashOf(core, text));
  });

  test('renaming a parameter leaves units, functions, labels and notes of that name alone', () => {
    const scene = {
      pliant: 2,
      title: 'm',
      'x-a': 'm',
      parameters: { m: 2, min: 1 },
      dt: 'min(m, min) * 1 m / 2e3m + m*m',
    };
    const rename = (from: Scene, name: string, to: string) => renamePart(from, { section: 'parameters', name }, to);
    expect(rename(rename(scene, 'm', 'k'), 'min', 'low')).toEqual({
      ...scene,
      parameters: { k: 2, low: 1 },
      dt: 'min(k, low) * 1 m / 2e3m + k*k',
    });
  });

  test('a deleted parameter leaves its value where it was used', () => {
    const scene = { pliant: 2, parameters: { a: { value: '1 + 2' } }, dt: '2 * a', damping: 'a' };
    expect(inlineAndRemove(scene, { section: 'parameters', name: 'a' })).toEqual({
      pliant: 2,
      parameters: {},
      dt: '2 * (1 + 2)',
      damping: '1 + 2',
    });
  });

  test('a new name is free in its whole namespace', () => {
    const scene = sceneOf(beam());
    expect(['tip', 't', 'beam'].map((stem) => freeName(scene, 'parameters', stem))).toEqual(['tip2', 't2', 'beam']);
    const objections = ['load', '2x', '', 'end'].map((name) =>
      nameError(scene, { section: 'probes', name: 'tip' }, name),
    );
    expect(objections.map(Boolean)).toEqual([true, true, true, false]);
  });

  test('a removed body takes its actuators and probes with it', () => {
    const { actuators, probes } = removePart(sceneOf(beam()), { section: 'bodies', name: 'beam' });
    expect([actuators, probes]).toEqual([[], []]);
  });
});

describe('the text', () => {
  const offered = (draft: string) =>
    complete(draft.replace('|', ''), draft.indexOf('|'), sceneOf(beam()))?.options.map(({ label }) => label);

  test('completes the keys that an entry of this kind still lacks', () => {
    expect(offered('{"actuators": [{"name": "a", "type": "tendon", "tension": 1, "|"}]}')).toEqual([
      'body',
      'through',
      'eyelets',
      'mu',
    ]);
    expect(offered('{"materials": {"gel": {"E": 1, "d|')).toEqual(['model', 'nu', 'density', 'viscosity', 'fibers']);
  });

  test('completes keywords, names and expressions', () => {
    expect(offered('{"bodies": [{"name": "a", "kind": "|"}]}')).toEqual(['soft', 'rigid', 'kinematic']);
    expect(offered('{"bodies": [{"name": "a"}], "probes": [{"name": "p", "type": "angle", "body": "|"}]}')).toEqual([
      'a',
    ]);
    expect(offered('{"parameters": {"g": 1}, "gravity": [0, "2 * |"]}')).toEqual(
      expect.arrayContaining(['g', 't', 'ease']),
    );
    expect(offered('{"dt": "2 * |"}')).not.toContain('t');
    expect(offered('{"dt": "2 m|"}')).toBeUndefined();
  });

  test('finds a place, or the nearest above it', () => {
    const text = '{"bodies": [{"name": "a", "mu": -1}]}';
    const at = (path: string) => (({ from, to }) => text.slice(from, to))(rangeOf(text, parsePath(path)));
    expect([at('bodies[0].mu'), at('bodies[0].pixels')]).toEqual(['"mu": -1', '{"name": "a", "mu": -1}']);
    expect(difference('a, a', 'a, a, a')).toEqual({ from: 4, to: 4, insert: ', a' });
  });
});
