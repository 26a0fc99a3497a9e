// What every plot's axes look like.

import type uPlot from 'uplot';
import { signed, tidy } from '../math/units';
import { blend, cssColour, type Palette } from '../view/palette';

const FONT = "11px system-ui, 'Liberation Sans', sans-serif";

export const tickLabel = (value: number) => signed(String(tidy(value)));

export function axisStyle(palette: Palette): uPlot.Axis {
  const grey = (share: number) => cssColour(blend(palette.background, palette.outline, share));
  return {
    font: FONT,
    labelFont: FONT,
    labelSize: 16,
    stroke: grey(0.7),
    ticks: { show: false },
    grid: { stroke: grey(0.1), width: 1 },
    gap: 4,
    values: (_, values) => values.map(tickLabel),
  };
}

/** The width of an upright axis, which has room for at least so many letters. */
export function widthOfLabels(margin: number, letters: number) {
  return (_: uPlot, labels: string[] | null) =>
    margin + 6.5 * Math.max(letters, ...(labels ?? []).map(({ length }) => length));
}
