import type { Sensitivities } from 'pliant-optimiser';
import { startJob } from './job';

/** A slider that is being dragged starts no gradients. In milliseconds. */
const SETTLING = 300;

/** The derivatives of one measure of one scene, worked out in the background. */
export class Sensitivity {
  /** Undefined while they are under way; a sentence if there are none. */
  found: Sensitivities | string | undefined;

  private question = '';
  private cancel: (() => void) | undefined;

  constructor(private readonly changed: () => void) {}

  /** Asking the same again does nothing. */
  ask(scene: string, measure: string): void {
    const question = `${measure}\n${scene}`;
    if (question === this.question) return;
    this.drop();
    this.question = question;
    this.found = undefined;
    const timer = setTimeout(() => {
      this.cancel = startJob({ scene, sensitivityOf: measure }, (reply) => {
        this.cancel = undefined;
        this.found = 'sensitivities' in reply ? reply.sensitivities : 'error' in reply ? reply.error : undefined;
        this.changed();
      });
    }, SETTLING);
    this.cancel = () => clearTimeout(timer);
  }

  /** Gives up what is under way. */
  drop(): void {
    if (!this.cancel) return;
    this.cancel();
    this.cancel = undefined;
    this.question = '';
  }
}
