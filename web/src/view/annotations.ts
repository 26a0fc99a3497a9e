// The lettering of a picture. It is drawn on a canvas so that exports have it too.

import { FORCE_ARROW } from './body';
import { type Legend, legendOf, scaleBar } from './legend';
import { blend, type Colour, cssColour, type Palette, seriesColour } from './palette';
import type { Picture } from './picture';

const EDGE = 14;
const ROW = 20;
const RAMP = 150;
const MOST_KEYS = 6;
const FONT = "12px system-ui, 'Liberation Sans', sans-serif";

class Lettering {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
  ) {
    context.font = FONT;
    context.textBaseline = 'middle';
    context.lineJoin = context.lineCap = 'round';
  }

  /** With a rim, so that it can be read over a body. */
  text(text: string, x: number, y: number, align: CanvasTextAlign = 'left', colour = this.palette.outline): void {
    const { context } = this;
    context.textAlign = align;
    context.lineWidth = 3;
    context.strokeStyle = cssColour(this.palette.background);
    context.strokeText(text, x, y);
    context.fillStyle = cssColour(colour);
    context.fillText(text, x, y);
  }

  path(data: string, colour: Colour, width = 1.5): void {
    this.context.lineWidth = width;
    this.context.strokeStyle = cssColour(colour);
    this.context.stroke(new Path2D(data));
  }

  bar(x: number, y: number, width: number, stops: readonly Colour[]): void {
    const { context } = this;
    const gradient = context.createLinearGradient(x, 0, x + width, 0);
    stops.forEach((colour, index) => gradient.addColorStop(index / Math.max(stops.length - 1, 1), cssColour(colour)));
    context.fillStyle = gradient;
    context.beginPath();
    context.roundRect(x, y - 5, width, 10, 3);
    context.fill();
  }
}

function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** From the bottom up, in the bottom left corner. */
function drawLegend(pen: Lettering, { ramp, keys, force }: Legend, bottom: number): void {
  let y = bottom;
  if (ramp) {
    pen.text(ramp.low, EDGE, y);
    pen.text(ramp.high, EDGE + RAMP, y, 'right');
    pen.bar(EDGE, y - 15, RAMP, ramp.stops);
    pen.text(ramp.label, EDGE, y - 31);
    y -= 34 + ROW;
  }
  for (const { colour, text } of keys.slice(0, MOST_KEYS).reverse()) {
    pen.bar(EDGE, y, 10, [colour]);
    pen.text(shorten(text, 24), EDGE + 16, y);
    y -= ROW;
  }
  if (force) {
    pen.path(`M${EDGE} ${y}h${FORCE_ARROW}m-6 -3.5l6 3.5l-6 3.5`, pen.palette.contact);
    pen.text(force, EDGE + FORCE_ARROW + 6, y);
  }
}

function drawPanes(pen: Lettering, { panes, runs, camera }: Picture, captions: readonly string[]): void {
  const { palette } = pen;
  const [width, height] = camera.size;
  panes.forEach(({ origin: [x, y] }, index) => {
    pen.path(`M${x + width} ${y}v${height}h${-width}`, blend(palette.background, palette.outline, 0.15), 1);
    const caption = shorten(captions[index] ?? '', Math.floor(width / 8));
    const left = x + (width - pen.context.measureText(caption).width) / 2 + 8;
    pen.bar(left - 16, y + height - 16, 10, [seriesColour(palette, index)]);
    pen.text(caption, left, y + height - 16);
    if (runs[index].frame.problem) pen.text('stopped', x + width / 2, y + height - 16 - ROW, 'center', palette.error);
  });
}

export interface Notes {
  /** One for each run of a sweep. */
  captions?: readonly string[];
  /** In the top left corner. */
  title?: string;
}

/** The legend, the scale bar and the notes. */
export function annotate(context: CanvasRenderingContext2D, picture: Picture, palette: Palette, notes: Notes): void {
  const pen = new Lettering(context, palette);
  const [width, height] = picture.size;
  const bottom = height - EDGE - 4;
  const legend = legendOf(picture, palette);
  if (picture.panes.length > 1) drawPanes(pen, picture, notes.captions ?? []);
  if (notes.title) pen.text(notes.title, EDGE, EDGE + 4);
  drawLegend(pen, legend, bottom);

  const { text, pixels } = scaleBar(picture.camera.zoom, Math.min(110, width / 4));
  const right = width - EDGE;
  pen.path(`M${right} ${bottom - 2}v5h${-pixels}v-5`, palette.outline);
  pen.text(text, right - pixels / 2, bottom - 9, 'center');
}
