import { html, nothing } from 'lit/html.js';
import { SlidersHorizontal } from 'lucide';
import { type FieldEntry, fineStep, readEntry, realIn, realOf, sliderFor, toEntry } from '../design/entry';
import { addSlider } from '../design/names';
import { getIn, type Path } from '../design/path';
import { isList, type Real, type Scene } from '../design/scene';
import type { Limits } from '../design/schema';
import { parametersIn } from '../design/uses';
import { bindRig } from '../edit/slider-binding';
import { tidy, toDigits, withUnit } from '../math/units';
import { iconButton } from '../ui/icon';
import type { FieldInfo } from './field-info';
import { evaluate, type Form, onCommit, varies } from './form';

/** A number of the scene, or one inside a signal's expression. */
export interface Slot extends FieldInfo {
  path: Path;
  value: Real | undefined;
  limits?: Limits;
  /** A slider that is made of it is named after this. */
  stem: string;
  /** Whole numbers count things, and a slider would not keep them whole. */
  whole?: boolean;
  write: (scene: Scene, value: Real | undefined) => Scene;
}

export function asReal(value: unknown): Real | undefined {
  return value === undefined || typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value);
}

function makeSlider(form: Form, slot: Slot, { unit }: FieldEntry, value: Real, si: number): void {
  const { scene } = form.design;
  const [section, entry] = slot.path;
  const owner = isList(section) ? getIn(scene, [section, entry, 'name']) : slot.path.length > 1 && entry;
  const label = typeof owner === 'string' ? `${slot.label} of ${owner}` : slot.label;
  const slider = slot.whole
    ? { value, min: 1, max: Math.max(2 * si, 4), label }
    : sliderFor(
        parametersIn(scene, value).length > 0 ? value : realIn(si, unit, 10, value),
        si,
        unit,
        label,
        slot.limits ?? {},
      );
  const added = addSlider(scene, slot.stem, slider);
  const written = slot.write(added.scene, slot.whole ? `floor(${added.name})` : added.name);
  form.design.edit(() => (slot.whole ? written : bindRig(form.query.of(written), slot.path, added.name)));
}

export function numberInput(form: Form, slot: Slot) {
  const { design } = form;
  const entry = toEntry(slot.value, slot.unit, form.query.unit);
  const { text, unit, amount } = entry;
  const current = slot.value ?? (/^\d/.test(slot.fallback ?? '') ? readEntry(slot.fallback ?? '', unit) : undefined);
  const si = current === undefined ? undefined : evaluate(form, current);
  const expression = slot.value !== undefined && amount === undefined;
  const result = si === undefined ? '' : `= ${withUnit(toDigits(si / unit.size, 4), unit)}`;
  const constant = si !== undefined && !varies(form, text);
  const sliding = Object.hasOwn(design.scene.parameters ?? {}, text.replace(/^floor\((\w+)\)$/, '$1'));

  const accept = (input: string) => design.edit((scene) => slot.write(scene, readEntry(input, unit, slot.value)));
  const nudge = (event: KeyboardEvent) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const from = Number((event.target as HTMLInputElement).value || NaN);
    if (!direction || !Number.isFinite(from)) return;
    event.preventDefault();
    const step = slot.whole ? 1 : fineStep(from, event.shiftKey ? 100 : 10);
    design.edit((scene) => slot.write(scene, realOf(tidy(from + direction * step), unit, slot.value)), {
      gesture: event.target,
    });
  };

  return html`<span class="number row ${expression ? 'expression' : ''}">
    <input
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      aria-label=${unit.symbol ? `${slot.label}, ${unit.symbol}` : slot.label}
      aria-invalid=${slot.value !== undefined && si === undefined}
      title=${expression ? `${text} ${constant ? result : ''}` : nothing}
      placeholder=${slot.fallback ?? ''}
      .defaultValue=${text}
      .value=${text}
      @change=${onCommit(text, accept)}
      @keydown=${nudge}
      @blur=${() => design.endGesture()}
    />
    <span class="unit">${expression ? (constant ? result : '') : unit.symbol}</span>
    ${
      constant && current !== undefined && !sliding && slot.path[0] !== 'parameters'
        ? iconButton(`Make a slider of ${slot.label}`, SlidersHorizontal, () =>
            makeSlider(form, slot, entry, current, si),
          )
        : nothing
    }
  </span>`;
}
