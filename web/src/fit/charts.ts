// Measurements as the plots draw them.

import type { MeasuredCurve } from 'pliant-optimiser';
import { AXES } from '../engine/quantities';
import { type Chart, type Curve, TIME } from '../plots/curves';

/** What was measured of a quantity at the times of a curve, with NaN where nothing was. */
function alongside(curve: MeasuredCurve, name: string, curves: MeasuredCurve[]): number[] {
  if (name === TIME) return curve.x;
  const other = curves.find(
    (each) => each.name === name && each.file === curve.file && each.settings === curve.settings,
  );
  const values = new Map(other?.x.map((time, index) => [time, other.measured[index]]));
  return curve.x.map((time) => values.get(time) ?? NaN);
}

/** For the run's plots, by the names of their x and y: the dots of each record in time. */
export function dotsOf(curves: MeasuredCurve[]): (chart: Chart) => Curve[] {
  // The plots draw again whenever they are given other arrays.
  const known = new Map<string, Curve[]>();
  return ({ title, x, y }) => {
    const names = y.size > 1 ? AXES.map((axis) => `${y.name}.${axis}`) : [y.name];
    const dots = (curve: MeasuredCurve): Curve => ({
      colour: y.component + names.indexOf(curve.name),
      style: 'dots',
      x: alongside(curve, x.name, curves),
      y: curve.measured,
    });
    const own =
      known.get(title) ??
      curves
        .filter(({ name, against }) => names.includes(name) && against === TIME)
        .map(dots)
        .filter((curve) => curve.x.some(Number.isFinite));
    known.set(title, own);
    return own;
  };
}

/** A chart of its own, with a line for the simulation once there is a fit. */
export function chartOf({ name, unit, against, againstUnit, x, measured, simulated }: MeasuredCurve): Chart {
  const order = simulated.map((_, index) => index).sort((a, b) => x[a] - x[b]);
  const sorted = (values: number[]) => order.map((index) => values[index]);
  const line: Curve[] = order.length > 0 ? [{ colour: 0, style: 'line', x: sorted(x), y: sorted(simulated) }] : [];
  const plain = { type: '', size: 1, column: 0, component: 0 };
  return {
    title: against === TIME ? name : `${name} vs ${against}`,
    y: { ...plain, name, unit },
    x: { ...plain, name: against, unit: againstUnit },
    curves: [...line, { colour: 1, style: 'dots', x, y: measured }],
    readings: [],
  };
}
