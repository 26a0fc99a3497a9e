import { html, nothing } from 'lit/html.js';
import { LayoutGrid } from 'lucide';
import type { Parameter } from 'pliant-wasm';
import { hasRange } from '../engine/parameters';
import { namedUnit, roundDown, tidy } from '../math/units';
import type { Player } from '../player/player';
import { icon } from '../ui/icon';
import { firstSweep, sweepForm } from './sweep';

/** Called with the value in SI when a slider is let go, so that its owner can store it. */
export type KeepParameter = (name: string, value: number) => void;

/** The least; a round step gives a slider up to 250. */
const SLIDER_PLACES = 100;

/** A slider, if the parameter has a range, and a field. */
export function inputs(player: Player, parameter: Parameter, keep?: KeepParameter) {
  const { name, label } = parameter;
  const unit = namedUnit(parameter.unit);
  const shown = (si: number) => tidy(si / unit.size);
  const value = String(shown(Object.hasOwn(player.parameters, name) ? player.parameters[name] : parameter.value));

  function set(event: Event): void {
    const input = event.target as HTMLInputElement;
    if (Number.isFinite(input.valueAsNumber)) player.setParameter(name, tidy(input.valueAsNumber * unit.size));
    else input.value = value;
  }

  function finish(event: Event): void {
    if ((event.target as HTMLInputElement).type === 'number') set(event);
    if (Object.hasOwn(player.parameters, name)) keep?.(name, player.parameters[name]);
  }

  const slider = hasRange(parameter)
    ? html`<input
        type="range"
        aria-label=${label}
        aria-valuetext="${value} ${unit.symbol}"
        min=${shown(parameter.min)}
        max=${shown(parameter.max)}
        step=${roundDown(shown(parameter.max - parameter.min) / SLIDER_PLACES)}
        .value=${value}
        @input=${set}
        @change=${finish}
      />`
    : nothing;

  const entry = html`<span class="entry">
    <input type="number" step="any" aria-label=${label} .value=${value} @change=${finish} />
    <span>${unit.symbol}</span>
  </span>`;
  return [slider, entry];
}

function control(player: Player, parameter: Parameter, keep: KeepParameter) {
  const { name, label, live } = parameter;
  const sweep = player.sweep?.name === name ? player.sweep : undefined;
  const toggleSweep = () => player.setSweep(sweep ? undefined : firstSweep(parameter));
  return html`
    <div class="parameter">
      <span class="name">
        ${label} ${label === name ? nothing : html`<code>${name}</code>`}
        ${live ? html`<span class="badge" title="Acts during the run; other parameters restart it">live</span>` : nothing}
      </span>
      <button
        type="button"
        class="button quiet"
        aria-label="Sweep ${name}"
        title="Run several values side by side"
        aria-pressed=${sweep !== undefined}
        @click=${toggleSweep}
      >
        ${icon(LayoutGrid)}Sweep
      </button>
      ${sweep ? sweepForm(player, sweep, parameter.unit) : inputs(player, parameter, keep)}
    </div>
  `;
}

export function parameters(player: Player, keep: KeepParameter) {
  const list = player.run?.layout.parameters ?? [];
  if (list.length === 0) return nothing;
  return html`
    <section class="panel parameters" aria-label="Parameters">
      <h2>Parameters</h2>
      ${list.map((parameter) => control(player, parameter, keep))}
    </section>
  `;
}
