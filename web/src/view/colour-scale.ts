import type { Field, Layout } from 'pliant-wasm';
import { FIELDS } from '../engine/fields';
import type { Frame } from '../engine/protocol';
import { blend, type Colour } from './palette';

// Viridis (van der Walt and Smith 2015) and cool-to-warm (Moreland 2009). Both suit colour-blind readers.
export const VIRIDIS = [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];
const COOL_TO_WARM = [0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb8d0f9, 0xdddddd, 0xf5c4ad, 0xf49a7b, 0xde604d, 0xb40426];

/** Stress is singular at re-entrant corners, so the scale leaves out this share of the values. */
const OUTLIERS = 0.01;
/** The outliers are found among about this many values. */
const SAMPLE = 3000;

const SHADES = 257;

export function shadesOf(stops: readonly Colour[]): Colour[] {
  return Array.from({ length: SHADES }, (_, shade) => {
    const place = (shade / (SHADES - 1)) * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    return blend(stops[stop], stops[stop + 1], place - stop);
  });
}

export function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8].find((step) => step * decade >= value) ?? 10);
}

/** One scale for all bodies. It only ever widens, so that colours can be compared along a run. */
export class ColourScale {
  readonly stops: readonly Colour[];
  max: number;
  private readonly signed: boolean;
  private readonly shades: Colour[];

  constructor(readonly field: Field) {
    this.signed = FIELDS[field].signed;
    this.stops = this.signed ? COOL_TO_WARM : VIRIDIS;
    this.shades = shadesOf(this.stops);
    this.max = FIELDS[field].floor;
  }

  get min(): number {
    return this.signed ? -this.max : 0;
  }

  /** Rigid pieces are not coloured, and do not count. */
  cover(layout: Layout, frame: Frame): void {
    layout.bodies.forEach((body, index) => {
      if (body.kind !== 'soft') return;
      const stride = 6 * Math.floor(body.pieces.length / SAMPLE / 2) + 1; // It meets each corner of a pixel in turn.
      const soft = frame.bodies[index].fields[this.field].filter(
        (_, corner) => corner % stride === 0 && body.pieces[Math.floor(corner / 3)] < 0,
      );
      const sizes = soft.map(Math.abs).sort();
      const peak = sizes.at(-1 - Math.floor(sizes.length * OUTLIERS)) ?? 0;
      if (peak > this.max) this.max = roundUp(peak);
    });
  }

  /** Where a value is on the scale, from 0 at its first stop to the number of its last. */
  placeOf(value: number): number {
    return (this.signed ? (value / this.max + 1) / 2 : value / this.max) * (this.stops.length - 1);
  }

  colour(value: number): Colour {
    return this.colourAt(this.placeOf(value));
  }

  colourAt(place: number): Colour {
    const share = place / (this.stops.length - 1);
    return this.shades[Math.round(Math.min(Math.max(share, 0), 1) * (SHADES - 1))];
  }
}
