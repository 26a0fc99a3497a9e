import { html } from 'lit/html.js';
import { X } from 'lucide';
import { iconButton } from './icon';
import './notices.css';
import { fill } from './places';

/** How long good news stays, in milliseconds. */
const LINGER = 4000;

type Kind = 'news' | 'progress' | 'error';

/**
 * Each has one notice at most. That of an `action` tells how it went, and goes with the next. The others tell of a
 * trouble that lasts, and whoever gives one takes it back when the trouble is over.
 */
type Topic = 'action' | 'store' | 'file' | 'server';

const notices = new Map<Topic, { text: string; kind: Kind }>();

function draw(): void {
  const cards = [...notices].map(
    ([topic, { text, kind }]) =>
      html`<p class="card ${kind}"><span>${text}</span>${iconButton('Dismiss', X, () => dismissNotice(topic))}</p>`,
  );
  fill('notice', cards);
}

export function dismissNotice(topic: Topic = 'action'): void {
  if (notices.delete(topic)) draw();
}

export function notify(text: string, kind: Kind = 'news', topic: Topic = 'action'): void {
  const notice = { text, kind };
  notices.set(topic, notice);
  if (kind === 'news') setTimeout(() => notices.get(topic) === notice && dismissNotice(topic), LINGER);
  draw();
}

/** Starts something that can fail, and says so if it does. */
export function attempt(work: Promise<unknown>): void {
  if (notices.get('action')?.kind === 'error') dismissNotice();
  work.catch((error: unknown) => notify(error instanceof Error ? error.message : String(error), 'error'));
}

/** A part of the page that is fetched when it is first needed. */
export function fetched<Module>(module: Promise<Module>): Promise<Module> {
  return module.catch(() => {
    throw new Error('A part of the page could not be downloaded. Check the connection and reload.');
  });
}
