import type { Parameter } from 'pliant-wasm';
import { MULTIPLES, SIZES } from './multiples';

/** A unit for display, and its size in SI. */
export interface Unit {
  symbol: string;
  size: number;
}

const USUAL = new Map(Object.entries({ m: 'mm', 'm²': 'mm²', 'm/s': 'mm/s', Pa: 'kPa', rad: '°' }));

/** An SI unit, or one of the page's own choice. That of a parameter may be any, and comes from `unitOf`. */
export function namedUnit(symbol: string): Unit {
  return { symbol, size: Object.hasOwn(SIZES, symbol) ? SIZES[symbol] : 1 };
}

/** The unit that a parameter is shown in. */
export function unitOf({ unit = '', unitSize = 1 }: Partial<Parameter> = {}): Unit {
  return { symbol: unit, size: unitSize };
}

/** Forces are for a metre of depth, unless the scene gives its own. */
export function forceUnit({ depth }: { depth: number }): string {
  return depth > 0 ? 'N' : 'N/m';
}

/** The unit in which an SI value of this magnitude reads best. */
export function bestUnit(si: string, magnitude: number): Unit {
  if (!Object.hasOwn(MULTIPLES, si)) return namedUnit(si);
  const family = MULTIPLES[si].map(namedUnit);
  const fitting = family.filter(({ size }) => size <= magnitude);
  return fitting.at(-1) ?? family[0];
}

/** The unit in which a value is typed. It is the same whatever the value, so that what is typed always means the same. */
export function usualUnit(si: string): Unit {
  return namedUnit(USUAL.get(si) ?? si);
}

/** Without the noise that converting units leaves in the last digits. */
export function tidy(value: number): number {
  return Number(value.toPrecision(10));
}

/** The largest round number that is not above this: a power of ten, or that times one of the factors, which descend. */
export function roundDown(value: number, factors = [5, 2]): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return tidy(decade * (factors.find((factor) => factor * decade <= value) ?? 1));
}

/** Such as "1 design" or "4,096 designs". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function withUnit(text: string, { symbol }: Unit): string {
  return symbol === '' || symbol === '°' ? text + symbol : `${text} ${symbol}`;
}

/** With a true minus sign, and none on a zero. */
export function signed(digits: string): string {
  return digits.replace('-', Number(digits) === 0 ? '' : '−');
}

/** To at most so many significant digits. */
export function toDigits(value: number, digits: number): string {
  return signed(String(Number(value.toPrecision(digits))));
}

/** A number or a vector in SI, in the unit that suits it. */
export function formatQuantity(components: Iterable<number>, si: string): string {
  const values = [...components];
  return formatIn(values, bestUnit(si, Math.max(...values.map(Math.abs))));
}

/** A number or a vector in SI, to four digits of its largest component and at most three decimals. */
export function formatIn(values: readonly number[], unit: Unit): string {
  const largest = Math.max(...values.map(Math.abs));
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(largest / unit.size)), 0), 3);
  const text = values.map((value) => signed((value / unit.size).toFixed(decimals))).join(', ');
  return withUnit(values.length > 1 ? `(${text})` : text, unit);
}

/** The digits of a number in SI: three, or all before the point, and at most three decimals. */
export function inUnit(value: number, { size }: Unit): string {
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(Math.abs(value / size))), 0), 3);
  return signed((value / size).toFixed(decimals));
}

/** A number in SI, to at most three digits. */
export function roundQuantity(value: number, si: string): string {
  const unit = bestUnit(si, Math.abs(value));
  return withUnit(toDigits(value / unit.size, 3), unit);
}

/** In the unit that suits a run of this duration, with the digits that tell its steps apart. */
export function formatTime(time: number, duration: number, dt: number): { digits: string; symbol: string } {
  const { size, symbol } = bestUnit('s', duration);
  const decimals = Math.min(Math.max(0, Math.ceil(-Math.log10(dt / size) - 1e-9)), 12);
  return { digits: (time / size).toFixed(decimals), symbol };
}
