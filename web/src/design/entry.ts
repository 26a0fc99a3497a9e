// Converts between a scene's values and the text of an input field.

import { namedUnit, tidy, type Unit } from '../math/units';
import type { Real, Slider } from './scene';
import type { Limits } from './schema';

export const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;

/** The units that an expression may name. Values in any other are written in SI. */
const EXPRESSION_UNITS = 'um µm mm cm m ms s Pa kPa MPa GPa deg ° rad mT'.split(' ');
const LITERAL = new RegExp(String.raw`^\s*([+-]?${NUMBER})\s*(\S*)\s*$`);

export interface FieldEntry {
  text: string;
  /** The unit of a bare number in this field. */
  unit: Unit;
  /** The number in that unit, unless the value is an expression. */
  amount?: number;
}

export function toEntry(value: Real | undefined, symbol = ''): FieldEntry {
  const usual = namedUnit(symbol);
  if (value === undefined) return { text: '', unit: usual };
  const [, digits = '', own = ''] = LITERAL.exec(String(value)) ?? [];
  if (digits === '' || (own !== '' && !EXPRESSION_UNITS.includes(own))) return { text: String(value), unit: usual };
  const unit = own === '' ? usual : namedUnit(own === 'deg' ? '°' : own);
  const amount = own === '' ? tidy(Number(digits) / unit.size) : Number(digits);
  return { text: String(amount), unit, amount };
}

export function realOf(amount: number, { symbol, size }: Unit): Real {
  if (!EXPRESSION_UNITS.includes(symbol)) return size === 1 ? amount : tidy(amount * size);
  return `${amount} ${symbol === '°' ? 'deg' : symbol}`;
}

/** A bare number is in the field's unit, and anything else is an expression for the core to judge. */
export function readEntry(typed: string, unit: Unit): Real | undefined {
  // Accepts a decimal comma, unless it could be a thousands separator.
  const text = typed
    .trim()
    .replaceAll('−', '-')
    .replace(/^([+-]?(?:0(?=,)|\d+(?!,\d{3}\b))),(?=\d+\s*\S*$)/, '$1.');
  if (text === '') return undefined;
  const [, digits = '', own = ''] = LITERAL.exec(text) ?? [];
  const bare = digits !== '' && (own === '' || own === unit.symbol) && Number.isFinite(Number(digits));
  return bare ? realOf(Number(digits), unit) : text;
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
  const end = (at: number) => realOf(Number((at / unit.size).toPrecision(3)), unit);
  return {
    value,
    min: end(Math.max(low, limits.minimum ?? inside(limits.exclusiveMinimum) ?? low)),
    max: end(Math.min(high, limits.maximum ?? inside(limits.exclusiveMaximum) ?? high)),
    ...(unit.symbol && { unit: unit.symbol === '°' ? 'deg' : unit.symbol }),
    label,
  };
}
