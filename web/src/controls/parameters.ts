import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { LayoutGrid } from 'lucide';
import type { Parameter } from 'pliant-wasm';
import { hasRange } from '../engine/parameters';
import { roundDown, tidy, unitOf } from '../math/units';
import type { Player } from '../player/player';
import { textButton } from '../ui/button';
import { icon } from '../ui/icon';
import { numberEntry } from './number-entry';
import { firstSweep, sweepForm } from './sweep';

/** Called with the value in SI when a slider is let go, so that its owner can store it. */
export type KeepParameter = (parameter: Parameter, value: number) => void;

/** The minimum number of slider steps. Rounding the step size down gives up to 250. */
const SLIDER_PLACES = 100;

/** A slider, if the parameter has a range, and a field. */
export function inputs(player: Player, parameter: Parameter, keep?: KeepParameter) {
  const { name, label } = parameter;
  const unit = unitOf(parameter);
  const shown = (si: number) => tidy(si / unit.size);
  const value = player.valueFor(parameter);

  const set = (amount: number) => player.setParameter(name, tidy(amount * unit.size));
  function finish(): void {
    if (Object.hasOwn(player.parameters, name)) keep?.(parameter, player.parameters[name]);
  }
  function enter(si: number): void {
    player.setParameter(name, si);
    finish();
  }

  const span = hasRange(parameter) ? parameter.max - parameter.min : value;
  // A drag that ends on the step where it began has set that step's value, but makes no `change`.
  const slider = hasRange(parameter)
    ? html`<input
        type="range"
        aria-label=${label}
        aria-valuetext="${shown(value)} ${unit.symbol}"
        min=${shown(parameter.min)}
        max=${shown(parameter.max)}
        step=${roundDown(shown(span) / SLIDER_PLACES)}
        .value=${live(String(shown(value)))}
        @input=${({ target }: Event) => set((target as HTMLInputElement).valueAsNumber)}
        @change=${finish}
        @pointerup=${finish}
      />`
    : nothing;
  return [
    slider,
    html`<span class="entry row"
      >${numberEntry(player.engine, { label, value, unit, span }, enter)}<span>${unit.symbol}</span></span
    >`,
  ];
}

function badge({ live }: Parameter, isUnused: boolean) {
  if (isUnused) return html`<span class="badge unused" title="Nothing in the design uses it">unused</span>`;
  return live
    ? html`<span class="badge" title="Acts during the run; other parameters restart it">live</span>`
    : nothing;
}

function control(player: Player, parameter: Parameter, keep: KeepParameter, isUnused: boolean) {
  const { name, label } = parameter;
  const sweep = player.sweep?.name === name ? player.sweep : undefined;
  const tip = 'Run several values side by side';
  const toggleSweep = () =>
    player.setSweep(sweep ? undefined : firstSweep({ ...parameter, value: player.valueFor(parameter) }));
  return html`
    <div class="parameter">
      <span class="name">
        ${label} ${label === name ? nothing : html`<code>${name}</code>`} ${badge(parameter, isUnused)}
      </span>
      ${textButton([icon(LayoutGrid), 'Sweep'], toggleSweep, { style: 'quiet', label: `Sweep ${name}`, tip, pressed: !!sweep })}
      ${sweep ? sweepForm(player, sweep, unitOf(parameter)) : inputs(player, parameter, keep)}
    </div>
  `;
}

export function parameters(player: Player, keep: KeepParameter, isUnused: (name: string) => boolean) {
  const list = player.run?.layout.parameters ?? [];
  if (list.length === 0) return nothing;
  return html`
    <section class="panel" aria-label="Parameters">
      <h2>Parameters</h2>
      ${list.map((parameter) => control(player, parameter, keep, parameter.live && isUnused(parameter.name)))}
    </section>
  `;
}
