import { html, nothing, svg } from 'lit/html.js';
import { bestUnit, formatIn, type Unit } from '../math/units';
import { shownValue } from './goal';
import type { Optimisation } from './optimisation';

const [WIDTH, HEIGHT, MARGIN] = [300, 110, 5];

/** One for the chart and its caption. */
export function unitOf({ goal, values, improvements }: Optimisation): Unit {
  const sizes = improvements.map((trial) => Math.abs(shownValue(goal, values[trial] ?? 0)));
  return bestUnit(goal.reading.unit, Math.max(0, ...sizes));
}

/** A dot for each design and a line through the best so far. Designs that are far worse than the start are left out. */
export function chart(search: Optimisation) {
  const { goal, values, improvements } = search;
  if (improvements.length === 0) return nothing;
  const shown = values.map((value) => shownValue(goal, value ?? NaN));
  const bests = improvements.map((trial) => shown[trial]);
  const [low, high] = [Math.min(...bests), Math.max(...bests)];
  const x = (trial: number) => (MARGIN + ((WIDTH - 2 * MARGIN) * trial) / Math.max(values.length - 1, 8)).toFixed(1);
  const share = (value: number) => (high > low ? (value - low) / (high - low) : 0.5);
  const y = (value: number) => (HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * share(value)).toFixed(1);

  const dots = shown.map((value, trial) => (value >= low && value <= high ? `M${x(trial)} ${y(value)}h0` : ''));
  const stairs = improvements.map(
    (trial, index) => `${index === 0 ? 'M' : 'H'}${x(trial)}${index === 0 ? ' ' : 'V'}${y(shown[trial])}`,
  );
  const label = (value: number) => html`<span>${formatIn([value], unitOf(search))}</span>`;
  return html`<div class="search-chart">
    <div>${label(high)}${label(low)}</div>
    <svg
      viewBox="0 0 ${WIDTH} ${HEIGHT}"
      preserveAspectRatio="none"
      role="img"
      aria-label="The objective of each design"
    >
      ${svg`<path class="trials" d=${dots.join('')} /><path class="best" d="${stairs.join('')}H${x(values.length - 1)}" />`}
    </svg>
  </div>`;
}
