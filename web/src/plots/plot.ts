import { html, nothing, render } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import uPlot from 'uplot';
import { bestUnit, type Unit, withUnit } from '../math/units';
import { cssColour, type Palette, seriesColour } from '../view/palette';
import { type Axes, type Chart, type Curve, extentOf, isOfAnySize, TIME } from './curves';
import { axisStyle, Graph, type Span, tickLabel, widthOfLabels } from './graph';

/** A plot spans at least this much of its unit, so that rounding errors in a body at rest look flat. */
const MIN_SPAN = 1e-3;
/** In CSS pixels. */
const DOT_RADIUS = 2;

export type Units = Record<keyof Axes, Unit>;

export function unitsOf(chart: Chart, duration: number): Units {
  const fitting = (axis: keyof Axes) =>
    bestUnit(chart[axis].unit, Math.max(...extentOf(chart.curves, axis).map(Math.abs)));
  return { x: chart.x.name === TIME ? bestUnit('s', duration) : fitting('x'), y: fitting('y') };
}

/** In the unit, with a margin. */
function spanOf(chart: Chart, axis: keyof Axes, { size }: Unit): Span {
  const [low, high] = extentOf(chart.curves, axis).map((value) => value / size);
  const least = isOfAnySize(chart[axis]) ? 0 : MIN_SPAN;
  const margin = high === low ? 1 : Math.max(0.08 * (high - low), (least - high + low) / 2);
  return [low - margin, high + margin];
}

/** uPlot's own lines cannot turn back along x. This leaves out a point that is within a pixel of the last. */
function pathThrough(style: Curve['style']): uPlot.Series.PathBuilder {
  return (graph, series) => {
    const [xs, ys] = graph.data[series] as unknown as number[][];
    const radius = DOT_RADIUS * devicePixelRatio;
    const path = new Path2D();
    let last = [Infinity, Infinity];
    xs.forEach((value, i) => {
      const [x, y] = [graph.valToPos(value, 'x', true), graph.valToPos(ys[i], 'y', true)];
      if (!(Math.abs(x - last[0]) + Math.abs(y - last[1]) >= 1)) return;
      last = [x, y];
      if (style === 'dots') {
        path.moveTo(x + radius, y);
        path.arc(x, y, radius, 0, 2 * Math.PI);
      } else path.lineTo(x, y);
    });
    return { stroke: path };
  };
}

/** One chart in an element, which it fills. Dragging across it scrubs. */
export class Plot extends Graph {
  private drawn: { chart: Chart; units: Units; spans: Record<keyof Axes, Span> } | undefined;
  private readonly marks = document.createElement('div');

  constructor(
    element: HTMLElement,
    private readonly seek: (time: number) => void,
  ) {
    super(element);
  }

  draw(chart: Chart, units: Units, duration: number, palette: Palette): void {
    if (this.element.clientWidth === 0) return;
    const overTime = chart.x.name === TIME;
    const x: Span = overTime ? [0, duration / units.x.size] : spanOf(chart, 'x', units.x);
    const spans = { x, y: spanOf(chart, 'y', units.y) };
    this.drawn = { chart, units, spans };
    const style = [palette.background, chart.curves.map((curve) => [curve.colour, curve.style]), units, overTime];
    // Each curve has its own x, which uPlot calls mode 2 and does not type.
    const scaled = (values: readonly number[], { size }: Unit) => values.map((value) => value / size);
    const curves = chart.curves.map((curve) => [scaled(curve.x, units.x), scaled(curve.y, units.y)]);
    const data = [null, ...curves] as unknown as uPlot.AlignedData;
    this.show(data, spans, style, () => this.options(chart, units, palette));
  }

  /** Marks the frame on show: by a dot on each curve, or over time by a line while the run is reviewed. */
  showMoment({ readings }: Chart, reviewing: boolean, palette: Palette): void {
    if (!this.drawn) return;
    const { chart, units, spans } = this.drawn;
    const share = (axis: keyof Axes, value: number) => {
      const [low, high] = spans[axis];
      return `${Math.min(Math.max((100 * (value / units[axis].size - low)) / (high - low), 0), 100)}%`;
    };
    const dot = ({ colour, x, y }: Chart['readings'][number]) => {
      const background = cssColour(seriesColour(palette, colour));
      return html`<i class="moment" style=${styleMap({ left: share('x', x), bottom: share('y', y), background })}></i>`;
    };
    const line = html`<i class="playhead" style=${styleMap({ left: share('x', readings[0].x) })}></i>`;
    render(chart.x.name !== TIME ? readings.map(dot) : reviewing ? line : nothing, this.marks);
  }

  private options({ x, curves }: Chart, units: Units, palette: Palette): Partial<uPlot.Options> {
    const axis = axisStyle(palette);
    const overTime = x.name === TIME;
    const labels = (unit: Unit, place: number) => (_: uPlot, values: number[]) =>
      values.map((value) => (value === values.at(place) ? withUnit(tickLabel(value), unit) : tickLabel(value)));
    const series = curves.map(({ colour, style }) => ({
      stroke: cssColour(seriesColour(palette, colour)),
      width: { line: 2, dashed: 1.5, dots: 1 }[style],
      alpha: style === 'dashed' ? 0.6 : 1,
      dash: style === 'dashed' ? [4 * devicePixelRatio, 3 * devicePixelRatio] : [],
      facets: [{ scale: 'x' }, { scale: 'y' }],
      paths: overTime && style !== 'dots' ? uPlot.paths.linear?.() : pathThrough(style),
      points: { show: false },
    }));
    return {
      mode: 2,
      pxAlign: 0,
      padding: [6, 14, 0, 0],
      axes: [
        { ...axis, size: 20, space: overTime ? 48 : 56, values: labels(units.x, 0) },
        { ...axis, size: widthOfLabels(14, 4), space: 22, values: labels(units.y, -1) },
      ],
      series: [{}, ...series],
      hooks: { init: [(graph) => this.listen(graph)] },
    };
  }

  /** Seeks the time under the pointer, or that of the run's nearest point. */
  private scrub(graph: uPlot, { offsetX, offsetY }: PointerEvent): void {
    if (!this.drawn) return;
    const { chart, units } = this.drawn;
    let nearest = { distance: Infinity, time: graph.posToVal(offsetX, 'x') * units.x.size };
    for (const { x, y, times } of chart.x.name === TIME ? [] : chart.curves) {
      times?.forEach((time, i) => {
        const at = [graph.valToPos(x[i] / units.x.size, 'x'), graph.valToPos(y[i] / units.y.size, 'y')];
        const distance = Math.hypot(at[0] - offsetX, at[1] - offsetY);
        if (distance < nearest.distance) nearest = { distance, time };
      });
    }
    this.seek(nearest.time);
  }

  private listen(graph: uPlot): void {
    const { over } = graph;
    over.append(this.marks);
    over.onpointerdown = (event) => {
      over.setPointerCapture(event.pointerId);
      if (event.pointerType !== 'touch') this.scrub(graph, event);
    };
    over.onpointermove = over.onpointerup = (event) => {
      if (over.hasPointerCapture(event.pointerId)) this.scrub(graph, event);
    };
  }
}
