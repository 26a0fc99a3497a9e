import type { Parameter } from 'pliant-wasm';
import { Emitter } from '../emitter';
import type { Problem } from '../engine/problem';
import type { Engine, Grab, Run, Source, Values } from '../engine/protocol';
import { Pacer, watchableSpeed } from './pacer';
import type { ProbeHistory } from './probe-history';
import type { Recording, Snapshot } from './recording';
import { Session, type Setup, type Sweep } from './session';

/** A body that is let go has at least this many steps to settle in. */
const SETTLING_STEPS = 300;

/** What happens when a run reaches its duration. */
export type Ending = 'stop' | 'repeat' | 'continue';

export interface Settings {
  /** Simulated seconds a second; undefined picks a speed at which the run can be watched. */
  speed: number | undefined;
  ending: Ending;
  /** How long the last frame stays before the run repeats, in seconds. */
  linger: number;
}

/** The setup of a run, with the design that it belongs to. */
interface RunSetup extends Setup {
  /** Counts calls of `open`. */
  design: number;
}

/** Plays one scene on an engine, records it and replays it. It knows nothing of the DOM. */
export class Player extends Emitter {
  playing = false;
  settings: Readonly<Settings> = { speed: undefined, ending: 'stop', linger: 0 };
  /** The probes of an earlier run of this design, to compare with. */
  ghost: ProbeHistory | undefined;
  /** What the recording is of. It stays the same object when a run is only started again. */
  setup: Readonly<RunSetup> | undefined;

  private readonly session: Session<RunSetup>;
  private pacer = new Pacer();
  private next: RunSetup | undefined;
  /** The scene's values where they differ from the recording's: those adopted since, and a swept parameter's. */
  private own: Values = {};
  private designs = 0;
  private singleSteps = 0;
  /** The step on show, while that is not the latest. */
  private cursor: number | undefined;
  private trueSpeed = false;
  /** The step to which a grab has extended the run. */
  private extendedEnd = 0;
  private lingered = 0;

  /** `capacity` is that of each recording, in bytes. */
  constructor(
    readonly engine: Engine,
    capacity?: number,
  ) {
    super();
    this.session = new Session(
      engine,
      {
        isPlaying: () => this.playing,
        stepsWanted: (recording) => this.stepsWanted(recording),
        stepped: (count) => this.pacer.spend(count),
        opened: (setup) => this.opened(setup),
        changed: () => this.settle(),
      },
      capacity,
    );
  }

  get recording(): Recording | undefined {
    return this.setup?.design === this.designs ? this.session.recording : undefined;
  }

  get snapshot(): Snapshot | undefined {
    return this.recording?.at(this.cursor ?? Infinity);
  }

  /** What is on show: one run, or one for each value of a sweep. */
  get runs(): Run[] {
    return this.recording?.runsAt(this.cursor ?? Infinity) ?? [];
  }

  get run(): Run | undefined {
    return this.runs.at(0);
  }

  /** A mistake stays until the scene that may mend it has been built, so that it does not flicker during a stroke. */
  get problem(): Problem | undefined {
    return this.session.problem ?? this.recording?.buildError;
  }

  /** Whether the recording is only of the parts that could be built. */
  get unbuilt(): boolean {
    return this.recording?.buildError !== undefined;
  }

  /** Whether the engine has been at one request for seconds. */
  get stalled(): boolean {
    return this.session.stalled;
  }

  /** The values that replace the scene's own. */
  get parameters(): Values {
    return this.next?.values ?? {};
  }

  get sweep(): Sweep | undefined {
    return this.next?.sweep;
  }

  get grabbed(): Grab | undefined {
    return this.session.grab;
  }

  /** Whether an earlier moment than the latest is on show. */
  get reviewing(): boolean {
    return this.cursor !== undefined;
  }

  /** Simulated seconds a second, as wanted. */
  get speed(): number {
    const layout = this.recording?.layouts[0];
    return this.settings.speed ?? (layout ? watchableSpeed(layout.dt, layout.steps) : 1);
  }

  /** Simulated seconds a second, as measured. */
  get achievedSpeed(): number | undefined {
    return this.recording && this.pacer.achieved && this.pacer.achieved * this.recording.layouts[0].dt;
  }

  /** Whether the run has reached its end and stays there. */
  get finished(): boolean {
    return this.settings.ending === 'stop' && this.stepsLeft === 0;
  }

  /** The value that a parameter of the layout has now, which may not be the one that the run was built with. */
  valueFor({ name, value }: Parameter): number {
    return [this.parameters, this.own].find((values) => Object.hasOwn(values, name))?.[name] ?? value;
  }

  /** Another design. */
  open(scene: Source, { values = {}, sweep }: Partial<Omit<Setup, 'scene'>> = {}): void {
    this.ghost = undefined;
    this.own = {};
    this.pacer = new Pacer();
    this.restart({ scene, values, sweep, design: ++this.designs });
    this.changed();
  }

  /** The same design, changed. The run starts again, and a sweep ends. */
  edit(scene: Source): void {
    this.vary({ scene, values: {}, design: this.designs });
  }

  /** The same design, which now holds the values of `parameters`. A run that a slider has acted on goes on. */
  adopt(scene: Source): void {
    const setup = { scene, values: {}, sweep: this.sweep, design: this.designs };
    this.own = { ...this.own, ...this.parameters };
    if (this.recording?.touched && !this.session.loading && !this.session.problem) this.next = setup;
    else this.vary(setup);
    this.changed();
  }

  /** Frees the simulation. */
  async close(): Promise<void> {
    this.next = this.setup = this.ghost = undefined;
    const closed = this.session.close();
    this.pause();
    await closed;
  }

