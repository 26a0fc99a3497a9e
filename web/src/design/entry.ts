// Converts between a scene's values and the text of an input field.

import { tidy, type Unit } from '../math/units';
import type { Real, Slider } from './scene';
import type { Limits } from './schema';

export const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
/** What has the form of a unit, such as "°", "N m" or "kg/m^3". Only the core knows whether it is one. */
export const UNIT = String.raw`(?:1/)?[a-zA-Zµμ°%]+(?:[ /][a-zA-Zµμ]+|\^-?\d|[²³])*`;
const LITERAL = new RegExp(String.raw`^\s*([+-]?${NUMBER})\s*((?<!\d(?=1))${UNIT})?\s*$`);

const ARITHMETIC = /^(?:[-+*/^() .]|\d(?:[eE](?=[-+\d]))?)+$/;

export const NO_UNIT: Unit = { symbol: '', size: 1 };

/** The number and the unit, if there is no more to a value. */
export function literalOf(value: unknown): { amount: number; symbol: string } | undefined {
  const [, digits = '', symbol = ''] = LITERAL.exec(String(value)) ?? [];
  return digits !== '' && Number.isFinite(Number(digits)) ? { amount: Number(digits), symbol } : undefined;
}

export interface FieldEntry {
  text: string;
  /** The unit of a bare number in this field. */
  unit: Unit;
  /** The number in that unit, unless the value is an expression. */
  amount?: number;
}

/** A value is shown in its own unit, if `find` knows that as one of the usual unit's dimension. */
export function toEntry(
  value: Real | undefined,
  usual: Unit,
  find: (symbol: string, like: Unit) => Unit | undefined,
): FieldEntry {
  const literal = literalOf(value);
  const unit = literal?.symbol ? find(literal.symbol, usual) : usual;
  if (!literal || !unit) return { text: String(value ?? ''), unit: usual };
  const amount = literal.symbol ? literal.amount : tidy(literal.amount / unit.size);
  return { text: String(amount), unit, amount };
}

const spelt = ({ symbol }: Unit) => (symbol === '°' ? 'deg' : symbol);

/** A bare number will do for an SI unit, unless it replaces a value that had a unit. */
export function realOf(amount: number, unit: Unit, old?: unknown): Real {
  return unit.symbol === '' || (unit.size === 1 && !literalOf(old)?.symbol) ? amount : `${amount} ${spelt(unit)}`;
}

/** A number in SI, to so many digits. */
export function realIn(si: number, unit: Unit, digits = 10, old?: unknown): Real {
  return realOf(Number((si / unit.size).toPrecision(digits)), unit, old);
}

/** A number in the field's unit, or else the text of an expression for the core to judge. */
export function readTyped(typed: string, unit: Unit): number | string {
  // Accepts a decimal comma, unless it could be a thousands separator.
  const text = typed
    .trim()
    .replaceAll('−', '-')
    .replace(/^([+-]?(?:0(?=,)|\d+(?!,\d{3}\b))),(?=\d+\s*\S*$)/, '$1.');
  const literal = literalOf(text);
  // Like a number, a sum of numbers such as 30/2 is in the field's unit.
  if (!literal && unit.size !== 1 && ARITHMETIC.test(text)) return `(${text}) * 1 ${spelt(unit)}`;
  return literal && ['', unit.symbol].includes(literal.symbol) ? literal.amount : text;
}

export function readEntry(typed: string, unit: Unit, old?: unknown): Real | undefined {
  const read = readTyped(typed, unit);
  return typeof read === 'number' ? realOf(read, unit, old) : read || undefined;
}

/** The power of ten at or below a hundredth of the amount, times `factor`. */
export function fineStep(amount: number, factor = 1): number {
  return factor * 10 ** (Math.floor(Math.log10(Math.abs(amount) || 1)) - 2);
}

export function roundTo(amount: number, step: number): number {
  return tidy(Math.round(amount / step) * step);
}

/** A slider for `value`, which is `si` in SI, with a range around it that respects the schema's limits. */
export function sliderFor(value: Real, si: number, unit: Unit, label: string, limits: Limits): Slider {
  const reach = 2 * si || (unit.symbol === '°' ? 90 : 10) * unit.size;
  const [low, high] = si === 0 ? [-reach, reach] : [Math.min(0, reach), Math.max(0, reach)];
  const inside = (limit: number | undefined) => (limit === undefined ? undefined : limit + (si - limit) / 10);
  const end = (at: number) => realIn(at, unit, 3);
  return {
    value,
    min: end(Math.max(low, limits.minimum ?? inside(limits.exclusiveMinimum) ?? low)),
    max: end(Math.min(high, limits.maximum ?? inside(limits.exclusiveMaximum) ?? high)),
    ...(unit.symbol && { unit: spelt(unit) }),
    label,
  };
}
