// Writing numbers into a scene, and changing those that are there without losing their units or expressions.

import { literalOf, NUMBER } from '../design/entry';
import type { Real, Signal, Vector, VectorSignal } from '../design/scene';
import type { Box, Point } from '../math/geometry';
import { SIZES } from '../math/multiples';
import { namedUnit } from '../math/units';

const LAST_TERM = new RegExp(String.raw`^(.*[\w)°]) ([-+]) (${NUMBER}) ?(${Object.keys(SIZES).join('|')})$`);
const LAST_NUMBER = new RegExp(String.raw`^(.*[\w)°]) ([-+]) (${NUMBER})$`);
const LAST_FACTOR = new RegExp(String.raw`^(.*) \* (-?${NUMBER})$`);

/** Without the noise that sums leave in the last digits. */
function tidy(value: number, decimals = 9): number {
  return Number(value.toFixed(decimals)) || 0;
}

/** To two digits, as a person would choose it. */
export function rounded(value: number): number {
  return Number(value.toPrecision(2));
}

export function quantity(si: number, unit: string): Real {
  const count = tidy(si / namedUnit(unit).size);
  return count && `${count} ${unit}`;
}

export function pointInMm([x, y]: Point): Vector {
  return [quantity(x, 'mm'), quantity(y, 'mm')];
}

export const boxInMm = ([low, high]: Box) => [pointInMm(low), pointInMm(high)] as const;

function eachValue<Value extends Signal>(signal: Value, change: (value: Real) => Real): Value | Real {
  if (typeof signal !== 'object') return change(signal);
  return { ...signal, keyframes: signal.keyframes.map(([time, value]) => [time, change(value)]) };
}

/** The value plus `delta`. An expression gets one last term, which later offsets change. */
export function offset<Value extends Signal>(signal: Value | undefined, delta: number, unit: string): Value | Real {
  if (quantity(delta, unit) === 0) return signal ?? 0;
  return eachValue<Value | 0>(signal ?? 0, (value) => {
    if (typeof value === 'number') return value === 0 ? quantity(delta, unit) : tidy(value + delta, 12);
    const { amount = 0, symbol = '' } = literalOf(value) ?? {};
    if (Object.hasOwn(SIZES, symbol)) return quantity(amount * SIZES[symbol] + delta, symbol);
    const [, head, sign, count, last] = LAST_TERM.exec(value) ?? ['', value, '+', '0', unit];
    const term = Number(sign + count) * SIZES[last] + delta;
    const size = quantity(Math.abs(term), last);
    return size === 0 ? head : `${head} ${term < 0 ? '-' : '+'} ${size}`;
  });
}

export function shifted(vector: Vector | undefined, delta: Point): Vector;
export function shifted(vector: VectorSignal | undefined, delta: Point): VectorSignal;
export function shifted(vector: VectorSignal | undefined, [dx, dy]: Point): VectorSignal {
  return [offset(vector?.[0], dx, 'mm'), offset(vector?.[1], dy, 'mm')];
}

/** The value plus `factor` times `term`, an expression that needs no brackets. */
export function plus(value: Real, factor: number, term: string): Real {
  const size = tidy(Math.abs(factor));
  if (size === 0) return value;
  const product = size === 1 ? term : `${size} * ${term}`;
  if (value === 0) return factor < 0 ? `-${product}` : product;
  return `${value} ${factor < 0 ? '-' : '+'} ${product}`;
}

function isSum(expression: string): boolean {
  const outer = expression.replace(/\([^()]*\)/g, 'x');
  return outer === expression ? /[\w.°]\s*[-+]/.test(outer) : isSum(outer);
}

/** The value times `factor`. An expression gets one last factor, which later scalings change. */
export function scaled<Value extends Signal>(signal: Value, factor: number): Value | Real {
  if (factor === 1) return signal;
  return eachValue(signal, (value) => {
    if (typeof value === 'number') return Number((value * factor).toPrecision(12)) || 0;
    const literal = literalOf(value);
    if (literal?.symbol) {
      const amount = literal.amount * factor;
      return amount === 0
        ? 0
        : `${Math.abs(amount) < 0.1 ? Number(amount.toPrecision(9)) : tidy(amount)} ${literal.symbol}`;
    }
    const product = isSum(value) ? `(${value})` : value;
    const [, head, count] = LAST_FACTOR.exec(product) ?? ['', product, '1'];
    const total = Number((Number(count) * factor).toPrecision(12));
    if (total === 0) return 0;
    if (total === -1) return `-${head.trim()}`.replace(/^--/, '');
    return tidy(total) === 1 ? head : `${head} * ${total}`;
  });
}

/** Sets a vector that has no length unit to `to`. An expression is kept, with the difference added as a term. */
export function redirected(vector: Vector, from: Point, to: Point): Vector {
  const unit = vector.map((value) => literalOf(value)?.symbol ?? '').find((symbol) => Object.hasOwn(SIZES, symbol));
  const component = (axis: number) => {
    const [value, digits] = [vector[axis], 6 - Math.round(Math.log10(Math.hypot(...to) || 1))];
    const tidied = (number: number) => tidy(number, Math.min(Math.max(digits, 0), 20));
    if (unit && literalOf(value)) return quantity(tidied(to[axis]), unit);
    if (typeof value === 'number') return tidied(to[axis]);
    const [, head, sign, count] = LAST_NUMBER.exec(value) ?? ['', value, '+', '0'];
    const term = tidied(Number(sign + count) + to[axis] - from[axis]);
    return term === 0 ? head : `${head} ${term < 0 ? '-' : '+'} ${Math.abs(term)}`;
  };
  return [component(0), component(1)];
}
