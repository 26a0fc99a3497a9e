import { render } from 'lit/html.js';

export function find<Kind extends HTMLElement>(selector: string, kind: new () => Kind): Kind {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page lacks ${selector}.`);
  return element;
}

/** One of the named places of index.html. */
export function place(id: string): HTMLElement {
  return find(`#${id}`, HTMLElement);
}

export function fill(id: string, content: unknown): void {
  render(content, place(id));
}
