import uPlot from 'uplot';
import { bestUnit, type Unit, withUnit } from '../math/units';
import { cssColour, type Palette, seriesColour } from '../view/palette';
import { type Chart, extentOf } from './curves';
import { axisStyle, Graph, tickLabel, widthOfLabels } from './graph';

/** A plot spans at least this much of its unit, so that rounding errors in a body at rest look flat. */
const MIN_SPAN = 1e-3;

export function unitOf({ probe, curves }: Chart): Unit {
  return bestUnit(probe.unit, Math.max(...extentOf(curves).map(Math.abs)));
}

/** One chart in an element, which it fills. Dragging across it scrubs. */
export class Plot extends Graph {
  private duration = 1;
  private readonly playhead = Object.assign(document.createElement('i'), { className: 'playhead' });

  constructor(
    element: HTMLElement,
    private readonly seek: (time: number) => void,
  ) {
    super(element);
  }

  draw(chart: Chart, unit: Unit, duration: number, palette: Palette): void {
    if (this.element.clientWidth === 0) return;
    const [low, high] = extentOf(chart.curves).map((value) => value / unit.size);
    const margin = high === low ? 1 : Math.max(0.08 * (high - low), (MIN_SPAN - high + low) / 2);
    this.duration = duration;
    const timeUnit = bestUnit('s', duration);
    const style = [palette.background, chart.curves.map(({ colour, ghost }) => [colour, ghost]), unit, timeUnit];
    // Each curve has its own times, which uPlot calls mode 2 and does not type.
    const curves = chart.curves.map(({ times, values }) => [times, values.map((value) => value / unit.size)]);
    const data = [null, ...curves] as unknown as uPlot.AlignedData;
    const options = () => this.options(chart, unit, timeUnit, palette);
    this.show(data, { x: [0, duration], y: [low - margin, high + margin] }, style, options);
  }

  /** Undefined hides it. */
  showTime(time: number | undefined): void {
    this.playhead.hidden = time === undefined;
    this.playhead.style.left = `${(100 * (time ?? 0)) / this.duration}%`;
  }

  private options({ curves }: Chart, unit: Unit, timeUnit: Unit, palette: Palette): Partial<uPlot.Options> {
    const axis = axisStyle(palette);
    const timeLabel = (time: number, index: number) =>
      tickLabel(time / timeUnit.size) + (index === 0 ? ` ${timeUnit.symbol}` : '');
    const valueLabel = (value: number, index: number, { length }: number[]) =>
      index === length - 1 ? withUnit(tickLabel(value), unit) : tickLabel(value);
    const series = curves.map(({ colour, ghost }) => ({
      stroke: cssColour(seriesColour(palette, colour)),
      width: ghost ? 1.5 : 2,
      alpha: ghost ? 0.6 : 1,
      dash: ghost ? [4 * devicePixelRatio, 3 * devicePixelRatio] : [],
      facets: [{ scale: 'x' }, { scale: 'y' }],
      paths: uPlot.paths.linear?.(),
      points: { show: false },
    }));
    return {
      mode: 2,
      pxAlign: 0,
      padding: [6, 14, 0, 0],
      axes: [
        { ...axis, size: 20, space: 48, values: (_, times) => times.map(timeLabel) },
        { ...axis, size: widthOfLabels(14, 4), space: 22, values: (_, values) => values.map(valueLabel) },
      ],
      series: [{}, ...series],
      hooks: { init: [(graph) => this.listen(graph)] },
    };
  }

  private listen(graph: uPlot): void {
    const { over } = graph;
    over.append(this.playhead);
    over.onpointerdown = (event) => {
      over.setPointerCapture(event.pointerId);
      if (event.pointerType !== 'touch') this.seek(graph.posToVal(event.offsetX, 'x'));
    };
    over.onpointermove = over.onpointerup = ({ pointerId, offsetX }) => {
      if (over.hasPointerCapture(pointerId)) this.seek(graph.posToVal(offsetX, 'x'));
    };
  }
}
