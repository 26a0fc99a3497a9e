import type { Layout } from 'pliant-wasm';
import { FIELDS } from '../engine/fields';
import { bestUnit, forceUnit, roundDown, roundQuantity, signed, tidy, withUnit } from '../math/units';
import { type Colour, materialColour, type Palette } from './palette';
import type { Picture } from './picture';

export interface Legend {
  ramp: { label: string; low: string; high: string; stops: readonly Colour[] } | undefined;
  keys: { colour: Colour; text: string }[];
  /** What the longest arrow stands for. */
  force: string | undefined;
}

/** What the bodies of a scene are drawn as. Looking through every element is too slow for every frame. */
const contents = new WeakMap<Layout, { materials: number[]; rigid: boolean; kinematic: boolean }>();

function contentsOf(layout: Layout) {
  const moving = layout.bodies.filter(({ kind }) => kind !== 'kinematic');
  const soft = () => moving.flatMap(({ materials, pieces }) => [...new Set(materials.filter((_, i) => pieces[i] < 0))]);
  const found = contents.get(layout) ?? {
    materials: [...new Set(soft())],
    rigid: moving.some(({ pieceCount }) => pieceCount > 0),
    kinematic: moving.length < layout.bodies.length,
  };
  contents.set(layout, found);
  return found;
}

export function legendOf({ runs, scale, largestForce }: Picture, palette: Palette): Legend {
  const legend: Legend = { ramp: undefined, keys: [], force: undefined };
  if (runs.length === 0) return legend;
  const [{ layout }] = runs;
  const { materials, rigid, kinematic } = contentsOf(layout);
  if (scale && materials.length > 0) {
    const { field, stops, min, max } = scale;
    const unit = bestUnit(FIELDS[field].unit, max);
    const show = (value: number) => signed(String(tidy(value / unit.size)));
    const low = min < 0 ? `≤ ${show(min)}` : '0';
    legend.ramp = { label: FIELDS[field].label, low, high: `≥ ${withUnit(show(max), unit)}`, stops };
  } else {
    legend.keys = materials.map((i) => ({
      colour: materialColour(palette, i),
      text: layout.materials[i] || 'default',
    }));
  }
  if (rigid) legend.keys.push({ colour: palette.rigid, text: 'rigid' });
  if (kinematic) legend.keys.push({ colour: palette.kinematic, text: 'kinematic' });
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
