// What a chart draws inside its axes, in the canvas's pixels.

import { colourOn, cssColour, type Palette, VIRIDIS } from '../view/palette';

/** With more points than this, a line has no dots. */
const MAX_DOTS = 100;

type Pair = [number, number];
type Context = CanvasRenderingContext2D;

export interface Mark {
  place: Pair;
  /** None for a design that failed. */
  value: number | undefined;
}

function circle(context: Context, place: Pair, radius: number): void {
  context.beginPath();
  context.arc(...place, radius * devicePixelRatio, 0, 2 * Math.PI);
}

export function paintCells(context: Context, marks: Mark[], [width, height]: Pair, [low, high]: Pair): void {
  // Whole pixels, so that no seam shows between cells. Neighbours round their shared edge alike.
  const edges = (middle: number, size: number) => [-0.5, 0.5].map((side) => Math.round(middle + side * size + 1e-3));
  for (const { place, value } of marks) {
    if (value === undefined) continue;
    const [[left, right], [top, bottom]] = [edges(place[0], width), edges(place[1], height)];
    context.fillStyle = cssColour(colourOn(VIRIDIS, high > low ? (value - low) / (high - low) : 0.5));
    context.fillRect(left, top, right - left, bottom - top);
  }
}

/** It has a gap at each design that failed. */
export function paintLine(context: Context, marks: Mark[], joined: boolean, palette: Palette): void {
  context.strokeStyle = context.fillStyle = cssColour(palette.series[0]);
  context.lineWidth = 2 * devicePixelRatio;
  context.lineJoin = 'round';
  if (joined) {
    let previous: number | undefined;
    context.beginPath();
    for (const { place, value } of [...marks].sort((a, b) => a.place[0] - b.place[0])) {
      context[value === undefined || previous === undefined ? 'moveTo' : 'lineTo'](...place);
      previous = value;
    }
    context.stroke();
    if (marks.length > MAX_DOTS) return;
  }
  for (const { place } of marks.filter(({ value }) => value !== undefined)) {
    circle(context, place, 3);
    context.fill();
  }
}

export function paintFailures(context: Context, marks: Mark[], palette: Palette): void {
  context.fillStyle = cssColour(palette.error);
  context.font = `${13 * devicePixelRatio}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const { place } of marks.filter(({ value }) => value === undefined)) context.fillText('×', ...place);
}

/** In two colours, so that it shows on any cell. */
export function paintRing(context: Context, place: Pair, palette: Palette): void {
  circle(context, place, 6);
  [palette.background, palette.outline].forEach((colour, layer) => {
    context.strokeStyle = cssColour(colour);
    context.lineWidth = [5, 2][layer] * devicePixelRatio;
    context.stroke();
  });
}
