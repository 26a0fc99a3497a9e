// The numbers of a step that can be plotted, as one row: the time, the probes, and the signals.

import type { Layout, Probe } from 'pliant-wasm';
import type { Frame } from './protocol';

export const AXES = ['x', 'y'];

/** The time, a probe, a signal, or one component such as "tip.y". */
export interface Quantity extends Probe {
  /** Where in a row its numbers start. */
  column: number;
  /** 1 for the y of a vector. */
  component: number;
}

export function rowOf({ time, probes, signals }: Pick<Frame, 'time' | 'probes' | 'signals'>): number[] {
  return [time, ...probes.flatMap((values) => [...values]), ...signals];
}

/** By name. A vector's components follow it. */
export function quantitiesOf({ probes, signals }: Layout): Map<string, Quantity> {
  const quantities = new Map<string, Quantity>();
  let column = 0;
  for (const whole of [{ name: 't', type: 'time', unit: 's', size: 1 }, ...probes, ...signals]) {
    quantities.set(whole.name, { ...whole, column, component: 0 });
    for (const [component, axis] of whole.size > 1 ? AXES.entries() : []) {
      const name = `${whole.name}.${axis}`;
      quantities.set(name, { ...whole, name, size: 1, column: column + component, component });
    }
    column += whole.size;
  }
  return quantities;
}

/** They come first among the signals. */
export function statesOf({ signals }: Layout): Probe[] {
  return signals.filter(({ type }) => type === 'state');
}

/** What a trace holds. */
export function tracedIn(layout: Layout): Probe[] {
  return [...layout.probes, ...statesOf(layout)];
}
