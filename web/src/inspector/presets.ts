// Signals of a few common shapes. Each is a plain expression, which is recognised again by its form.

import { literalOf, NUMBER, UNIT } from '../design/entry';
import type { Real } from '../design/scene';

export type Shape = 'ramp' | 'wave' | 'pulses';

/** `base + height * shape(t)`, where the shape has one or two times. */
export interface Preset {
  shape: Shape;
  base: Real | undefined;
  height: Real;
  times: Real[];
  /** Of a ramp: straight, where it would ease in and out. */
  linear?: boolean;
}

/** `#0` and `#1` stand for the times. */
const FORMS: (Pick<Preset, 'shape' | 'linear'> & { form: string })[] = [
  { shape: 'ramp', form: 'ease(t, #0, #1)' },
  { shape: 'ramp', linear: true, form: 'ramp(t, #0, #1)' },
  { shape: 'wave', form: 'sin(2 * pi * t / #0)' },
  { shape: 'pulses', form: 'ramp(mod(t, #0), #0 - #1, #0 - #1)' },
];

export const SHAPES: Record<Shape, { height: string; times: string[]; shares: number[] }> = {
  ramp: { height: 'Change', times: ['Start', 'End'], shares: [0, 0.5] },
  wave: { height: 'Amplitude', times: ['Period'], shares: [0.5] },
  pulses: { height: 'Height', times: ['Period', 'Width'], shares: [0.5, 0.25] },
};

/** A number with its unit, a name, or something in brackets. */
const ATOM = String.raw`-?${NUMBER}(?:\s*${UNIT})?|-?[a-zA-Z_]\w*|\((?:[^()]|\([^()]*\))*\)`;
const WHOLE_ATOM = new RegExp(`^(?:${ATOM})$`);

function patternOf(form: string): RegExp {
  const seen = new Set<string>();
  const shape = form
    .replace(/[()*]/g, '\\$&')
    .replaceAll(' ', '\\s*')
    .replace(/#(\d)/g, (slot, index: string) =>
      seen.has(slot) ? `\\k<time${index}>` : (seen.add(slot), `(?<time${index}>${ATOM})`),
    );
  return new RegExp(String.raw`^\s*(?:(?<base>${ATOM})\s*(?<sign>[+-])\s*)?(?<height>${ATOM})\s*\*\s*${shape}\s*$`);
}

const PATTERNS = FORMS.map(({ form, ...kind }) => ({ kind, pattern: patternOf(form) }));

const bare = (atom: string) => atom.replace(/^\((.*)\)$/s, '$1');
const atom = (value: Real) => (WHOLE_ATOM.test(String(value)) ? String(value) : `(${value})`);
const negated = (text: string) => (text.startsWith('-') ? text.slice(1) : `-${text}`);
const added = (base: Real, term: string) =>
  `${atom(base)} ${term.startsWith('-') ? `- ${term.slice(1)}` : `+ ${term}`}`;

export function readPreset(signal: unknown): Preset | undefined {
  for (const { kind, pattern } of PATTERNS) {
    const found: Partial<Record<string, string>> | undefined =
      typeof signal === 'string' ? pattern.exec(signal)?.groups : undefined;
    if (!found?.height) continue;
    const times = [found.time0, found.time1].flatMap((time) => (time ? [bare(time)] : []));
    const height = found.sign === '-' ? negated(found.height) : bare(found.height);
    return { ...kind, base: found.base && bare(found.base), height, times };
  }
  return undefined;
}

export function writePreset({ shape, linear, base, height, times }: Preset): string {
  const { form } = FORMS.find((each) => each.shape === shape && Boolean(each.linear) === Boolean(linear)) ?? FORMS[0];
  // The unit of a divisor could be taken for that of the whole fraction.
  const time = (_: string, divides = '', index = '') =>
    divides && literalOf(times[Number(index)])?.symbol
      ? `/ (${times[Number(index)]})`
      : divides + atom(times[Number(index)]);
  const product = `${atom(height)} * ${form.replace(/(\/ )?#(\d)/g, time)}`;
  return base === undefined ? product : added(base, product);
}

export function writeSum(base: Real, height: Real): string {
  return added(base, atom(height));
}
