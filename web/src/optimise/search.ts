import type { Trial, Variables } from 'pliant-optimiser';
import type { Design } from '../design/design';
import { withParameter } from '../design/names';
import { setIn } from '../design/path';
import type { Scene } from '../design/scene';
import type { Player } from '../player/player';
import { type Goal, objectiveOf } from './goal';
import { startJob } from './job';
import type { Reply } from './protocol';

/** How long a design stays on the stage before a better one cuts its run short, in milliseconds. */
const STAY = { parameters: 4000, fill: 250 };

/** One search. It writes its best designs into the open one as a single edit, which can be kept or undone. */
export class Search {
  /** Of every trial; undefined where one failed. */
  readonly values: (number | undefined)[] = [];
  /** The trials that were the best when they were made. */
  readonly records: number[] = [];
  best: Float64Array | undefined;
  state: 'running' | 'converged' | 'stopped' | 'closed' = 'running';
  error: string | undefined;

  private shown: Float64Array | undefined;
  private shownAt = -Infinity;
  private editing = false;
  private readonly stopJob: () => void;
  private readonly unsubscribe: () => void;
  private readonly timer = setInterval(() => this.showIfDue(), 100);

  constructor(
    private readonly design: Design,
    private readonly player: Player,
    readonly goal: Goal,
    readonly variables: Variables,
    private readonly changed: () => void,
  ) {
    const task = { ...objectiveOf(goal), ...variables };
    this.stopJob = startJob({ scene: design.text, task }, (reply) => this.receive(reply));
    // Any other edit takes over: what is on the stage stays, as a step that can be undone.
    this.unsubscribe = design.subscribe((change) => {
      if (change !== 'select' && !this.editing) this.close();
    });
  }

  /** Whether the design differs from what it was. A fill's start is already another design. */
  get hasChanged(): boolean {
    return this.variables.method === 'fill' ? this.records.length > 0 : this.records.some((trial) => trial > 0);
  }

  stop(state: 'converged' | 'stopped' = 'stopped'): void {
    this.halt(state);
    this.show();
    this.changed();
  }

  keep(): void {
    this.show();
    this.close();
    this.design.endGesture();
  }

  undo(): void {
    this.close();
    this.design.cancelGesture(this);
  }

  private close(): void {
    this.halt('closed');
    this.unsubscribe();
    this.changed();
  }

  private halt(state: Search['state']): void {
    this.state = state;
    this.stopJob();
    clearInterval(this.timer);
  }

  private receive(reply: Reply): void {
    if ('error' in reply) this.error = reply.error;
    if ('trials' in reply) reply.trials.forEach((trial) => this.count(trial));
    else this.stop('error' in reply ? 'stopped' : 'converged');
    this.changed();
  }

  private count({ value, design }: Trial): void {
    if (design) this.records.push(this.values.length);
    this.best = design ?? this.best;
    this.values.push(value);
  }

  private showIfDue(): void {
    const stay = STAY[this.variables.method === 'fill' ? 'fill' : 'parameters'];
    if (!this.player.playing || performance.now() - this.shownAt > stay) this.show();
  }

  private show(): void {
    const { best, variables } = this;
    if (!best || best === this.shown || !this.hasChanged) return;
    const change = (scene: Scene) =>
      variables.method === 'fill'
        ? setIn(
            scene,
            ['bodies', scene.bodies?.findIndex(({ name }) => name === variables.body) ?? 0, 'fill'],
            [...best],
          )
        : variables.vary.reduce((result, name, index) => withParameter(result, name, best[index], 5), scene);
    this.editing = true;
    this.design.edit(change, { gesture: this });
    this.editing = false;
    this.shown = best;
    this.shownAt = performance.now();
  }
}
