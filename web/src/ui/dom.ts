import { render } from 'lit/html.js';

/** An element of index.html. Throws if it is missing. */
export function elementById(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page lacks #${id}.`);
  return element;
}

export function renderInto(id: string, content: unknown): void {
  render(content, elementById(id));
}
