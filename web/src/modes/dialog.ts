import { html, nothing } from 'lit/html.js';
import type { Mode, Modes } from 'pliant-optimiser';
import { toDigits } from '../math/units';
import type { Page } from '../page/page';
import { openPausing } from '../page/pausing-dialog';
import { button } from '../ui/button';
import { choice } from '../ui/choice';
import type { Dialog } from '../ui/dialog';
import './modes.css';
import { Swing } from './swing';
import type { Reply, Request } from './worker';

const KINDS = [
  [false, 'Natural frequencies'],
  [true, 'Buckling loads'],
] as const;
const COUNTS = [3, 6, 12, 24].map((count) => [count, String(count)] as const);

/** The core's messages are made to follow "warning:". */
const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function labelOf({ frequency, growthRate, rigid, loadFactor }: Mode, buckling: boolean): string {
  if (buckling) return `load × ${toDigits(loadFactor, 4)}`;
  return growthRate > 0 ? 'unstable' : `${toDigits(frequency, 4)} Hz${rigid ? ', rigid' : ''}`;
}

/** Lists the modes of the design at the end of its run, and swings the one that is picked. */
export class ModesDialog {
  private readonly dialog: Dialog;
  private readonly swing: Swing;
  private request: Request;
  private worker: Worker | undefined;
  /** Undefined while the worker is busy. */
  private reply: Reply | undefined;
  private picked = 0;

  constructor({ design, viewer }: Page) {
    this.dialog = openPausing(viewer, 'Vibration and buckling', 'modes');
    this.swing = new Swing(viewer.palette);
    this.request = { scene: design.shown.text, count: 6, buckling: false };
    void this.dialog.closed.then(() => {
      this.cancel();
      this.swing.dispose();
    });
  }

  find(changes: Partial<Request> = {}): void {
    this.cancel();
    this.request = { ...this.request, ...changes };
    this.worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.receive(event.message ? `The analysis failed: ${event.message}` : 'The analysis did not start.');
    };
    this.worker.postMessage(this.request);
    this.reply = undefined;
    this.pick(0);
  }

  private cancel(): void {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }

  private receive(reply: Reply): void {
    this.cancel();
    this.reply = reply;
    // A rigid motion is the least worth watching.
    this.pick(
      typeof reply === 'string'
        ? 0
        : Math.max(
            reply.modes.findIndex(({ rigid }) => !rigid),
            0,
          ),
    );
  }

  private pick(index: number): void {
    const { reply, request } = this;
    this.picked = index;
    if (typeof reply === 'object' && reply.modes.length > 0) this.swing.play(reply, reply.modes[index]);
    else this.swing.stop();
    this.dialog.show(
      html`<div class="row">
          ${choice('Find', KINDS, request.buckling, (buckling) => this.find({ buckling }))}
          ${choice('How many', COUNTS, request.count, (count) => this.find({ count }))}
        </div>
        ${typeof reply === 'object' ? this.results(reply) : nothing}
        ${typeof reply === 'string' ? html`<p class="warning" role="alert">${sentence(reply)}</p>` : nothing}
        ${reply === undefined ? html`<p class="hint" role="status">Running the design to its end…</p>` : nothing}`,
    );
  }

  private results({ modes, warnings }: Modes) {
    const { request, swing } = this;
    const entry = (mode: Mode, index: number) =>
      button('button', html`<small>${index + 1}</small> ${labelOf(mode, request.buckling)}`, () => this.pick(index), {
        pressed: index === this.picked,
      });
    const meaning = request.buckling
      ? 'The design buckles in this shape at so many times all the loads that it has at the end of its run.'
      : 'Small, undamped vibrations about the end of the run. They are drawn much larger, and all at one pace.';
    const shapes = html`<div class="shapes">
        <div role="img" aria-label="The shape of mode ${this.picked + 1}">${swing.problem ?? swing.canvas}</div>
        <div role="group" aria-label="Modes">${modes.map(entry)}</div>
      </div>
      <p class="hint">${meaning}</p>`;
    return [
      modes.length > 0 ? shapes : nothing,
      warnings.map((warning) => html`<p class="warning">${sentence(warning)}</p>`),
    ];
  }
}
