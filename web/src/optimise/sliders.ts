import { html, nothing } from 'lit/html.js';
import type { Sensitivities } from 'pliant-optimiser';
import type { Parameter } from 'pliant-wasm';
import { hasRange } from '../engine/parameters';
import { bestUnit, toDigits, unitOf, withUnit } from '../math/units';
import { checkbox } from '../ui/inputs';

/** What a tenth of its range would do to the measure, to first order. With no range, a tenth of its value. */
function effectOf(parameter: Parameter, found: Sensitivities | undefined): number | string | undefined {
  const { name, value, min = 0, max = 0 } = parameter;
  const derivative = found?.get(name);
  return typeof derivative === 'number'
    ? (derivative * (hasRange(parameter) ? max - min : Math.abs(value))) / 10
    : derivative;
}

export interface SliderList {
  parameters: Parameter[];
  isVaried(parameter: Parameter): boolean;
  toggle(parameter: Parameter): void;
  found: Sensitivities | undefined;
  /** Of the measure. */
  unit: string;
}

/** A row for each parameter: whether to vary it, its value, and a bar for its sensitivity. */
export function sliders(list: SliderList) {
  const effects = list.parameters.map((parameter) => effectOf(parameter, list.found));
  const largest = Math.max(0, ...effects.map((effect) => (typeof effect === 'number' ? Math.abs(effect) : 0)));
  const unit = bestUnit(list.unit, largest);

  function bar(effect: number | string | undefined) {
    if (effect === undefined) return html`<div class="effect"></div>`;
    if (typeof effect === 'string') return html`<p class="hint">No derivative: ${effect}</p>`;
    const digits = toDigits(effect / unit.size, 2);
    const share = largest > 0 ? effect / largest : 0;
    return html`<div class="effect">
      <span><i style="left: ${50 + 50 * Math.min(share, 0)}%; width: ${50 * Math.abs(share)}%"></i></span>
      <output>${withUnit((effect > 0 ? '+' : '') + digits, unit)}</output>
    </div>`;
  }

  return list.parameters.map((parameter, index) => {
    const own = unitOf(parameter);
    return html`<div class="variable" role="group" aria-label=${parameter.label}>
      <label title=${hasRange(parameter) ? nothing : 'Give it a minimum and a maximum to vary it'}>
        ${checkbox(`Vary ${parameter.name}`, list.isVaried(parameter), () => list.toggle(parameter), !hasRange(parameter))}
        <span>${parameter.label}</span>
        <b>${withUnit(toDigits(parameter.value / own.size, 10), own)}</b>
      </label>
      ${bar(effects[index])}
    </div>`;
  });
}
