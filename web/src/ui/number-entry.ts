import { html, nothing } from 'lit/html.js';
import { Directive, directive, type ElementPart } from 'lit/directive.js';

/**
 * Keeps a field's text up to date, except while it is being typed in. A `.value` binding would miss whatever leaves the
 * field different but the value the same, and `live` would write over the typing at every frame.
 */
const unlessTyping = directive(
  class extends Directive {
    render(text: string) {
      return text;
    }

    override update({ element }: ElementPart, [text]: [string]) {
      const input = element as HTMLInputElement;
      const isTyping = input.value !== input.defaultValue && input.matches(':focus');
      if (!isTyping && (input.value !== text || input.defaultValue !== text)) input.value = input.defaultValue = text;
      return nothing;
    }
  },
);

/** A field for a number. Anything else that is typed in it is dropped. */
export function numberEntry(label: string, value: number, accept: (value: number) => void) {
  function commit({ target }: Event): void {
    const input = target as HTMLInputElement;
    const typed = input.valueAsNumber;
    if (Number.isFinite(typed)) {
      input.defaultValue = input.value;
      accept(typed);
    } else {
      input.value = input.defaultValue;
    }
  }
  return html`<input type="number" step="any" aria-label=${label} ${unlessTyping(String(value))} @change=${commit} />`;
}
