import { html, nothing } from 'lit/html.js';
import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';

/** One of Lucide's icons, or a drawing in their form: [['path', { d: '…' }]] on a grid of 24. */
export function icon(drawing: IconNode) {
  return guard([drawing], () => createElement(drawing, { class: 'icon', 'aria-hidden': 'true' }));
}

export interface ButtonState {
  /** Its shortcut, for the tooltip. */
  keys?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
}

export function iconButton(
  label: string,
  drawing: IconNode,
  press: (event: MouseEvent) => void,
  state: ButtonState = {},
) {
  return html`<button
    type="button"
    class="icon-button"
    aria-label=${label}
    title=${state.keys ? `${label} (${state.keys})` : label}
    aria-pressed=${state.pressed ?? nothing}
    ?disabled=${state.disabled}
    @click=${press}
  >
    ${icon(drawing)}
  </button>`;
}
