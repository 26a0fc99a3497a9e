import type { Probe } from 'pliant-wasm';
import type { Run } from '../engine/protocol';
import { quantitiesOf, type Quantity, rowOf } from '../engine/quantities';

/** Beyond this many numbers, the history is decimated by two. */
const CAPACITY = 1_000_000;

/** The probes and signals of one run, step by step, in SI. */
export class ProbeHistory {
  readonly quantities: ReadonlyMap<string, Quantity>;
  private columns: number[][];
  private stride = 1;
  private steps = 0;

  constructor(
    { layout, frame }: Run,
    private readonly capacity = CAPACITY,
  ) {
    this.quantities = quantitiesOf(layout);
    this.columns = rowOf(frame).map((value) => [value]);
  }

  get times(): readonly number[] {
    return this.columns[0];
  }

  /** The components of the quantity with this name and unit; none if the run has no such quantity. */
  valuesOf({ name, unit }: Probe): (readonly number[])[] {
    const own = this.quantities.get(name);
    return own?.unit === unit ? this.columns.slice(own.column, own.column + own.size) : [];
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
