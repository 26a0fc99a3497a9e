import { html, nothing } from 'lit/html.js';
import { preference, setPreference } from '../storage/preferences';
import { type Health, HttpError, ServerHost } from './server';

const OWN_ADDRESS = new URL('.', location.href).href;

/** "gpu:8470" is "http://gpu:8470/". */
function addressOf(typed: string): string {
  const url = new URL(/^https?:\/\//i.test(typed) ? typed : `http://${typed}`);
  return url.origin + url.pathname.replace(/\/(index\.html|api\/v1\/?)$/, '').replace(/\/?$/, '/');
}

function explain(error: unknown, address: string, token: string): string {
  if (error instanceof HttpError && error.status === 401)
    return token ? 'That is not its token.' : 'It needs its token.';
  if (error instanceof HttpError && error.status === 403) return error.message;
  if (address === OWN_ADDRESS) return '';
  if (location.protocol === 'https:' && address.startsWith('http:')) {
    return 'It does not answer. A page on https may only use a server on https, or one on this machine.';
  }
  return `It does not answer. Is it running, with --allow-origin ${location.origin} ?`;
}

/** Finds a server: the one that was last named, or else the one that the page came from. */
export class Connection {
  found: { server: ServerHost; health: Health } | undefined;
  private address = preference('server') ?? '';
  private token = preference('token') ?? '';
  private errorText = '';
  private tries = 0;

  constructor(private readonly changed: () => void) {}

  async connect(): Promise<void> {
    const attempt = ++this.tries;
    const server = new ServerHost(this.address || OWN_ADDRESS, this.token);
    const outcome = await server.health().then(
      (health) => ({ found: 'limits' in health ? { server, health } : undefined, errorText: '' }),
      (error: unknown) => ({ found: undefined, errorText: explain(error, server.address, this.token) }),
    );
    if (attempt !== this.tries) return;
    ({ found: this.found, errorText: this.errorText } = outcome);
    this.changed();
  }

  view() {
    const state = this.found ? new URL(this.found.server.address).host : this.errorText ? 'not connected' : 'none';
    return html`<details class="connection" ?open=${this.errorText !== ''}>
      <summary>Server: ${state}</summary>
      <form @submit=${this.submit}>
        <input
          type="text"
          name="address"
          aria-label="Server address"
          placeholder=${OWN_ADDRESS}
          .value=${this.address}
        />
        <input
          type="password"
          name="token"
          autocomplete="current-password"
          aria-label="Token"
          placeholder="Token, if any"
          .value=${this.token}
        />
        <button class="button">Connect</button>
      </form>
      ${this.errorText ? html`<p class="trouble" role="alert">${this.errorText}</p>` : nothing}
      ${this.found ? nothing : html`<p>Start one with <code>pliant serve</code> to use a faster machine.</p>`}
    </details>`;
  }

  private readonly submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = (name: string) => (new FormData(event.target as HTMLFormElement).get(name) as string).trim();
    try {
      this.address = typed('address') && addressOf(typed('address'));
    } catch {
      this.errorText = 'Give an address such as http://gpu.example.org:8470.';
      this.changed();
      return;
    }
    this.token = typed('token');
    setPreference('server', this.address);
    setPreference('token', this.token);
    void this.connect();
  };
}
