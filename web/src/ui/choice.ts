import { html } from 'lit/html.js';

export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement | HTMLSelectElement).value;
}

/** A labelled menu of any values. */
export function choice<Value>(
  label: string,
  options: readonly (readonly [value: Value, text: string])[],
  current: Value,
  choose: (value: Value) => void,
) {
  return html`
    <label class="choice">
      <span>${label}</span>
      <select aria-label=${label} @change=${(event: Event) => choose(options[Number(valueOf(event))][0])}>
        ${options.map(([value, text], index) => html`<option value=${index} .selected=${value === current}>${text}</option>`)}
      </select>
    </label>
  `;
}
