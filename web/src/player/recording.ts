import type { Layout } from 'pliant-wasm';
import type { Problem } from '../engine/problem';
import type { Frame, Progress, Run } from '../engine/protocol';
import { Trace } from './trace';

/** The frames kept for scrubbing take at most about this many bytes. */
const CAPACITY = 96e6;
/** What a small array costs beside its numbers, in bytes. */
const OVERHEAD = 200;

/** A frame for each variant. */
export interface Moment {
  step: number;
  frames: Frame[];
}

function bytesOf({ frames }: Moment): number {
  const arrays = frames.flatMap(({ bodies, colliders, commands, probes }) => [
    ...bodies.flatMap(({ positions, fields, contacts }) => [positions, contacts, ...Object.values(fields)]),
    ...commands.flatMap((values) => Object.values(values)),
    ...colliders,
    ...probes,
  ]);
  return arrays.reduce((sum, array) => sum + OVERHEAD + (array?.byteLength ?? 0), 0);
}

/** A run so far. As it outgrows its memory, it keeps frames further and further apart. */
export class Recording {
  readonly layouts: Layout[];
  readonly traces: Trace[];
  latest: Moment;
  /** Whether a slider or a grab has acted on it, so that the scene alone would not repeat it. */
  touched = false;
  /** If the scene has one, the recording holds only its sound parts, at rest. */
  mistake: Problem | undefined;
  bytes = 0;

  private readonly finalHashes: (string | undefined)[] = [];
  private moments: Moment[] = [];
  /** One moment is kept from each span of this many steps. */
  private spacing = 1;

  constructor(
    starts: Run[],
    private readonly capacity = CAPACITY,
  ) {
    this.layouts = starts.map(({ layout }) => layout);
    this.traces = starts.map((start) => new Trace(start));
    this.latest = { step: 0, frames: starts.map(({ frame }) => frame) };
    this.keep(this.latest);
  }

  /** Of each variant's state at the end of its duration. None once it has been touched. */
  get hashes(): readonly (string | undefined)[] {
    return this.touched ? [] : this.finalHashes;
  }

  add({ step, frames, samples }: Progress): void {
    samples.forEach((rows, variant) => this.traces[variant].add(rows));
    frames.forEach(({ hash }, variant) => (this.finalHashes[variant] ??= hash));
    this.latest = { step, frames };
    this.keep(this.latest);
    while (this.bytes > this.capacity && this.moments.length > 2) {
      this.spacing *= 2;
      this.bytes = 0;
      for (const moment of this.moments.splice(0)) this.keep(moment);
    }
  }

  /** The last moment that is not after this step. */
  at(step: number): Moment {
    return step >= this.latest.step ? this.latest : this.moments[this.indexAt(step)];
  }

  runsAt(step: number): Run[] {
    return this.at(step).frames.map((frame, index) => ({ layout: this.layouts[index], frame }));
  }

  /** The first moment after this step, or the latest. */
  after(step: number): Moment {
    return this.moments.at(this.indexAt(step) + 1) ?? this.latest;
  }

  private indexAt(step: number): number {
    let [low, high] = [0, this.moments.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.moments[middle].step <= step) low = middle;
      else high = middle;
    }
    return low;
  }

  private keep(moment: Moment): void {
    const span = ({ step }: Moment) => Math.floor(step / this.spacing);
    const last = this.moments.at(-1);
    if (last && span(last) === span(moment)) return;
    this.moments.push(moment);
    this.bytes += bytesOf(moment);
  }
}
