import { AXES, type Quantity, rowOf } from '../engine/quantities';
import type { Player } from '../player/player';
import type { ProbeHistory } from '../player/probe-history';

export const TIME = 't';

/** The names of two quantities. That on the y axis may be a vector. */
export interface Axes {
  y: string;
  x: string;
}

/** In SI. */
export interface Curve {
  /** Its place among the palette's series. */
  colour: number;
  /** The previous run is dashed, and measurements are dots. */
  style: 'line' | 'dashed' | 'dots';
  x: readonly number[];
  y: readonly number[];
  /** Of a run that can be scrubbed. */
  times?: readonly number[];
}

/** What one plot shows, in SI. */
export interface Chart {
  title: string;
  y: Quantity;
  x: Quantity;
  /** The previous run's curves come first, to be drawn under the others. */
  curves: Curve[];
  /** In the frame on show, one for each curve of the run. */
  readings: { colour: number; x: number; y: number }[];
}

/** A state or a named signal may have a unit with no multiples, or none, and still be tiny. */
export const isOfAnySize = ({ type }: Quantity) => type === 'state' || type === 'signal';

function curvesOf(history: ProbeHistory | undefined, y: Quantity, x: Quantity, style: Curve['style']): Curve[] {
  const across = history?.valuesOf(x).at(0);
  if (!history || !across) return [];
  const times = style === 'line' ? history.times : undefined;
  return history.valuesOf(y).map((values, i) => ({ colour: y.component + i, style, x: across, y: values, times }));
}

/** None if the run lacks either quantity. In a sweep, colours tell variants apart, so each component has its own. */
export function chartsOf(player: Player, axes: Axes): Chart[] {
  const { recording, snapshot, ghost } = player;
  const [y, x] = [axes.y, axes.x].map((name) => recording?.histories[0].quantities.get(name));
  if (!recording || !snapshot || !y || x?.size !== 1) return [];
  const { histories } = recording;
  const title = x.name === TIME ? y.name : `${y.name} vs ${x.name}`;
  const rows = snapshot.frames.map(rowOf);
  if (histories.length === 1) {
    const curves = [...curvesOf(ghost, y, x, 'dashed'), ...curvesOf(histories[0], y, x, 'line')];
    const values = rows[0].slice(y.column, y.column + y.size);
    const readings = values.map((value, i) => ({ colour: y.component + i, x: rows[0][x.column], y: value }));
    return [{ title, y, x, curves, readings }];
  }
  if (y.size > 1) return AXES.flatMap((axis) => chartsOf(player, { ...axes, y: `${y.name}.${axis}` }));
  const curves = histories.flatMap((own, colour) => curvesOf(own, y, x, 'line').map((curve) => ({ ...curve, colour })));
  const readings = rows.map((row, colour) => ({ colour, x: row[x.column], y: row[y.column] }));
  return [{ title, y, x, curves, readings }];
}

/** The least and the greatest value on an axis, with 0 between them if they are equal. */
export function extentOf(curves: readonly Curve[], axis: keyof Axes): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const curve of curves) {
    for (const value of curve[axis]) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return high - low > 1e-9 * Math.abs(high) ? [low, high] : [Math.min(low, 0), Math.max(high, 0)];
}
