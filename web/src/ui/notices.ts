import { html } from 'lit/html.js';
import { X } from 'lucide';
import { iconButton } from './icon';
import './notices.css';
import { renderInto } from './dom';

/** How long good news stays, in milliseconds. */
const LINGER = 4000;

type Kind = 'news' | 'progress' | 'error';

/**
 * Each topic has at most one notice. An `action` notice reports an outcome, and the next replaces it. The others report
 * a lasting error, and their sender dismisses them when it is resolved.
 */
type Topic = 'action' | 'store' | 'file' | 'server';

const notices = new Map<Topic, { text: string; kind: Kind }>();

function draw(): void {
  const cards = [...notices].map(
    ([topic, { text, kind }]) =>
      html`<p class="card row ${kind}"><span>${text}</span>${iconButton('Dismiss', X, () => dismissNotice(topic))}</p>`,
  );
  renderInto('notice', cards);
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
export function runOrNotify(work: Promise<unknown>): void {
  if (notices.get('action')?.kind === 'error') dismissNotice();
  work.catch((error: unknown) => notify(error instanceof Error ? error.message : String(error), 'error'));
}

/** Wraps a dynamic import or a download, to give its failure a readable message. */
export function lazyLoad<Module>(module: Promise<Module>): Promise<Module> {
  return module.catch(() => {
    throw new Error('A part of the page could not be downloaded. Check the connection and reload.');
  });
}
