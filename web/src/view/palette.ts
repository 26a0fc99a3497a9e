import type { Field, Inks, Look } from 'pliant-wasm';

/** The core's colours, which the build asks it for, since the page needs them before it has the core. */
declare const CORE_LOOK: Look;
const look = CORE_LOOK;

/** 0xRRGGBB */
export type Colour = number;

export interface Palette extends Inks {
  theme: 'light' | 'dark';
  background: Colour;
  accent: Colour;
}

export const light: Palette = { ...look.light, theme: 'light', background: 0xfcfcfd, accent: 0x0b7a75 };
export const dark: Palette = { ...look.dark, theme: 'dark', background: 0x12161d, accent: 0x4fd1c5 };

export const FIELDS = look.fields;
export const VIRIDIS = FIELDS.stress.stops;

export function isField(name: string): name is Field {
  return Object.hasOwn(FIELDS, name);
}

export function materialColour(palette: Palette, material: number): Colour {
  return palette.materials[material % palette.materials.length];
}

export function seriesColour(palette: Palette, index: number): Colour {
  return palette.series[index % palette.series.length];
}

export function blend(from: Colour, to: Colour, share: number): Colour {
  const channel = (bit: number) => Math.round(((from >> bit) & 255) * (1 - share) + ((to >> bit) & 255) * share) << bit;
  return channel(16) | channel(8) | channel(0);
}

/** The colour of a map, from 0 at its first stop to 1 at its last. */
export function colourOn(stops: readonly Colour[], share: number): Colour {
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const stop = Math.min(Math.floor(place), stops.length - 2);
  return blend(stops[stop], stops[stop + 1], place - stop);
}

export function cssColour(colour: Colour): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}
