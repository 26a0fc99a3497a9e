import { html, nothing } from 'lit/html.js';
import { LayoutGrid } from 'lucide';
import type { Parameter } from 'pliant-wasm';
import type { Player } from '../player/player';
import { icon } from './icon';
import { firstSweep, sweepForm } from './sweep';
import { namedUnit, tidy } from './units';

/** Called with the value in SI when a slider is let go, so that its owner can store it. */
export type KeepParameter = (name: string, value: number) => void;

/** A round step that gives a slider between 100 and 250 places. */
function sliderStep(range: number): number {
  const decade = 10 ** Math.floor(Math.log10(range / 100));
  return tidy(decade * ([5, 2].find((factor) => factor * decade <= range / 100) ?? 1));
}

/** A slider, if the parameter has a range, and a field. */
export function inputs(player: Player, parameter: Parameter, keep?: KeepParameter) {
  const { name, label, min, max } = parameter;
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

  const slider =
    min !== undefined && max !== undefined && max > min
      ? html`<input
          type="range"
          aria-label=${label}
          aria-valuetext="${value} ${unit.symbol}"
          min=${shown(min)}
          max=${shown(max)}
          step=${sliderStep(shown(max - min))}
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

function control(player: Player, parameter: Parameter, keep?: KeepParameter) {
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

export function parameters(player: Player, keep?: KeepParameter) {
  const list = player.run?.layout.parameters ?? [];
  if (list.length === 0) return nothing;
  const untouched = Object.keys(player.parameters).length === 0;
  return html`
    <section class="panel parameters" aria-label="Parameters">
      <h2>Parameters</h2>
      <button type="button" class="defaults" ?hidden=${untouched || keep} @click=${() => player.restoreParameters()}>
        Defaults
      </button>
      ${list.map((parameter) => control(player, parameter, keep))}
    </section>
  `;
}
