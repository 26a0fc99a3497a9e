/** A unit for display, and its size in SI. */
export interface Unit {
  symbol: string;
  size: number;
}

/** For each SI unit, those that it is shown in, from the smallest up. */
const FAMILIES: Record<string, Record<string, number>> = {
  m: { µm: 1e-6, mm: 1e-3, m: 1 },
  'm²': { 'mm²': 1e-6, 'm²': 1 },
  'm/s': { 'mm/s': 1e-3, 'm/s': 1 },
  s: { ms: 1e-3, s: 1 },
  Pa: { Pa: 1, kPa: 1e3, MPa: 1e6, GPa: 1e9 },
  T: { mT: 1e-3, T: 1 },
  'N/m': { 'N/m': 1, 'kN/m': 1e3 },
  N: { µN: 1e-6, mN: 1e-3, N: 1, kN: 1e3 },
  'N m': { 'N mm': 1e-3, 'N m': 1 },
  'A/m': { 'A/m': 1, 'kA/m': 1e3 },
  rad: { '°': Math.PI / 180 },
  '%': { '%': 0.01 },
};

const SIZES = new Map([
  ...Object.values(FAMILIES).flatMap((family) => Object.entries(family)),
  ...Object.entries({ um: 1e-6, cm: 1e-2, deg: Math.PI / 180 }),
]);

const USUAL = new Map(Object.entries({ m: 'mm', 'm²': 'mm²', 'm/s': 'mm/s', Pa: 'kPa', rad: '°' }));

/** The unit that a scene asks for. One that is not known is taken to be SI. */
export function namedUnit(symbol: string): Unit {
  return { symbol, size: SIZES.get(symbol) ?? 1 };
}

/** Forces are for a metre of depth, unless the scene gives its own. */
export function forceUnit({ depth }: { depth: number }): string {
  return depth > 0 ? 'N' : 'N/m';
}

/** The unit in which an SI value of this magnitude reads best. */
export function bestUnit(si: string, magnitude: number): Unit {
  if (!Object.hasOwn(FAMILIES, si)) return namedUnit(si);
  const family = Object.keys(FAMILIES[si]).map(namedUnit);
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
