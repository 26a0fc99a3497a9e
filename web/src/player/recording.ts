import type { Problem } from '../engine/problem';
import type { Frame, Progress, Run, SkinnedLayout } from '../engine/protocol';
import { ProbeHistory } from './probe-history';

/** The frames kept for scrubbing take at most about this many bytes. */
const CAPACITY = 96e6;
/** What a small array costs beside its numbers, in bytes. */
const OVERHEAD = 200;

/** A frame for each variant. */
export interface Snapshot {
  step: number;
  frames: Frame[];
}

function bytesOf({ frames }: Snapshot): number {
  const arrays = frames.flatMap(({ bodies, parts, commands, probes, signals }) => [
    ...bodies.flatMap(({ positions, fields }) => [positions, ...Object.values(fields).map(({ values }) => values)]),
    ...commands.flatMap((values) => Object.values(values)),
    ...parts.map(({ items }) => items),
    ...probes,
    signals,
  ]);
  return arrays.reduce((sum, array) => sum + OVERHEAD + (array?.byteLength ?? 0), 0);
}

/** A run so far. As it outgrows its memory, it keeps frames further and further apart. */
export class Recording {
  readonly layouts: SkinnedLayout[];
  readonly histories: ProbeHistory[];
  latest: Snapshot;
  /** Whether a slider or a grab has acted on it, so that the scene alone would not repeat it. */
  touched = false;
  /** If the scene failed to build, the recording holds only its valid parts, at rest. */
  buildError: Problem | undefined;
  bytes = 0;

  private readonly finalHashes: (string | undefined)[] = [];
  private snapshots: Snapshot[] = [];
  /** One snapshot is kept from each span of this many steps. */
  private spacing = 1;

  constructor(
    starts: Run[],
    private readonly capacity = CAPACITY,
  ) {
    this.layouts = starts.map(({ layout }) => layout);
    this.histories = starts.map((start) => new ProbeHistory(start));
    this.latest = { step: 0, frames: starts.map(({ frame }) => frame) };
    this.keep(this.latest);
  }

  /** Of each variant's state at the end of its duration. None once it has been touched. */
  get hashes(): readonly (string | undefined)[] {
    return this.touched ? [] : this.finalHashes;
  }

  add({ step, frames, samples }: Progress): void {
    samples.forEach((rows, variant) => this.histories[variant].add(rows));
    frames.forEach(({ hash }, variant) => (this.finalHashes[variant] ??= hash));
    this.latest = { step, frames };
    this.keep(this.latest);
    while (this.bytes > this.capacity && this.snapshots.length > 2) {
      this.spacing *= 2;
      this.bytes = 0;
      for (const snapshot of this.snapshots.splice(0)) this.keep(snapshot);
    }
  }

  /** The last snapshot that is not after this step. */
  at(step: number): Snapshot {
    return step >= this.latest.step ? this.latest : this.snapshots[this.indexAt(step)];
  }

  runsAt(step: number): Run[] {
    return this.at(step).frames.map((frame, index) => ({ layout: this.layouts[index], frame }));
  }

  /** The first snapshot after this step, or the latest. */
  after(step: number): Snapshot {
    return this.snapshots.at(this.indexAt(step) + 1) ?? this.latest;
  }

  private indexAt(step: number): number {
    let [low, high] = [0, this.snapshots.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.snapshots[middle].step <= step) low = middle;
      else high = middle;
    }
    return low;
  }

  private keep(snapshot: Snapshot): void {
    const span = ({ step }: Snapshot) => Math.floor(step / this.spacing);
    const last = this.snapshots.at(-1);
    if (last && span(last) === span(snapshot)) return;
    this.snapshots.push(snapshot);
    this.bytes += bytesOf(snapshot);
  }
}
