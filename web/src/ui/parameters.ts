import { html, nothing } from 'lit/html.js';
import type { Parameter } from 'pliant-wasm';
import type { Player } from '../player/player';
import { namedUnit, tidy } from './units';

/** A round step that gives a slider between 100 and 250 places. */
function sliderStep(range: number): number {
  const decade = 10 ** Math.floor(Math.log10(range / 100));
  return tidy(decade * ([5, 2].find((factor) => factor * decade <= range / 100) ?? 1));
}

function control(player: Player, parameter: Parameter) {
  const { name, label, min, max, live } = parameter;
  const unit = namedUnit(parameter.unit);
  const shown = (si: number) => tidy(si / unit.size);
  const value = String(shown(Object.hasOwn(player.parameters, name) ? player.parameters[name] : parameter.value));

  function set(event: Event): void {
    const input = event.target as HTMLInputElement;
    if (Number.isFinite(input.valueAsNumber)) player.setParameter(name, tidy(input.valueAsNumber * unit.size));
    else input.value = value;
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
        />`
      : nothing;

  return html`
    <div class="parameter">
      <span class="name">
        ${label} ${label === name ? nothing : html`<code>${name}</code>`}
        ${live ? html`<span class="badge" title="Acts during the run; other parameters restart it">live</span>` : nothing}
      </span>
      ${slider}
      <span class="entry">
        <input type="number" step="any" aria-label=${label} .value=${value} @change=${set} />${unit.symbol}
      </span>
    </div>
  `;
}

export function parameters(player: Player) {
  const list = player.run?.layout.parameters ?? [];
  if (list.length === 0) return nothing;
  const untouched = Object.keys(player.parameters).length === 0;
  return html`
    <section class="panel">
      <h2>Parameters</h2>
      <button type="button" class="quiet" ?disabled=${untouched} @click=${() => player.restoreParameters()}>
        Defaults
      </button>
      ${list.map((parameter) => control(player, parameter))}
    </section>
  `;
}
