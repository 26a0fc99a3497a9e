import { bestUnit, forceUnit, roundDown, roundQuantity, signed, tidy, withUnit } from '../math/units';
import { type Colour, FIELDS, type Palette } from './palette';
import type { Picture } from './picture';

export interface Legend {
  ramp: { label: string; low: string; high: string; stops: readonly Colour[] } | undefined;
  keys: { colour: Colour; text: string }[];
  /** What the longest arrow stands for. */
  force: string | undefined;
}

export function legendOf({ runs, options: { field }, reach, largestForce }: Picture, palette: Palette): Legend {
  const legend: Legend = { ramp: undefined, keys: [], force: undefined };
  if (runs.length === 0) return legend;
  const [{ layout }] = runs;
  if (field && reach > 0) {
    const { label, stops } = FIELDS[field];
    const unit = bestUnit(FIELDS[field].unit, reach);
    const show = (value: number) => signed(String(tidy(value / unit.size)));
    const low = FIELDS[field].signed ? `≤ ${show(-reach)}` : '0';
    legend.ramp = { label, low, high: `≥ ${withUnit(show(reach), unit)}`, stops };
  }
  const keys = new Map(layout.skins.flatMap((skin) => skin.keys.map((key) => [`${key.light} ${key.name}`, key])));
  legend.keys = [...keys.values()]
    .filter(({ isSoft }) => !isSoft || !legend.ramp)
    .sort((a, b) => Number(b.isSoft) - Number(a.isSoft))
    .map((key) => ({ colour: key[palette.theme], text: key.name }));
  if (largestForce > 0) legend.force = `${roundQuantity(largestForce, forceUnit(layout))} a node`;
  return legend;
}

/** For those who cannot see it. */
export function legendText({ ramp, keys, force }: Legend): string {
  const parts = [ramp && `${ramp.label} from ${ramp.low} to ${ramp.high}`, ...keys.map(({ text }) => text)];
  return [...parts, force && `contact forces up to ${force}`].filter(Boolean).join('; ');
}

/** The longest round length that takes no more than `pixels`. */
export function scaleBar(zoom: number, pixels: number): { text: string; pixels: number } {
  const length = roundDown(pixels / zoom);
  return { text: roundQuantity(length, 'm'), pixels: length * zoom };
}
