import { html, nothing } from 'lit/html.js';

export interface ButtonOptions {
  /** Its name for screen readers, where its words will not do. */
  label?: string;
  tip?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
}

export type Press = (event: MouseEvent) => void;

export function button(classes: string, content: unknown, press: Press, options: ButtonOptions = {}) {
  return html`<button
    type="button"
    class=${classes}
    aria-label=${options.label ?? nothing}
    title=${options.tip ?? nothing}
    aria-pressed=${options.pressed ?? nothing}
    ?disabled=${options.disabled}
    @click=${press}
  >
    ${content}
  </button>`;
}

/** A button with words on it. */
export function textButton(
  content: unknown,
  press: Press,
  options: ButtonOptions & { style?: 'primary' | 'quiet' } = {},
) {
  return button(`button ${options.style ?? ''}`, content, press, options);
}
