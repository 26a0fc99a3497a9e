// What the attributes of a <pliant-scene> say. docs/embedding.md lists them.

import type { Layout } from 'pliant-wasm';
import { hasRange } from '../engine/parameters';
import { quantitiesOf, tracedIn } from '../engine/quantities';
import { type Axes, TIME } from '../plots/curves';
import type { Options } from '../view/paint';
import { FIELDS, isField } from '../view/palette';

export type Attributes = Pick<Element, 'getAttribute'>;

/** A change of one of these builds the scene again. */
export const SCENE_ATTRIBUTES = ['src', 'example', 'values', 'sweep'];
export const OPTION_ATTRIBUTES = 'sliders plots field show autoplay loop drag speed theme alt playground'.split(' ');

const MAX_VARIANTS = 6;

export interface DemoOptions {
  sliders: string[];
  plots: Axes[];
  view: Options;
  autoplay: boolean;
  loop: boolean;
  drag: boolean;
  speed: number | undefined;
  theme: 'light' | 'dark' | 'auto';
  /** Errors in the attributes. The valid ones still apply. */
  errors: string[];
}

/** Splits at each comma or semicolon that is outside brackets. */
function items(text: string): string[] {
  const found = [''];
  let depth = 0;
  for (const letter of text) {
    depth += Number(letter === '(') - Number(letter === ')');
    if (depth === 0 && ',;'.includes(letter)) found.push('');
    else found[found.length - 1] += letter;
  }
  return found.map((item) => item.trim()).filter(Boolean);
}

function assignment(item: string): [name: string, value: string] | undefined {
  const [, name, value] = /^\s*(\w+)\s*=\s*(\S.*)$/s.exec(item) ?? [];
  return name ? [name, value] : undefined;
}

/** From "P = 12 kPa, limiter = 8". */
export function valuesOf(element: Attributes): Record<string, string> {
  const entries = items(element.getAttribute('values') ?? '').map((item) => {
    const entry = assignment(item);
    if (!entry) throw new Error(`values: “${item}” is not NAME = VALUE, as in values="P = 12.5 kPa, limiter = 8".`);
    return entry;
  });
  return Object.fromEntries(entries);
}

/** From "P = 6 kPa, 12 kPa, 18 kPa". */
export function sweepOf(element: Attributes): { name: string; values: string[] } | undefined {
  const text = element.getAttribute('sweep')?.trim();
  if (!text) return undefined;
  const [name = '', list = ''] = assignment(text) ?? [];
  const values = items(list);
  if (values.length >= 2 && values.length <= MAX_VARIANTS) return { name, values };
  throw new Error(`sweep: give a name and 2 to ${MAX_VARIANTS} values, as in sweep="P = 6 kPa, 12 kPa".`);
}

/** A boolean attribute: true if present, unless its value is "false", "no", "off" or "0". */
function flag(element: Attributes, name: string): boolean {
  const value = element.getAttribute(name);
  return value !== null && !/^(false|no|off|0)$/i.test(value.trim());
}

const wordsIn = (text: string) => text.split(/[\s,;]+/).filter(Boolean);

function unknown(attribute: string, word: string, known: readonly string[]): string {
  return `${attribute}: there is no “${word}”. ${known.length > 0 ? `Choose from ${known.join(', ')}.` : ''}`;
}

/** From "curl tension:tip.y". It adds to the errors. */
function plotsOf(element: Attributes, layout: Layout, errors: string[]): Axes[] {
  const quantities = quantitiesOf(layout);
  const text = element.getAttribute('plots') ?? layout.probes.at(0)?.name ?? '';
  const plots = wordsIn(text).flatMap((word) => {
    const [y, x = TIME] = quantities.has(word) ? [word] : word.split(/:(.*)/);
    const ys = quantities.has(y) ? [y] : y === 'all' ? tracedIn(layout).map(({ name }) => name) : y === 'none' && [];
    const size = quantities.get(x)?.size;
    if (ys && size === 1) return ys.map((name) => ({ y: name, x }));
    errors.push(
      ys && size
        ? `plots: the x axis takes one number. Write ${x}.x or ${x}.y.`
        : unknown('plots', ys ? x : y, [...quantities.keys()]),
    );
    return [];
  });
  return [...new Map(plots.map((axes) => [JSON.stringify(axes), axes])).values()];
}

/** The names are checked against the layout, once there is one. */
export function optionsOf(element: Attributes, layout: Layout | undefined): DemoOptions {
  const errors: string[] = [];

  /** The words of an attribute that are among `known`. Undefined if it is not there. */
  function words(attribute: string, known: readonly string[]): string[] | undefined {
    const text = element.getAttribute(attribute);
    if (text === null) return undefined;
    return wordsIn(text).flatMap((word) => {
      if (known.includes(word)) return word;
      if (word === 'all' || word === 'none') return word === 'all' ? known : [];
      errors.push(unknown(attribute, word, known));
      return [];
    });
  }

  const parameters = layout?.parameters ?? [];
  const ranged = parameters.filter(hasRange).map(({ name }) => name);
  const names = parameters.map(({ name }) => name);
  const sliders = layout && words('sliders', names);
  const plots = layout ? plotsOf(element, layout, errors) : [];
  const own = layout?.field === '' ? undefined : layout?.field;
  const field = words('field', [...Object.keys(FIELDS), 'none'])?.at(0) ?? own ?? 'stress';
  const shown = words('show', ['mesh', 'contacts', 'rest']) ?? [];
  const theme = words('theme', ['light', 'dark', 'auto'])?.at(0);

  const speedText = element.getAttribute('speed')?.trim() ?? 'auto';
  const speed = Number.isFinite(Number(speedText)) && Number(speedText) > 0 ? Number(speedText) : undefined;
  if (!speed && speedText !== 'auto') errors.push(`speed: give a number above 0, such as 1 for real time or 0.25.`);

  return {
    sliders: [...new Set(sliders ?? ranged)],
    plots,
    view: {
      field: isField(field) ? field : undefined,
      mesh: shown.includes('mesh'),
      contacts: shown.includes('contacts'),
      restShape: shown.includes('rest'),
    },
    autoplay: flag(element, 'autoplay'),
    loop: flag(element, 'loop'),
    drag: flag(element, 'drag'),
    speed,
    theme: theme === 'light' || theme === 'dark' ? theme : 'auto',
    errors,
  };
}
