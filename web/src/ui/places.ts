import { render } from 'lit/html.js';

/** One of the named places of index.html. */
export function place(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page lacks #${id}.`);
  return element;
}

export function fill(id: string, content: unknown): void {
  render(content, place(id));
}
