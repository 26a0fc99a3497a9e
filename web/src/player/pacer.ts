/** The backlog is capped at this many seconds of wall time, so that a slow solver does not rush to catch up. */
const MAX_DEBT = 0.25;
/** The achieved speed is the mean over about this long. */
const WINDOW = 1;

const MIN_PLAY_SECONDS = 4;
const MIN_STEP_RATE = 5;

/** Real time, or as much slower as a person needs to watch the run. In simulated seconds a second. */
export function watchableSpeed(dt: number, steps: number): number {
  return Math.max(Math.min(1, (dt * steps) / MIN_PLAY_SECONDS), dt * MIN_STEP_RATE);
}

/** A fixed-timestep accumulator: turns wall time into steps due, and measures the real rate. Times are in seconds. */
export class Pacer {
  private debt = 0;
  private last: number | undefined;
  private taken = 0;
  private samples: { time: number; taken: number }[] = [];

  /** Steps a second. It keeps its last value during a pause. */
  achieved: number | undefined;

  get due(): number {
    return Math.floor(this.debt);
  }

  /** Returns the time since the last tick. */
  tick(time: number, stepsPerSecond: number): number {
    const elapsed = time - (this.last ?? time);
    this.last = time;
    this.debt = Math.min(this.debt + elapsed * stepsPerSecond, 1 + MAX_DEBT * stepsPerSecond);
    return elapsed;
  }

  spend(steps: number): void {
    this.debt = Math.max(0, this.debt - steps);
    if (this.last === undefined) return;

    const now = { time: this.last, taken: (this.taken += steps) };
    this.samples.push(now);
    while (this.samples.length > 2 && now.time - this.samples[1].time >= WINDOW) this.samples.shift();
    const span = now.time - this.samples[0].time;
    if (span >= WINDOW / 4) this.achieved = (now.taken - this.samples[0].taken) / span;
  }

  /** Time does not count until the next tick. */
  stop(): void {
    this.debt = 0;
    this.last = undefined;
    this.samples = [];
  }
}
