import { html, nothing, render } from 'lit/html.js';
import { X } from 'lucide';
import './dialog.css';
import { iconButton } from './icon';

/** A modal sheet. Escape, its button or a click outside closes it, and the focus goes back to where it was. */
export class Dialog {
  private readonly element = document.createElement('dialog');
  readonly closed = new Promise((resolve) => this.element.addEventListener('close', resolve));

  constructor(
    private readonly title: string,
    className: string,
  ) {
    const { element } = this;
    element.className = `card ${className}`;
    element.setAttribute('aria-label', title);
    element.addEventListener('mousedown', ({ target }) => target === element && this.close());
    void this.closed.then(() => element.remove());
    document.body.append(element);
    this.show(nothing);
    element.showModal();
  }

  get open(): boolean {
    return this.element.open;
  }

  show(content: unknown): void {
    const sheet = html`<header class="row">
        <h2>${this.title}</h2>
        ${iconButton('Close', X, () => this.close())}
      </header>
      <div class="content">${content}</div>`;
    render(sheet, this.element);
  }

  close(): void {
    this.element.close();
  }

  /** For a button that leads elsewhere. */
  closing(then: () => void): () => void {
    return () => {
      this.close();
      then();
    };
  }
}
