import { html } from 'lit/html.js';
import { live } from 'lit/directives/live.js';

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void, disabled = false) {
  return html`<input
    type="checkbox"
    aria-label=${label}
    ?disabled=${disabled}
    .checked=${live(checked)}
    @change=${() => set(!checked)}
  />`;
}

export function slider(label: string, [min, max, step]: number[], value: number, set: (value: number) => void) {
  const slide = ({ target }: Event) => set((target as HTMLInputElement).valueAsNumber);
  return html`<input
    type="range"
    aria-label=${label}
    min=${min}
    max=${max}
    step=${step}
    .value=${String(value)}
    @input=${slide}
  />`;
}
