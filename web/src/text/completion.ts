import type { Completion, CompletionResult } from '@codemirror/autocomplete';
import { getLocation, parse } from 'jsonc-parser';
import { namesIn } from '../design/parts';
import { getIn, type Path } from '../design/path';
import { choicesAt } from '../design/references';
import { isDocument, isObject, type Scene } from '../design/scene';
import { conflictingKeys, keysRuledOut, schemaAt, takesNumber, takesSignal } from '../design/schema';

const FUNCTIONS = 'ease ramp sin cos tan exp log sqrt abs floor min max clamp mod si si'.split(' ');

function keys(draft: unknown, path: Path, typed: string): Completion[] {
  const schema = schemaAt(draft, path) ?? {};
  const object = getIn(draft, path);
  const present = isObject(object) ? Object.keys(object).filter((key) => key !== typed) : [];
  const barred = [...present, ...keysRuledOut(draft, path), ...present.flatMap((key) => conflictingKeys(schema, key))];
  return Object.keys(schema.properties ?? {})
    .filter((key) => !barred.includes(key))
    .map((label) => ({
      label,
      type: 'property',
      info: schemaAt(draft, [...path, label])?.description,
      boost: schema.required?.includes(label) ? 1 : 0,
    }));
}

function expressionWords(scene: Scene, signal: boolean): Completion[] {
  const probes = (scene.probes ?? []).flatMap(({ name }, i) =>
    schemaAt(scene, ['probes', i])?.['x-reading']?.size === 2 ? [`${name}.x`, `${name}.y`] : [name],
  );
  const varying = ['t', ...namesIn(scene, 'signals'), ...namesIn(scene, 'states'), ...probes];
  const names = [...namesIn(scene, 'parameters'), 'pi', ...(signal ? varying : [])];
  return [
    ...names.map((label) => ({ label, type: 'variable', boost: 1 })),
    ...FUNCTIONS.map((label) => ({ label, type: 'function' })),
  ];
}

/** What can be typed at a place in a scene's text, which need not be whole. `known` is the last scene that was. */
export function complete(text: string, position: number, known: Scene): CompletionResult | null {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, position);
  const draft: unknown = parse(text);
  const scene = isDocument(draft) ? draft : known;
  const quoted = node !== undefined && text[node.offset] === '"' && position > node.offset;
  const word = /\w*$/.exec(text.slice(Math.max(0, position - 200), position))?.[0] ?? '';
  const from = position - word.length;
  // A string is replaced whole, with its quotes, but is matched from its first letter.
  const closed = quoted && /^\w*"/.exec(text.slice(position, position + 200));
  const to = position + (closed ? closed[0].length : 0);
  const strings = (options: Completion[], after = ''): CompletionResult => ({
    from,
    options: options.map((option) => ({
      ...option,
      apply: (view, _, start, end) => {
        const insert = JSON.stringify(option.label).slice(quoted ? 1 : 0) + after;
        const changes = { from: start, to: end + to - position, insert };
        view.dispatch({ changes, selection: { anchor: start + insert.length }, userEvent: 'input.complete' });
      },
    })),
  });

  if (isAtPropertyKey) {
    const colon = /^\s*:/.test(text.slice(to, to + 200)) ? '' : ': ';
    return strings(keys(draft, path.slice(0, -1), String(path.at(-1))), colon);
  }
  const schema = schemaAt(draft, path);
  const choices = schema?.enum ?? choicesAt(scene, path);
  if (choices) return strings(choices.map((label) => ({ label, type: 'enum' })));
  if (schema?.type === 'boolean')
    return { from, options: ['true', 'false'].map((label) => ({ label, type: 'keyword' })) };
  const afterNumber = /[\d.]\s*$/.test(text.slice(Math.max(0, from - 8), from)) || /^\d/.test(word);
  if (!schema || !takesNumber(schema) || !quoted || afterNumber) return null;
  return { from, options: expressionWords(scene, takesSignal(schema) || schema['x-role'] === 'feedback') };
}
