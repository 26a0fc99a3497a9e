import type { Trial, Variables } from 'pliant-optimiser';
import type { Parameter } from 'pliant-wasm';
import type { Change, Design } from '../design/design';
import { namesIn } from '../design/parts';
import type { Scene } from '../design/scene';
import { withParameter } from '../design/sliders';
import { bodyPart, setInPart } from '../edit/parts';
import type { Player } from '../player/player';
import { type Goal, objectiveOf } from './goal';
import { type Reply, startJob } from './job';

/** How long a design stays on the stage before a better one cuts its run short, in milliseconds. */
const MIN_SHOW_TIME = { parameters: 4000, fill: 250 };

/** One optimisation run. Its best designs are previews, and only keeping one changes the design. */
export class Optimisation {
  /** Of every trial; undefined where one failed. */
  readonly values: (number | undefined)[] = [];
  /** The indices of the trials that improved on all earlier ones. */
  readonly improvements: number[] = [];
  state: 'running' | 'converged' | 'stopped' | 'closed' = 'running';
  error: string | undefined;
  /** Whether an edit or another preview has taken the stage from it. Its result can still be kept. */
  superseded = false;

  private readonly start: Scene;
  private readonly varied: Parameter[];
  private best: Float64Array | undefined;
  private shown: { values: Float64Array; scene: Scene; time: number } | undefined;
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
    this.start = design.shown.scene;
    const parameters = player.run?.layout.parameters ?? [];
    const names = variables.method === 'fill' ? [] : variables.vary;
    this.varied = names.flatMap((name) => parameters.filter((parameter) => parameter.name === name));
    this.stopJob = startJob({ scene: design.shown.text, task }, (reply) => this.receive(reply));
    this.unsubscribe = design.subscribe((change) => this.follow(change));
  }

  /** Whether the design differs from what it was. A fill's start is already another design. */
  get hasChanged(): boolean {
    return this.variables.method === 'fill' ? this.improvements.length > 0 : this.improvements.some((i) => i > 0);
  }

  /** Whether the design still has what was varied. A fill is for one mesh. */
  get canKeep(): boolean {
    const { design, variables, start } = this;
    if (design.broken) return false;
    if (variables.method !== 'fill')
      return variables.vary.every((name) => namesIn(design.scene, 'parameters').includes(name));
    const bodyIn = ({ bodies }: Scene) => JSON.stringify(bodies?.find(({ name }) => name === variables.body));
    return bodyIn(design.scene) === bodyIn(start);
  }

  stop(state: 'converged' | 'stopped' = 'stopped'): void {
    this.halt(state);
    this.show();
    this.changed();
  }

  keep(): void {
    const { design, best } = this;
    this.close();
    if (best) design.edit((scene) => this.applied(this.superseded ? scene : this.start, best));
    design.endPreview();
  }

  undo(): void {
    this.close();
    if (this.shown && !this.superseded) this.design.endPreview();
  }

  private follow(change: Change): void {
    const { preview, scene } = this.design;
    if (change === 'select') return;
    if (preview && preview.scene === this.shown?.scene) {
      // A gesture that is cancelled gives the stage back.
      this.superseded = false;
      this.changed();
      return;
    }
    const wasLeft = change === 'preview' && !preview && !this.superseded;
    if (change === 'load' || wasLeft || scene === this.shown?.scene || !this.hasChanged) {
      this.close();
      return;
    }
    this.superseded = true;
    if (this.state === 'running') this.halt('stopped');
    this.changed();
  }

  private close(): void {
    this.halt('closed');
    this.unsubscribe();
    this.changed();
  }

  private halt(state: Optimisation['state']): void {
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
    if (design) this.improvements.push(this.values.length);
    this.best = design ?? this.best;
    this.values.push(value);
  }

  private showIfDue(): void {
    const stay = MIN_SHOW_TIME[this.variables.method === 'fill' ? 'fill' : 'parameters'];
    if (!this.player.playing || performance.now() - (this.shown?.time ?? -Infinity) > stay) this.show();
  }

  private show(): void {
    const { best } = this;
    if (!best || best === this.shown?.values || !this.hasChanged) return;
    this.shown = { values: best, scene: this.applied(this.start, best), time: performance.now() };
    this.design.showPreview(this.shown.scene, 'The search’s best');
  }

  private applied(scene: Scene, values: Float64Array): Scene {
    const { variables } = this;
    if (variables.method === 'fill') return setInPart(scene, bodyPart(variables.body), ['fill'], [...values]);
    return this.varied.reduce((result, parameter, index) => withParameter(result, parameter, values[index], 5), scene);
  }
}
