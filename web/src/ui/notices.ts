import { html, nothing } from 'lit/html.js';
import { X } from 'lucide';
import { iconButton } from './icon';
import './notices.css';
import { fill } from './places';

/** How long good news stays, in milliseconds. Bad news stays until it is dismissed. */
const LINGER = 4000;

let timer: ReturnType<typeof setTimeout> | undefined;

export function dismissNotice(): void {
  fill('notice', nothing);
}

export function notify(text: string, kind: 'news' | 'progress' | 'error' = 'news'): void {
  clearTimeout(timer);
  if (kind === 'news') timer = setTimeout(dismissNotice, LINGER);
  fill('notice', html`<p class="card ${kind}"><span>${text}</span>${iconButton('Dismiss', X, dismissNotice)}</p>`);
}

/** Starts something that can fail, and says so if it does. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => notify(error instanceof Error ? error.message : String(error), 'error'));
}

/** A part of the page that is fetched when it is first needed. */
export function fetched<Module>(module: Promise<Module>): Promise<Module> {
  return module.catch(() => {
    throw new Error('A part of the page could not be downloaded. Check the connection and reload.');
  });
}
