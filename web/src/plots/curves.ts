import type { Probe } from 'pliant-wasm';
import type { Player } from '../player/player';
import type { ProbeHistory } from '../player/probe-history';

export const AXES = ['x', 'y'];

export interface Curve {
  /** Its place among the palette's series. */
  colour: number;
  ghost: boolean;
  times: readonly number[];
  values: readonly number[];
}

/** What one plot shows, in SI. */
export interface Chart {
  title: string;
  probe: Probe;
  /** The ghosts (the previous run's curves) come first, to be drawn under the others. */
  curves: Curve[];
  /** In the frame on show, one for each curve that is not a ghost. */
  readings: number[];
}

function curvesOf(history: ProbeHistory | undefined, probe: Probe, ghost: boolean): Curve[] {
  return history?.valuesOf(probe).map((values, colour) => ({ colour, ghost, times: history.times, values })) ?? [];
}

/** A chart for each probe. In a sweep, colours tell variants apart, so each component has its own chart. */
export function chartsOf({ recording, snapshot, ghost }: Player): Chart[] {
  if (!recording || !snapshot) return [];
  const { histories } = recording;
  return histories[0].probes.flatMap((probe, index) => {
    if (histories.length === 1) {
      const curves = [...curvesOf(ghost, probe, true), ...curvesOf(histories[0], probe, false)];
      return { title: probe.name, probe, curves, readings: [...snapshot.frames[0].probes[index]] };
    }
    return AXES.slice(0, probe.size).map((axis, component) => ({
      title: probe.size > 1 ? `${probe.name}.${axis}` : probe.name,
      probe,
      curves: histories.map((history, colour) => ({ ...curvesOf(history, probe, false)[component], colour })),
      readings: snapshot.frames.map(({ probes }) => probes[index][component]),
    }));
  });
}

/** The charts that these names ask for, each a probe such as "tip" or a component such as "tip.y". */
export function pickCharts(charts: readonly Chart[], names: readonly string[]): Chart[] {
  return names.flatMap((name) =>
    charts.flatMap((chart) => {
      if (chart.title === name || chart.probe.name === name) return chart;
      const component = AXES.findIndex((axis) => name === `${chart.title}.${axis}`);
      if (component < 0) return [];
      const curves = chart.curves.filter(({ colour }) => colour === component);
      return { ...chart, title: name, curves, readings: [chart.readings[component]] };
    }),
  );
}

/** The least and the greatest value, with 0 between them if they are equal. */
export function extentOf(curves: readonly Curve[]): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const { values } of curves) {
    for (const value of values) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return high - low > 1e-9 * Math.abs(high) ? [low, high] : [Math.min(low, 0), Math.max(high, 0)];
}
