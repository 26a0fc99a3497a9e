import type { Field, Layout } from 'pliant-wasm';
import { isField } from '../engine/fields';
import { type Problem, problemOf } from '../engine/problem';
import type { Engine, Frame, Setup } from '../engine/protocol';
import { Pacer, watchableSpeed } from './pacer';

/** How long the engine steps before it sends a frame, in milliseconds. */
const FRAME_BUDGET = 25;

/** What happens when a run reaches its duration. */
export type Ending = 'stop' | 'repeat' | 'continue';

export interface Settings {
  /** Simulated seconds a second; undefined picks a speed at which the run can be watched. */
  speed: number | undefined;
  ending: Ending;
  /** The field that frames carry. */
  field: Field | undefined;
}

export interface Run {
  layout: Layout;
  frame: Frame;
  /** The same for every replay of one scene with the same parameters. */
  series: number;
}

let lastId = 0;

/**
 * Plays one scene on an engine, and knows nothing of the DOM. Its methods only note what is wanted. One request at a
 * time then brings the engine there, so a fast slider cannot queue up work.
 */
export class Player {
  run: Run | undefined;
  problem: Problem | undefined;
  playing = false;
  settings: Readonly<Settings> = { speed: undefined, ending: 'stop', field: 'stress' };

  private readonly id = ++lastId;
  private readonly listeners = new Set<() => void>();
  private pacer = new Pacer();
  private setup: Setup | undefined;
  private series = 0;
  private busy = false;
  private mustOpen = false;
  private singleSteps = 0;
  private askedField: Field | undefined;
  private readonly liveChanges = new Map<string, number>();

  constructor(private readonly engine: Engine) {}

  /** The values that replace the scene's own. */
  get parameters(): Readonly<Record<string, number>> {
    return this.setup?.parameters ?? {};
  }

  /** Simulated seconds a second, as measured. */
  get achievedSpeed(): number | undefined {
    return this.run && this.pacer.achieved && this.pacer.achieved * this.run.layout.dt;
  }

  /** Whether the run has reached its end and stays there. */
  get finished(): boolean {
    return this.settings.ending === 'stop' && this.stepsLeft === 0;
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  open(scene: Setup['scene']): void {
    this.setup = { scene, parameters: {} };
    this.run = undefined;
    this.pacer = new Pacer();
    this.series++;
    this.restart();
    this.changed();
  }

  /** Frees the simulation. */
  async close(): Promise<void> {
    this.setup = this.run = this.problem = undefined;
    this.pause();
    await this.engine.call('close', { id: this.id });
  }

  /** A run that has ended or failed starts again. */
  play(): void {
    if (this.finished || this.problem) this.restart();
    this.playing = true;
    this.changed();
  }

  pause(): void {
    this.stop();
    this.changed();
  }

  /** Pauses and takes one step, past the duration too. */
  step(): void {
    if (!this.problem) this.singleSteps++;
    this.pause();
  }

  /** Returns to the start and pauses. Parameters keep their values. */
  reset(): void {
    this.restart();
    this.pause();
  }

  /** A live parameter acts on the run in progress, and any other restarts it. An ended run plays again. */
  setParameter(name: string, value: number): void {
    if (!this.setup) return;
    this.setup.parameters = { ...this.setup.parameters, [name]: value };
    const live = this.run?.layout.parameters.some((parameter) => parameter.name === name && parameter.live);
    if (live && !this.finished && !this.problem) this.liveChanges.set(name, value);
    else this.startSeries();
    this.changed();
  }

  /** Gives every parameter the scene's own value again. */
  restoreParameters(): void {
    if (!this.setup) return;
    this.setup.parameters = {};
    this.startSeries();
    this.changed();
  }

  configure(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.changed();
  }

  /** The clock, in seconds. Call it at every animation frame while playing. */
  tick(time: number): void {
    if (!this.playing || !this.run) return;
    const { dt, steps } = this.run.layout;
    this.pacer.tick(time, (this.settings.speed ?? watchableSpeed(dt, steps)) / dt);
    void this.work();
  }

  private get stepsLeft(): number {
    if (!this.run || this.mustOpen || this.settings.ending === 'continue') return Infinity;
    return Math.max(0, this.run.layout.steps - this.run.frame.statistics.steps);
  }

  private stop(): void {
    this.playing = false;
    this.pacer.stop();
  }

  // Building anew, where Simulation::reset would drop the parameters, gives the bits of `pliant run --set`.
  private restart(): void {
    this.mustOpen = true;
    this.problem = undefined;
    this.singleSteps = 0;
    this.pacer.stop();
  }

  private startSeries(): void {
    if (this.finished || this.problem) this.playing = true;
    this.series++;
    this.restart();
  }

  private changed(): void {
    this.notify();
    void this.work();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }

  private async work(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    for (let request = this.nextRequest(); request; request = this.nextRequest()) {
      await request.catch((error: unknown) => this.fail(problemOf(error)));
      this.notify();
    }
    this.busy = false;
  }

  private fail(problem: Problem): void {
    if (this.mustOpen || !this.setup) return; // It belongs to a run that is no longer wanted.
    this.problem = problem;
    this.singleSteps = 0;
    this.stop();
  }

  private nextRequest(): Promise<void> | undefined {
    const { setup, run } = this;
    if (!setup) return undefined;
    if (this.mustOpen) return this.build(setup);
    // A run of an earlier series stays on show when its successor is refused, but the engine no longer has it.
    if (run?.series !== this.series) return undefined;

    for (const [name, value] of this.liveChanges) {
      this.liveChanges.delete(name);
      return this.engine.call('setParameter', { id: this.id, name, value });
    }
    if (this.singleSteps > 0) {
      this.singleSteps--;
      return this.advance(run, 1);
    }
    if (this.playing && this.stepsLeft === 0) return this.end();
    if (this.pacer.due > 0) return this.advance(run, Math.min(this.pacer.due, this.stepsLeft));
    if (this.askedField !== this.settings.field) return this.advance(run, 0);
    return undefined;
  }

  private end(): Promise<void> {
    if (this.settings.ending === 'repeat') this.restart();
    else this.stop();
    return Promise.resolve();
  }

  private async build(setup: Setup): Promise<void> {
    const { id, series } = this;
    this.mustOpen = false;
    this.liveChanges.clear();
    this.askedField = this.settings.field;
    const opened = await this.engine.call('open', { ...setup, id, field: this.askedField });
    if (setup !== this.setup) return;
    const { field } = opened.layout;
    if (!this.run && field !== '') this.settings = { ...this.settings, field: isField(field) ? field : undefined };
    this.run = { ...opened, series };
  }

  private async advance(run: Run, steps: number): Promise<void> {
    this.askedField = this.settings.field;
    const request = { id: this.id, steps, budget: FRAME_BUDGET, field: this.askedField };
    const { frame, problem } = await this.engine.call('advance', request);
    if (run !== this.run) return;
    this.pacer.spend(frame.statistics.steps - run.frame.statistics.steps);
    this.run = { ...run, frame };
    if (problem) this.fail(problem);
  }
}
