import { type Problem, problemOf } from '../engine/problem';
import { type Engine, type Grab, newId, type Progress, type Source, type Values } from '../engine/protocol';
import { Recording } from './recording';

/**
 * How long the engine steps before it replies, in milliseconds, and so how long an edit waits. A page that is slow to
 * read the replies gets fewer, so that the solver is not left idle.
 */
const BUDGET = { least: 12, most: 100 };
/** A run is recorded in at least this many frames, and at least this many a simulated second, if it has the steps. */
const FRAMES_A_RUN = 240;
const FRAMES_A_SECOND = 60;
/** After this many milliseconds a request counts as stalled, and is given up if its run is no longer wanted. */
const STALL_TIMEOUT = 2500;

/** Values of one parameter, to be run side by side. */
export interface Sweep {
  name: string;
  values: readonly number[];
}

export interface Setup {
  scene: Source;
  values: Values;
  sweep?: Sweep;
}

/** The callbacks of a session's owner. */
export interface SessionOwner<RunSetup> {
  isPlaying(): boolean;
  /** How many steps to take now. */
  stepsWanted(recording: Recording): number;
  stepped(count: number): void;
  /** A recording of this is about to replace the session's. */
  opened(setup: RunSetup): void;
  changed(): void;
}

/**
 * Brings an engine to the run that is wanted, with one request at a time, so that a fast slider or brush cannot queue
 * up work: of the scenes that arrive during a request, only the last is built.
 */
export class Session<RunSetup extends Setup> {
  /** Of the last scene that was built. If that had a mistake, it holds the parts that could be. */
  recording: Recording | undefined;
  problem: Problem | undefined;
  grab: Grab | undefined;
  stalled = false;
  /** The seconds between the page's last two pictures. */
  frameTime = 0;

  private readonly id = newId();
  private readonly liveChanges = new Map<string, number>();
  private wanted: RunSetup | undefined;
  private starts = 0;
  private closed = false;
  private busy = false;
  private opening = false;
  private hasReplied = false;

  constructor(
    private readonly engine: Engine,
    private readonly owner: SessionOwner<RunSetup>,
    private readonly capacity?: number,
  ) {}

  /** Whether the recording is about to be replaced. */
  get loading(): boolean {
    return this.wanted !== undefined || this.opening;
  }

  start(setup: RunSetup): void {
    this.forget();
    this.closed = false;
    this.wanted = setup;
    this.giveUpIfStalled();
  }

  async close(): Promise<void> {
    this.forget();
    this.closed = true;
    this.recording = undefined;
    await this.engine.call('close', { id: this.id });
  }

  setParameter(name: string, value: number): void {
    this.liveChanges.set(name, value);
    if (this.recording) this.recording.touched = true;
  }

  async work(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    for (let request = this.nextRequest(); request; request = this.nextRequest()) {
      const timer = setTimeout(() => this.stall(), STALL_TIMEOUT);
      await request;
      clearTimeout(timer);
      this.opening = this.stalled = false;
      this.hasReplied = true;
      this.owner.changed();
    }
    this.busy = false;
  }

  private forget(): void {
    this.starts++;
    this.wanted = this.problem = this.grab = undefined;
    this.liveChanges.clear();
  }

  private stall(): void {
    this.stalled = true;
    this.giveUpIfStalled();
    this.owner.changed();
  }

  // The first request also waits for the download, which starting again would not hasten.
  private giveUpIfStalled(): void {
    if (this.stalled && this.wanted && this.hasReplied) this.engine.interrupt?.();
  }

  private nextRequest(): Promise<void> | undefined {
    const { id, starts, wanted, recording } = this;
    const fail = (error: unknown) => {
      if (starts === this.starts) this.problem ??= problemOf(error);
    };
    if (wanted) return this.open(wanted, fail).catch(fail);
    if (!recording || this.problem) return undefined;
    for (const [name, value] of this.liveChanges) {
      this.liveChanges.delete(name);
      return this.engine.call('setParameter', { id, name, value }).catch(fail);
    }
    const steps = this.owner.stepsWanted(recording);
    return steps > 0 ? this.advance(recording, steps).catch(fail) : undefined;
  }

  private async open(setup: RunSetup, fail: (error: unknown) => void): Promise<void> {
    const { id, engine, starts } = this;
    const { scene, values, sweep } = setup;
    this.wanted = undefined;
    this.opening = true;
    const variants = sweep?.values.map((value) => ({ ...values, [sweep.name]: value })) ?? [values];
    const building = engine.call('open', { id, scene, variants });
    // So that an edit is answered at once, the first step waits neither for the clock nor for the page.
    const firstStep = this.owner.isPlaying() ? engine.call('advance', { id, steps: 1 }).catch(() => []) : [];

    let buildError: Problem | undefined;
    const opened = await building.catch(async (error: unknown) => {
      buildError = problemOf(error);
      if (buildError.kind !== 'input') throw error;
      const parts = await engine.call('buildPartial', { scene, values }).catch(() => undefined);
      fail(error);
      return parts && [parts];
    });
    // A superseded scene is still shown, or nothing would be during a long drag.
    if (!opened || this.closed) return;
    const recording = Object.assign(new Recording(opened, this.capacity), { buildError });
    this.owner.opened(setup);
    this.recording = recording;
    this.owner.changed();
    this.record(recording, await firstStep, starts);
  }

  private async advance(recording: Recording, steps: number): Promise<void> {
    const { id, grab, starts } = this;
    if (grab) recording.touched = true;
    const [layout] = recording.layouts;
    const stride = Math.ceil(Math.min(layout.steps / FRAMES_A_RUN, 1 / (FRAMES_A_SECOND * layout.dt)));
    const budget = Math.min(Math.max(750 * this.frameTime, BUDGET.least), BUDGET.most);
    this.record(recording, await this.engine.call('advance', { id, steps, budget, stride, grab }), starts);
  }

  /** `starts` is the count at the time of the request. */
  private record(recording: Recording, reports: Progress[], starts: number): void {
    if (starts !== this.starts) return;
    const before = recording.latest.step;
    for (const report of reports) recording.add(report);
    const { step, frames } = recording.latest;
    this.owner.stepped(step - before);
    if (frames.every(({ problem }) => problem)) this.problem = frames[0].problem;
  }
}
