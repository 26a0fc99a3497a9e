import type { Probe } from 'pliant-wasm';
import type { Run } from '../engine/protocol';

/** Beyond this many numbers, the history is decimated by two. */
const CAPACITY = 1_000_000;

/** The probes of one run, step by step, in SI. */
export class ProbeHistory {
  readonly probes: readonly Probe[];
  /** The times, and then each component of each probe. */
  private columns: number[][];
  private stride = 1;
  private steps = 0;

  constructor(
    { layout, frame }: Run,
    private readonly capacity = CAPACITY,
  ) {
    this.probes = layout.probes;
    this.columns = [frame.time, ...frame.probes.flatMap((values) => [...values])].map((value) => [value]);
  }

  get times(): readonly number[] {
    return this.columns[0];
  }

  /** The components of the probe with this name and unit; none if the run has no such probe. */
  valuesOf({ name, unit }: Probe): (readonly number[])[] {
    let first = 1;
    for (const probe of this.probes) {
      if (probe.name === name && probe.unit === unit) return this.columns.slice(first, first + probe.size);
      first += probe.size;
    }
    return [];
  }

  add(rows: Float64Array): void {
    const width = this.columns.length;
    for (let row = 0; row < rows.length; row += width) {
      if (++this.steps % this.stride !== 0) continue;
      this.columns.forEach((column, index) => column.push(rows[row + index]));
      if (this.times.length * width <= this.capacity) continue;
      this.columns = this.columns.map((column) => column.filter((_, index) => index % 2 === 0));
      this.stride *= 2;
    }
  }
}
