// Renaming, inlining and finding the uses of a name across a scene, expressions included.

import { realOf, toEntry } from './entry';
import { addPart, freeName, namesIn, type Part, pathOf, referencesTo, removePart, takenNames } from './parts';
import { getIn, type Path, setIn } from './path';
import { isArray, isList, isObject, type Real, type Scene, type Slider } from './scene';
import { schemaAt, takesNumber } from './schema';

/** A number with its unit, a function's name, a probe's axis, or, in the only group, the name of a value. */
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?:\s*[a-zµμ°]\w*)?|[a-z_]\w*\s*\(|\.[xy]\b|([a-z_]\w*)/gi;

function substitute(expression: string, name: string, replacement: string): string {
  return expression.replace(TOKEN, (token, found) => (found === name ? replacement : token));
}

/** The places of the expressions that use a parameter, a named signal, a state or a probe. */
export function usesOf(scene: Scene, name: string, path: Path = [], value: unknown = scene): Path[] {
  if (isArray(value)) return value.flatMap((entry, index) => usesOf(scene, name, [...path, index], entry));
  if (isObject(value)) return Object.keys(value).flatMap((key) => usesOf(scene, name, [...path, key], value[key]));
  const schema = typeof value === 'string' && substitute(value, name, '') !== value && schemaAt(scene, path);
  return schema && takesNumber(schema) ? [path] : [];
}

function replaceUses(scene: Scene, name: string, replacement: Real): Scene {
  const text = /^[\w.]+( ?[a-z]+)?$/i.test(String(replacement)) ? String(replacement) : `(${replacement})`;
  return usesOf(scene, name).reduce((result, path) => {
    const expression = String(getIn(scene, path));
    return setIn(result, path, expression.trim() === name ? replacement : substitute(expression, name, text));
  }, scene);
}

export function inExpressions({ section }: Part): boolean {
  return section === 'parameters' || section === 'signals' || section === 'states';
}

/** Why a part cannot have this name, if it cannot. */
export function nameError(scene: Scene, part: Part, name: string): string | undefined {
  if (name === '') return 'It needs a name.';
  if (name !== part.name && takenNames(scene, part.section).includes(name)) return `The name “${name}” is taken.`;
  if (!isList(part.section) && name.startsWith('x-')) return 'Names that start with x- are for notes.';
  if ((inExpressions(part) || part.section === 'probes') && !/^[a-z_]\w*$/i.test(name))
    return 'Use letters, digits and _, and do not start with a digit.';
  return undefined;
}

export function renamePart(scene: Scene, part: Part, name: string): Scene {
  const path = pathOf(scene, part);
  if (!path || name === part.name) return scene;
  const followed =
    inExpressions(part) || part.section === 'probes'
      ? replaceUses(scene, part.name, name)
      : referencesTo(scene, part).reduce((result, place) => setIn(result, place, name), scene);
  if (isList(part.section)) return setIn(followed, [...path, 'name'], name);
  const entries = Object.entries<unknown>(followed[part.section] ?? {});
  const renamed = entries.map(([key, value]) => [key === part.name ? name : key, value]);
  return setIn(followed, [part.section], Object.fromEntries(renamed));
}

/** Where a parameter's value stands: it is either bare, or inside a slider. */
export function valuePath(scene: Scene, name: string): Path {
  return isObject(scene.parameters?.[name]) ? ['parameters', name, 'value'] : ['parameters', name];
}

/** With another value for a parameter, to so many digits and in the unit that the scene has for it. */
export function withParameter(scene: Scene, name: string, si: number, digits = 10): Scene {
  const path = valuePath(scene, name);
  const old = getIn(scene, path);
  const { unit } = toEntry(typeof old === 'string' ? old : undefined);
  return setIn(scene, path, realOf(Number((si / unit.size).toPrecision(digits)), unit));
}

/** Removes a parameter, a signal or a state. What used it gets its first value instead, where that can stand there. */
export function inlineAndRemove(scene: Scene, part: Part): Scene {
  const value =
    part.section === 'states'
      ? (getIn(scene, ['states', part.name, 'initial']) ?? 0)
      : getIn(scene, part.section === 'signals' ? ['signals', part.name] : valuePath(scene, part.name));
  if (typeof value === 'string' || typeof value === 'number')
    return removePart(replaceUses(scene, part.name, value), part);
  const whole = usesOf(scene, part.name).filter((path) => getIn(scene, path) === part.name);
  return removePart(
    whole.reduce((result, path) => setIn(result, path, value), scene),
    part,
  );
}

/** Whether a value reads a probe or a state, directly or through signals, so that only a run can evaluate it. */
export function usesFeedback(scene: Scene, value: unknown): boolean {
  const sensed = new Set([...namesIn(scene, 'probes'), ...namesIn(scene, 'states')]);
  const senses = (text: unknown) =>
    typeof text === 'string' && [...text.matchAll(TOKEN)].some(([, name]) => sensed.has(name));
  for (const name of namesIn(scene, 'signals')) if (senses(scene.signals?.[name])) sensed.add(name);
  return senses(value);
}

/** Adds a parameter named after `stem`. */
export function addSlider(scene: Scene, stem: string, slider: Slider): { scene: Scene; name: string } {
  const name = freeName(scene, 'parameters', stem.replace(/\W+/g, '_').replace(/^(?=\d)/, '_'));
  return { name, scene: addPart(scene, { section: 'parameters', name }, slider) };
}
