import type { Sensitivities } from 'pliant-optimiser';
import { startJob } from './job';

/** In milliseconds. Keeps a dragged slider from starting a gradient at every move. */
const DEBOUNCE = 300;

/** The derivatives of one measure of one scene, worked out in the background. */
export class Sensitivity {
  /** Undefined while they are under way; a sentence if there are none. */
  found: Sensitivities | string | undefined;

  private requestKey = '';
  private cancel: (() => void) | undefined;

  constructor(private readonly changed: () => void) {}

  /** Asking the same again does nothing. */
  request(scene: string, measure: string): void {
    const requestKey = `${measure}\n${scene}`;
    if (requestKey === this.requestKey) return;
    this.abort();
    this.requestKey = requestKey;
    this.found = undefined;
    const timer = setTimeout(() => {
      this.cancel = startJob({ scene, sensitivityOf: measure }, (reply) => {
        this.cancel = undefined;
        this.found = 'sensitivities' in reply ? reply.sensitivities : 'error' in reply ? reply.error : undefined;
        this.changed();
      });
    }, DEBOUNCE);
    this.cancel = () => clearTimeout(timer);
  }

  /** Gives up what is under way. */
  abort(): void {
    if (!this.cancel) return;
    this.cancel();
    this.cancel = undefined;
    this.requestKey = '';
  }
}
