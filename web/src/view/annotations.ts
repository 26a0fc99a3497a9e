// A picture's legend, scale bar and captions. They are drawn on a canvas so that exports have them too.

import { type Legend, legendOf, scaleBar } from './legend';
import { FORCE_ARROW } from './paint';
import { blend, type Colour, cssColour, type Palette, seriesColour } from './palette';
import { LEGEND_HEIGHT, type Picture } from './picture';

const EDGE = 14;
const ROW = 22;
const GAP = 6;
const RAMP = 130;
const MAX_KEYS = 6;
const FONT = "12px system-ui, 'Liberation Sans', sans-serif";

class LabelPainter {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
  ) {
    context.font = FONT;
    context.textBaseline = 'middle';
    context.lineJoin = context.lineCap = 'round';
  }

  width(text: string): number {
    return this.context.measureText(text).width;
  }

  /** Fades what is behind a line of text, so that it can be read over a body. */
  backing(x: number, y: number, width: number): void {
    const { context } = this;
    context.fillStyle = `${cssColour(this.palette.background)}d9`;
    context.beginPath();
    context.roundRect(x - GAP, y - ROW / 2 + 1, width + 2 * GAP, ROW - 2, GAP);
    context.fill();
  }

  text(text: string, x: number, y: number, colour = this.palette.outline): void {
    this.context.fillStyle = cssColour(colour);
    this.context.fillText(text, x, y);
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

/** A piece of the legend, which draws itself from its left end. */
interface Item {
  width: number;
  draw(x: number, y: number): void;
}

function legendItems(pen: LabelPainter, { ramp, keys, force }: Legend, room: number): Item[] {
  const labelled = (width: number, mark: Item['draw'], text: string): Item => ({
    width: width + GAP + pen.width(text),
    draw(x, y) {
      mark(x, y);
      pen.text(text, x + width + GAP, y);
    },
  });
  const items = keys
    .slice(0, MAX_KEYS)
    .map(({ colour, text }) => labelled(10, (x, y) => pen.bar(x, y, 10, [colour]), shorten(text, 24)));
  if (force) {
    const arrow = (x: number, y: number) =>
      pen.path(`M${x} ${y}h${FORCE_ARROW}m-6 -3.5l6 3.5l-6 3.5`, pen.palette.contact);
    items.push(labelled(FORCE_ARROW, arrow, force));
  }
  if (!ramp) return items;
  // A narrow stage has room only for "stress" or "strain".
  const lead = `${room > 3 * RAMP ? ramp.label : ramp.label.replace(/.* /, '')}  ${ramp.low}`;
  const [start, length] = [pen.width(lead) + GAP, Math.min(RAMP, room / 3.2)];
  const bar = (x: number, y: number) => {
    pen.text(lead, x, y);
    pen.bar(x + start, y, length, ramp.stops);
  };
  return [labelled(start + length, bar, ramp.high), ...items];
}

/** In rows, from the bottom left corner up. What does not fit in so many is left out. */
function drawLegend(pen: LabelPainter, legend: Legend, bottom: number, room: number, rows: number): void {
  let [x, y] = [0, bottom];
  for (const item of legendItems(pen, legend, room)) {
    if (x > 0 && x + item.width > room) [x, y] = [0, y - ROW];
    if (y <= bottom - rows * ROW) return;
    pen.backing(EDGE + x, y, item.width);
    item.draw(EDGE + x, y);
    x += item.width + 3 * GAP;
  }
}

function drawPanes(pen: LabelPainter, { panes, runs, camera }: Picture, captions: readonly string[]): void {
  const { palette } = pen;
  const [width, height] = camera.size;
  panes.forEach(({ origin: [x, y] }, index) => {
    pen.path(`M${x + width} ${y}v${height}h${-width}`, blend(palette.background, palette.outline, 0.15), 1);
    const stopped = runs[index].frame.problem !== undefined;
    const caption = shorten(`${captions[index] ?? ''}${stopped ? ', stopped' : ''}`, Math.floor(width / 7));
    const length = 10 + GAP + pen.width(caption);
    const [left, middle] = [x + (width - length) / 2, y + height - ROW / 2 - 3];
    pen.backing(left, middle, length);
    pen.bar(left, middle, 10, [seriesColour(palette, index)]);
    pen.text(caption, left + 10 + GAP, middle, stopped ? palette.error : palette.outline);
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
  const pen = new LabelPainter(context, palette);
  const [width, height] = picture.size;
  const bottom = height - LEGEND_HEIGHT / 2;
  if (picture.panes.length > 1) drawPanes(pen, picture, notes.captions ?? []);
  if (notes.title) {
    pen.backing(EDGE, LEGEND_HEIGHT / 2, pen.width(notes.title));
    pen.text(notes.title, EDGE, LEGEND_HEIGHT / 2);
  }

  const longest = Math.min(100, width / 6);
  const { text, pixels } = scaleBar(picture.camera.zoom, longest);
  const length = pen.width(text) + GAP + pixels;
  pen.backing(width - EDGE - length, bottom, length);
  pen.text(text, width - EDGE - length, bottom);
  pen.path(`M${width - EDGE} ${bottom - 3}v6h${-pixels}v-6`, palette.outline);
  drawLegend(
    pen,
    legendOf(picture, palette),
    bottom,
    width - 2 * EDGE - longest - 60,
    picture.panes.length > 1 ? 1 : 3,
  );
}
