import uPlot from 'uplot';
import { axisStyle, Graph, type Span, widthOfLabels } from '../plots/graph';
import type { Palette } from '../view/palette';
import { type Column, extentOf, formatValues, headingOf } from './columns';
import type { Range, Result } from './job';
import { paintCells, paintFailures, paintLine, paintRing } from './marks';

export interface Axis extends Column {
  /** The sweep range, if the column is swept. */
  range?: Range<number | string>;
}

/** A line plot of `value` along `x`, or a heat map of it over `x` and `y`. */
export interface ChartData {
  results: readonly Result[];
  value: Column;
  x: Axis;
  y?: Axis;
  /** Whether neighbours are joined by a line. */
  joined: boolean;
  selected?: Result;
}

/** A failed design's probes are from the step where it stopped, so they are not plotted. */
const validValue =
  ({ value }: ChartData) =>
  (result: Result) =>
    result.status === 'ok' ? value.read(result) : undefined;

export function valueSpan(figure: ChartData): Span {
  const [low, high] = extentOf(figure.results, validValue(figure));
  return low <= high ? [low, high] : [0, 1];
}

/** The extent of the sweep, and the spacing of its values. */
function scaleOf({ range, read }: Axis, results: readonly Result[]): { span: Span; step: number } {
  if (typeof range?.from === 'number' && typeof range.to === 'number' && range.count > 1) {
    const { from, to, count } = range;
    return { span: [Math.min(from, to), Math.max(from, to)], step: Math.abs(to - from) / (count - 1) };
  }
  const values = [...new Set(results.flatMap((result) => read(result) ?? []))].sort((a, b) => a - b);
  const span: Span = [values.at(0) ?? 0, values.at(-1) ?? 0];
  return { span, step: (span[1] - span[0]) / Math.max(values.length - 1, 1) };
}

/** Pads a span and converts it to the column's unit. A near-empty span is padded so that noise looks flat. */
function widened([low, high]: Span, margin: number, { unit }: Column): Span {
  const room = Math.max(margin, 1e-6 * Math.abs(high)) || unit.size;
  return [(low - room) / unit.size, (high + room) / unit.size];
}

/** uPlot draws the axes. A click picks the nearest design. */
export class Chart extends Graph {
  private content = '';
  private shown: { figure: ChartData; palette: Palette; x: Span; y: Span; cell: Span } | undefined;

  constructor(private readonly pick: (result: Result) => void) {
    super(Object.assign(document.createElement('div'), { className: 'chart', role: 'img' }));
  }

  draw(figure: ChartData, palette: Palette): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { results, value, x, y, selected } = figure;
    const headings = [x, y ?? value].map(headingOf);
    const style = [palette.background, headings, width, height];
    // Results are append-only, so their count is enough to skip redrawing up to 100,000 marks.
    const content = JSON.stringify([style, value.key, x.key, y?.key, results.length, selected?.index]);
    if (width === 0 || content === this.content) return;
    this.content = content;

    const across = scaleOf(x, results);
    const up = y ? scaleOf(y, results) : { span: valueSpan(figure), step: 0 };
    const margin = ({ span, step }: typeof up) => (y ? step / 2 : 0.05 * (span[1] - span[0]));
    const spans = { x: widened(across.span, margin(across), x), y: widened(up.span, margin(up), y ?? value) };
    this.shown = { figure, palette, ...spans, cell: [across.step, up.step] };

    const kind = y ? `Heat map of ${value.name} over ${x.name} and ${y.name}` : `Plot of ${value.name} along ${x.name}`;
    this.element.setAttribute('aria-label', kind);
    const axis = axisStyle(palette);
    this.show([spans.x, spans.y], spans, style, () => ({
      padding: [8, 12, 0, 0],
      axes: [
        { ...axis, label: headings[0], size: 20, space: 48 },
        { ...axis, label: headings[1], size: widthOfLabels(10, 3), space: 24 },
      ],
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: { init: [(graph) => this.listen(graph)], draw: [(graph) => this.paint(graph)] },
    }));
  }

  private listen(graph: uPlot): void {
    graph.over.addEventListener('click', (event) => {
      const result = this.nearest(graph, event);
      if (result) this.pick(result);
    });
    graph.over.addEventListener('pointermove', (event) => {
      const result = this.nearest(graph, event);
      const { x, y, value } = this.shown?.figure ?? {};
      const columns = [x, y, value].flatMap((column) => column ?? []);
      graph.over.title = result ? formatValues(columns, result) : '';
    });
  }

  /** In the canvas's pixels. On a line plot, a design without a value lies on the lower edge. */
  private placeOf(graph: uPlot, figure: ChartData, result: Result): Span {
    const { x, y, value } = figure;
    const height = y ? y.read(result) : validValue(figure)(result);
    const { top, height: depth } = graph.bbox;
    return [
      graph.valToPos((x.read(result) ?? NaN) / x.unit.size, 'x', true),
      height === undefined ? top + depth : graph.valToPos(height / (y ?? value).unit.size, 'y', true),
    ];
  }

  private nearest(graph: uPlot, { offsetX, offsetY }: MouseEvent): Result | undefined {
    const figure = this.shown?.figure;
    const [x, y] = [graph.bbox.left + offsetX * uPlot.pxRatio, graph.bbox.top + offsetY * uPlot.pxRatio];
    let best: { result?: Result; distance: number } = { distance: Infinity };
    figure?.results.forEach((result) => {
      const place = this.placeOf(graph, figure, result);
      const distance = Math.hypot(place[0] - x, place[1] - y);
      if (distance < best.distance) best = { result, distance };
    });
    return best.result;
  }

  private paint(graph: uPlot): void {
    if (!this.shown) return;
    const { figure, palette, x, y, cell } = this.shown;
    const { ctx, bbox } = graph;
    const read = validValue(figure);
    const marks = figure.results.map((result) => ({ place: this.placeOf(graph, figure, result), value: read(result) }));
    ctx.save();
    if (figure.y) {
      const width = (bbox.width * cell[0]) / figure.x.unit.size / (x[1] - x[0]) || bbox.width;
      const height = (bbox.height * cell[1]) / figure.y.unit.size / (y[1] - y[0]) || bbox.height;
      paintCells(ctx, marks, [width, height], valueSpan(figure));
    } else {
      paintLine(ctx, marks, figure.joined, palette);
    }
    paintFailures(ctx, marks, palette);
    if (figure.selected) paintRing(ctx, this.placeOf(graph, figure, figure.selected), palette);
    ctx.restore();
  }
}
