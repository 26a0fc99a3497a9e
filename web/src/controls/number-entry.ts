import { html, nothing } from 'lit/html.js';
import { Directive, directive, type ElementPart } from 'lit/directive.js';
import { readTyped } from '../design/entry';
import { problemOf } from '../engine/problem';
import type { Engine } from '../engine/protocol';
import { roundDown, tidy, type Unit } from '../math/units';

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

/** Its numbers are in SI. */
export interface Quantity {
  label: string;
  value: number;
  unit: Unit;
  /** How far it may range. */
  span?: number;
}

/** A field for a number in its unit, or in any other of that dimension. It drops anything else, and says why. */
export function numberEntry(
  engine: Engine,
  { label, value, unit, span = value }: Quantity,
  accept: (si: number) => void,
) {
  const amount = tidy(value / unit.size);
  function commit(input: HTMLInputElement): void {
    const typed = readTyped(input.value, unit);
    input.setCustomValidity('');
    if (typeof typed === 'number') {
      input.defaultValue = input.value;
      accept(tidy(typed * unit.size));
      return;
    }
    input.value = input.defaultValue;
    if (typed === '') return;
    engine.call('quantity', { text: typed, unit: unit.symbol }).then(accept, (error: unknown) => {
      input.setCustomValidity(problemOf(error).message);
      input.reportValidity();
    });
  }
  function nudge(event: KeyboardEvent): void {
    const input = event.target as HTMLInputElement;
    const [direction, from] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], readTyped(input.value, unit)];
    if (!direction || typeof from !== 'number') return;
    event.preventDefault();
    input.value = String(tidy(from + direction * stepFor(span / unit.size)));
    input.dispatchEvent(new Event('change', { bubbles: true }));
  }
  return html`<input
    type="text"
    role="spinbutton"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    class=${String(amount).length > ROOM ? 'long' : nothing}
    aria-label=${label}
    aria-valuenow=${amount}
    ${unlessTyping(String(amount))}
    @input=${({ target }: Event) => (target as HTMLInputElement).setCustomValidity('')}
    @change=${({ target }: Event) => commit(target as HTMLInputElement)}
    @keydown=${nudge}
  />`;
}
