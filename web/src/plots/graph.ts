// What the plots of a run and the charts of a batch share.

import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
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

export type Span = [low: number, high: number];

/** A uPlot that fills an element. It is made anew only when its style changes. */
export class Graph {
  private plot: uPlot | undefined;
  private styleKey = '';
  private spans: { x: Span; y: Span } = { x: [0, 1], y: [0, 1] };

  constructor(readonly element: HTMLElement) {}

  dispose(): void {
    this.plot?.destroy();
    this.plot = undefined;
  }

  /** `style` is all that `options` depends on. */
  protected show(
    data: uPlot.AlignedData,
    spans: Graph['spans'],
    style: unknown,
    options: () => Partial<uPlot.Options>,
  ): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const styleKey = JSON.stringify(style);
    if (styleKey !== this.styleKey) this.dispose();
    this.styleKey = styleKey;
    this.spans = spans;
    const scales = { x: { time: false, range: () => this.spans.x }, y: { range: () => this.spans.y } };
    const shared = { width, height, scales, series: [], legend: { show: false }, cursor: { show: false } };
    this.plot ??= new uPlot({ ...shared, ...options() }, data, this.element);
    if (width !== this.plot.width || height !== this.plot.height) this.plot.setSize({ width, height });
    this.plot.setData(data);
  }
}
