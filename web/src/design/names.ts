// Renaming, inlining and finding the uses of a name across a scene, expressions included.

import { literalOf, NUMBER } from './entry';
import { addPart, freeName, namesIn, type Part, pathOf, takenNames } from './parts';
import { getIn, type Path, setIn } from './path';
import { referencesTo, removePart } from './references';
import { isArray, isList, isObject, type Real, type Scene, type Slider } from './scene';
import { schemaAt, takesNumber } from './schema';
import { valuePath } from './sliders';

/** A word after a number is a unit. So is a usual divisor that is joined to one, as in "N/m" but not "mm/k". */
const UNITS = String.raw`(?:\s*[a-zµμ°]\w*|(?<=[a-z]|\d\s1)/(?:[cm]?m|s|rad)\b)*`;
/** A number with its unit, a function's name, or, in the groups, the name of a value and its axis. */
const TOKEN = new RegExp(String.raw`${NUMBER}${UNITS}|[a-z_]\w*\s*\(|([a-z_]\w*)(\.[xy]\b)?`, 'gi');

export function namesUsedIn(value: unknown): string[] {
  return typeof value === 'string' ? [...value.matchAll(TOKEN)].flatMap((match) => match.at(1) ?? []) : [];
}

/** The places of the expressions that use a parameter, a named signal, a state or a probe. */
export function usesOf(scene: Scene, name: string, path: Path = [], value: unknown = scene): Path[] {
  if (isArray(value)) return value.flatMap((entry, index) => usesOf(scene, name, [...path, index], entry));
  if (isObject(value)) return Object.keys(value).flatMap((key) => usesOf(scene, name, [...path, key], value[key]));
  const schema = namesUsedIn(value).includes(name) && schemaAt(scene, path);
  return schema && takesNumber(schema) ? [path] : [];
}

/** Puts other text in the place of each use of a name, which may have an axis such as ".x". */
export function replaceUses(scene: Scene, name: string, by: (axis: string, expression: string) => Real): Scene {
  return usesOf(scene, name).reduce((result, path) => {
    const expression = String(getIn(scene, path));
    const replace = (token: string, found?: string, axis = '') =>
      found === name ? String(by(axis, expression)) : token;
    return setIn(result, path, expression.trim() === name ? by('', name) : expression.replace(TOKEN, replace));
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
      ? replaceUses(scene, part.name, (axis) => name + axis)
      : referencesTo(scene, part).reduce((result, place) => setIn(result, place, name), scene);
  if (isList(part.section)) return setIn(followed, [...path, 'name'], name);
  const entries = Object.entries<unknown>(followed[part.section] ?? {});
  const renamed = entries.map(([key, value]) => [key === part.name ? name : key, value]);
  return setIn(followed, [part.section], Object.fromEntries(renamed));
}

/** Removes a parameter, a signal or a state. What used it gets its first value instead, where that can stand there. */
export function inlineAndRemove(scene: Scene, part: Part): Scene {
  const value =
    part.section === 'states'
      ? (getIn(scene, ['states', part.name, 'initial']) ?? 0)
      : getIn(scene, part.section === 'signals' ? ['signals', part.name] : valuePath(scene, part.name));
  if (typeof value === 'string' || typeof value === 'number') {
    // Beside a power or a division, a unit would be read as a part of that.
    const isAtom = (around: string) =>
      /^[\w.]+$/.test(String(value).replace(/ \w+$/, '')) && !(literalOf(value)?.symbol && /[/^]/.test(around));
    return removePart(
      replaceUses(scene, part.name, (_, around) => (around === part.name || isAtom(around) ? value : `(${value})`)),
      part,
    );
  }
  const whole = usesOf(scene, part.name).filter((path) => getIn(scene, path) === part.name);
  return removePart(
    whole.reduce((result, path) => setIn(result, path, value), scene),
    part,
  );
}

/** Whether a value reads a probe or a state, directly or through signals, so that only a run can evaluate it. */
export function usesFeedback(scene: Scene, value: unknown): boolean {
  const sensed = new Set([...namesIn(scene, 'probes'), ...namesIn(scene, 'states')]);
  const senses = (text: unknown) => namesUsedIn(text).some((name) => sensed.has(name));
  for (const name of namesIn(scene, 'signals')) if (senses(scene.signals?.[name])) sensed.add(name);
  return senses(value);
}

/** Adds a parameter named after `stem`. */
export function addSlider(scene: Scene, stem: string, slider: Slider): { scene: Scene; name: string } {
  const name = freeName(scene, 'parameters', stem.replace(/\W+/g, '_').replace(/^(?=\d)/, '_'));
  return { name, scene: addPart(scene, { section: 'parameters', name }, slider) };
}
