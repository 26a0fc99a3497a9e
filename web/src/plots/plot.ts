import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { bestUnit, type Unit, withUnit } from '../math/units';
import { cssColour, type Palette, seriesColour } from '../view/palette';
import { axisStyle, tickLabel, widthOfLabels } from './axes';
import { type Chart, extentOf } from './curves';

/** A plot spans at least this much of its unit, so that rounding errors in a body at rest look flat. */
const MIN_SPAN = 1e-3;

export function unitOf({ probe, curves }: Chart): Unit {
  return bestUnit(probe.unit, Math.max(...extentOf(curves).map(Math.abs)));
}

/** One chart in an element, which it fills. Dragging across it scrubs. */
export class Plot {
  private graph: uPlot | undefined;
  private styleKey = '';
  private duration = 1;
  private timeUnit = bestUnit('s', 1);
  private span: [number, number] = [0, 1];
  private readonly playhead: HTMLElement;

  constructor(
    private readonly element: HTMLElement,
    private readonly seek: (time: number) => void,
  ) {
    this.playhead = element.ownerDocument.createElement('i');
    this.playhead.className = 'playhead';
  }

  draw(chart: Chart, unit: Unit, duration: number, palette: Palette): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0) return;
    const [low, high] = extentOf(chart.curves).map((value) => value / unit.size);
    const margin = high === low ? 1 : Math.max(0.08 * (high - low), (MIN_SPAN - high + low) / 2);
    this.span = [low - margin, high + margin];
    this.duration = duration;
    this.timeUnit = bestUnit('s', duration);

    const styles = chart.curves.map(({ colour, ghost }) => [colour, ghost]);
    const styleKey = JSON.stringify([palette.background, styles, unit, this.timeUnit]);
    if (styleKey !== this.styleKey) this.dispose();
    this.styleKey = styleKey;
    // Each curve has its own times, which uPlot calls mode 2 and does not type.
    const curves = chart.curves.map(({ times, values }) => [times, values.map((value) => value / unit.size)]);
    const data = [null, ...curves] as unknown as uPlot.AlignedData;
    this.graph ??= this.create(chart, unit, palette, data, { width, height });
    if (width !== this.graph.width || height !== this.graph.height) this.graph.setSize({ width, height });
    this.graph.setData(data);
  }

  /** Undefined hides it. */
  showTime(time: number | undefined): void {
    this.playhead.hidden = time === undefined;
    this.playhead.style.left = `${(100 * (time ?? 0)) / this.duration}%`;
  }

  dispose(): void {
    this.graph?.destroy();
    this.graph = undefined;
  }

  private create(
    { curves }: Chart,
    unit: Unit,
    palette: Palette,
    data: uPlot.AlignedData,
    size: { width: number; height: number },
  ) {
    const axis = axisStyle(palette);
    const timeLabel = (time: number, index: number) =>
      tickLabel(time / this.timeUnit.size) + (index === 0 ? ` ${this.timeUnit.symbol}` : '');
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
    const options: uPlot.Options = {
      ...size,
      mode: 2,
      pxAlign: 0,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: () => [0, this.duration] }, y: { range: () => this.span } },
      axes: [
        { ...axis, size: 20, space: 48, values: (_, times) => times.map(timeLabel) },
        { ...axis, size: widthOfLabels(14, 4), space: 22, values: (_, values) => values.map(valueLabel) },
      ],
      series: [{}, ...series],
    };
    const graph = new uPlot(options, data, this.element);
    const { over } = graph;
    over.append(this.playhead);
    over.onpointerdown = (event) => {
      over.setPointerCapture(event.pointerId);
      if (event.pointerType !== 'touch') this.seek(graph.posToVal(event.offsetX, 'x'));
    };
    over.onpointermove = over.onpointerup = ({ pointerId, offsetX }) => {
      if (over.hasPointerCapture(pointerId)) this.seek(graph.posToVal(offsetX, 'x'));
    };
    return graph;
  }
}
