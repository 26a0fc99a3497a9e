import type { Layout } from 'pliant-wasm';
import { bestUnit, signed, type Unit, unitOf, withUnit } from '../math/units';
import type { Result } from './job';

/** A number that each result may have: a parameter, or a component of a probe. */
export interface Column {
  /** "T", "curl" or "tip.x". */
  name: string;
  /** Differs between a probe and a parameter of one name. */
  key: string;
  isProbe: boolean;
  unit: Unit;
  /** For a probe, the decimals that give its largest value five digits, so that round-off shows as zero. */
  decimals?: number;
  /** In SI. */
  read: (result: Result) => number | undefined;
}

const numberIn = (value: unknown) => (typeof value === 'number' ? value : undefined);

/** The least and the greatest; Infinity and −Infinity for none. */
export function extentOf(results: readonly Result[], read: Column['read']): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const result of results) {
    const value = read(result);
    if (value !== undefined) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return [low, high];
}

/** Columns for these parameters, then for the results' probes. The units come from the layout. */
export function numberColumns(parameters: string[], results: readonly Result[], layout?: Layout): Column[] {
  const given = parameters.map((name) => ({
    name,
    key: `parameter ${name}`,
    isProbe: false,
    unit: unitOf(layout?.parameters.find((parameter) => parameter.name === name)),
    read: (result: Result) => numberIn(result.parameters[name]),
  }));

  // All designs of a scene that could be built have the same probes.
  const samples = new Map(results.filter(({ state_hash }) => state_hash).map(({ scene, probes }) => [scene, probes]));
  const measured = new Map<string, Column>();
  for (const [probe, sample] of [...samples.values()].flatMap((probes) => Object.entries(probes))) {
    (Array.isArray(sample) ? ['.x', '.y'] : ['']).forEach((suffix, axis) => {
      const name = probe + suffix;
      if (measured.has(name)) return;
      const read = ({ probes: { [probe]: value } }: Result) =>
        numberIn(suffix ? Array.isArray(value) && value[axis] : value);
      const valid = (result: Result) => (result.status === 'ok' ? read(result) : undefined);
      const [low, high] = extentOf(results, valid);
      const unit = bestUnit(layout?.probes.find((each) => each.name === probe)?.unit ?? '', Math.max(-low, high));
      const digits = Math.floor(Math.log10(Math.max(-low, high, 0) / unit.size));
      const decimals = Math.min(Math.max(4 - digits, 0), 8);
      measured.set(name, { name, key: `probe ${name}`, isProbe: true, unit, decimals, read });
    });
  }
  return [...given, ...measured.values()];
}

/** Such as "tip.x (mm)". */
export function headingOf({ name, unit }: Column): string {
  return unit.symbol ? `${name} (${unit.symbol})` : name;
}

/** In the column's unit. */
export function digitsOf({ unit, decimals }: Column, value: number | undefined): string {
  if (value === undefined) return '';
  const shown = value / unit.size;
  const digits = decimals === undefined ? String(Number(shown.toPrecision(6))) : shown.toFixed(decimals);
  return digits.startsWith('-') ? signed(digits) : digits;
}

/** Such as "T = 20 N/m, E = 1 MPa". */
export function formatValues(columns: Column[], result: Result): string {
  return columns
    .filter(({ read }) => read(result) !== undefined)
    .map((column) => `${column.name} = ${withUnit(digitsOf(column, column.read(result)), column.unit)}`)
    .join(', ');
}
