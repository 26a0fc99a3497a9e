import { html, nothing } from 'lit/html.js';
import { Directive, directive, type ElementPart } from 'lit/directive.js';
import { roundDown } from '../math/units';

/** The characters that a narrow field has room for in ordinary type. */
const ROOM = 6;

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

/** The arrow keys step by 1, or by the smaller power of ten that takes five steps or more to cross `span`. */
function stepFor(span: number): number {
  return Math.min(1, roundDown(Math.abs(span) / 5, []) || 1);
}

/** A field for a number. Anything else that is typed in it is dropped. `span` is how far the number may range. */
export function numberEntry(label: string, value: number, accept: (value: number) => void, span = value) {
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
  const text = String(value);
  // Steps count from the field's default, which is its value, so no value is ever between two.
  return html`<input
    type="number"
    class=${text.length > ROOM ? 'long' : nothing}
    step=${stepFor(span)}
    aria-label=${label}
    ${unlessTyping(text)}
    @change=${commit}
  />`;
}
