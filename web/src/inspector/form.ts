import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { attempt } from '../attempt';
import type { Design } from '../design/design';
import { namesUsedIn, usesFeedback } from '../design/names';
import type { Path } from '../design/path';
import type { Signal } from '../design/scene';
import type { SceneQuery } from '../edit/scene-query';

/** What the fields of the inspector share. */
export interface Form {
  readonly design: Design;
  /** Of the design as it is now. */
  readonly query: SceneQuery;
  /** The core's error message for the value at a path or, with `inside`, for anything under it. */
  readonly errorAt: (path: Path, inside?: boolean) => string | undefined;
  /** Shows a place in the text, or else the mistake. */
  readonly showText: (path?: Path) => void;
  /** Choices that are not in the scene, such as a signal's being shown as an expression. They last for one selection. */
  readonly uiState: Map<string, string>;
  readonly update: () => void;
}

/** The value of an expression, or of a signal at the start, in SI; nothing if it has a mistake. */
export function evaluate({ query }: Form, value: Signal): number | undefined {
  return attempt(() => query.number(value));
}

export function durationOf(form: Form): number {
  const duration = evaluate(form, form.design.scene.duration ?? 1) ?? 1;
  return duration > 0 ? duration : 1;
}

/** Whether an expression changes with time. */
export function varies({ design }: Form, value: unknown): boolean {
  return (
    usesFeedback(design.scene, value) ||
    namesUsedIn(value).some((word) => word === 't' || Object.hasOwn(design.scene.signals ?? {}, word))
  );
}

export function row(label: string, controls: unknown, help?: string) {
  return html`<div class="field">
    <span class="label" title=${help ?? nothing}>${label}</span>
    <div class="inputs row">${controls}</div>
  </div>`;
}

export function errorText(message: string | undefined) {
  return message ? html`<p class="mistake">${message}</p>` : nothing;
}

/**
 * A listener for `change` that hands over what was typed. The field goes back to what it showed, since a template
 * rewrites it only if the scene's value then changes.
 */
export function onCommit(shown: string, accept: (text: string) => void) {
  return (event: Event) => {
    const input = event.target as HTMLInputElement;
    const text = input.value;
    input.value = shown;
    accept(text);
  };
}

export function textInput(label: string, value: string, accept: (text: string) => void, placeholder = '') {
  return html`<input
    type="text"
    aria-label=${label}
    placeholder=${placeholder}
    .defaultValue=${value}
    .value=${value}
    @change=${onCommit(value, accept)}
  />`;
}

export function menu(
  label: string,
  options: (readonly [value: string, text: string])[],
  current: string,
  choose: (value: string) => void,
) {
  const all = options.some(([value]) => value === current) ? options : [[current, current], ...options];
  return html`<select
    aria-label=${label}
    @change=${(event: Event) => choose((event.target as HTMLSelectElement).value)}
  >
    ${all.map(([value, text]) => html`<option value=${value} .selected=${live(value === current)}>${text}</option>`)}
  </select>`;
}