  /** A run that has ended or failed starts again. */
  play(): void {
    if (!this.reviewing && (this.finished || this.session.problem)) this.restart();
    this.playing = true;
    this.changed();
  }

  pause(): void {
    this.stop();
    this.changed();
  }

  /** Pauses and takes one step, past the duration too. */
  step(): void {
    if (this.cursor !== undefined) this.show(this.recording?.after(this.cursor).step ?? 0);
    else if (!this.session.problem) this.singleSteps++;
    this.pause();
  }

  stepBack(): void {
    this.seek(this.recording?.at((this.snapshot?.step ?? 0) - 1).step ?? 0);
  }

  /** Pauses at a step that has been taken. */
  seek(step: number): void {
    this.show(Math.max(step, 0));
    this.pause();
  }

  /** Shows the run so far from its start, at one simulated second a second. */
  replay(): void {
    this.seek(0);
    this.trueSpeed = this.reviewing;
    this.play();
  }

  /** Returns to the start and pauses. Parameters keep their values. */
  reset(): void {
    this.restart();
    this.pause();
  }

  /** A live parameter acts on the run in progress, and any other restarts it. An ended run plays again. */
  setParameter(name: string, value: number): void {
    const { next, recording } = this;
    if (!next) return;
    const sweep = next.sweep?.name === name ? undefined : next.sweep;
    const setup = { ...next, sweep, values: { ...next.values, [name]: value } };
    const live = recording?.layouts[0].parameters.some((parameter) => parameter.name === name && parameter.live);
    const running = recording?.latest.step && !this.finished && !this.session.problem && !this.session.loading;
    if (live && running && sweep === next.sweep) {
      this.next = setup;
      this.show(Infinity);
      this.session.setParameter(name, value);
      this.changed();
    } else {
      this.vary(setup);
    }
  }

  /** Plays a variant for each of a parameter's values, or else the one run again. */
  setSweep(sweep: Sweep | undefined): void {
    const swept = this.run?.layout.parameters.find(({ name }) => name === sweep?.name);
    if (swept) this.own = { ...this.own, [swept.name]: this.valueFor(swept) };
    this.playing = true;
    if (this.next) this.vary({ ...this.next, sweep });
  }

  /** Pulls a node of the latest frame towards a point, and plays. Undefined lets go. */
  grab(grab: Grab | undefined): void {
    const { session, recording } = this;
    if (grab) this.playing = true;
    if (session.grab && recording) this.extendedEnd = recording.latest.step + SETTLING_STEPS;
    session.grab = grab;
    this.changed();
  }

  configure(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.changed();
  }

  /** The clock, in seconds. Call it at every animation frame while playing. */
  tick(time: number): void {
    const { pacer, recording } = this;
    if (!this.playing || !recording) return;
    this.session.frameTime = pacer.tick(time, (this.trueSpeed ? 1 : this.speed) / recording.layouts[0].dt);
    if (this.cursor === undefined) {
      this.lingered = this.stepsLeft === 0 ? this.lingered + this.session.frameTime : 0;
      if (this.lingered > this.settings.linger) this.changed();
      else void this.session.work();
      return;
    }
    this.show(this.cursor + pacer.due);
    pacer.spend(pacer.due);
    if (!this.reviewing && this.trueSpeed) this.stop();
    this.changed();
  }

  private get stepsLeft(): number {
    const { recording } = this;
    if (!recording || this.session.loading || this.grabbed || this.settings.ending === 'continue') return Infinity;
    return Math.max(0, Math.max(recording.layouts[0].steps, this.extendedEnd) - recording.latest.step);
  }

  private show(step: number): void {
    this.cursor = step < (this.recording?.latest.step ?? 0) ? step : undefined;
  }

  private stop(): void {
    this.playing = this.trueSpeed = false;
    this.pacer.stop();
  }

  // Rebuilds, because Simulation::reset would drop the parameters. The bits match `pliant run --set`.
  private restart(setup = this.next): void {
    this.next = setup;
    this.cursor = undefined;
    this.trueSpeed = false;
    this.singleSteps = this.extendedEnd = this.lingered = 0;
    this.pacer.stop();
    if (setup) this.session.start(setup);
  }

  private vary(setup: RunSetup): void {
    if (this.finished || this.session.problem) this.playing = true;
    this.restart(setup);
    this.changed();
  }

  /** The many short runs of a dragged slider do not displace the ghost. */
  private opened(setup: RunSetup): void {
    const { recording, ghost } = this;
    if (recording?.histories.length === 1 && (setup !== this.setup || recording.touched)) {
      const [history] = recording.histories;
      const whole = recording.latest.step >= recording.layouts[0].steps;
      if (whole || history.times.length > (ghost?.times.length ?? 1)) this.ghost = history;
    }
    if (setup === this.next)
      this.own = Object.fromEntries(Object.entries(this.own).filter(([name]) => name === setup.sweep?.name));
    this.setup = setup;
    this.cursor = undefined;
  }

  private stepsWanted({ layouts: [{ steps }], latest }: Recording): number {
    if (this.singleSteps > 0) {
      this.singleSteps--;
      return 1;
    }
    if (!this.playing || this.reviewing) return 0;
    if (latest.step === 0) return 1;
    const toEnd = steps > latest.step ? steps - latest.step : Infinity;
    return Math.min(this.pacer.due, toEnd, this.stepsLeft);
  }

  private changed(): void {
    this.settle();
    void this.session.work();
  }

  /** Ends or repeats a run that can go no further, and tells the listeners. */
  private settle(): void {
    if (this.playing && !this.reviewing && (this.session.problem ?? this.stepsLeft === 0)) {
      if (this.settings.ending !== 'repeat' || this.session.problem) this.stop();
      else if (this.lingered >= this.settings.linger) this.restart();
    }
    this.notify();
  }
}
