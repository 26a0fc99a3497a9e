import { html } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import type { Parameter } from 'pliant-wasm';
import { numberEntry } from '../controls/number-entry';
import { rangeToTry } from '../engine/parameters';
import type { Engine } from '../engine/protocol';
import { type Unit, unitOf } from '../math/units';
import { valueOf } from '../ui/choice';
import { checkbox } from '../ui/inputs';
import type { GridRequest, Range } from './job';

/** One parameter's row of the form. The count is kept as typed. */
interface Row extends Omit<Range, 'count'> {
  name: string;
  label: string;
  unit: Unit;
  count: string;
  isOn: boolean;
}

function firstRow(parameter: Parameter, isOn: boolean): Row {
  const [from, to] = rangeToTry(parameter);
  return { name: parameter.name, label: parameter.label, unit: unitOf(parameter), from, to, count: '16', isOn };
}

const rangeOf = ({ from, to, count }: Row): Range => ({ from, to, count: parseFloat(count) });

/** Which parameters to vary, and over what. */
export class SweepForm {
  private rows: Row[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly changed: () => void,
  ) {}

  get sweep(): GridRequest['sweep'] {
    return Object.fromEntries(this.rows.filter(({ isOn }) => isOn).map((row) => [row.name, rangeOf(row)]));
  }

  get isFilledIn(): boolean {
    return Object.values(this.sweep).every(({ count }) => Number.isInteger(count) && count > 0);
  }

  /** Rebuilds the rows. Typed ranges are kept unless another design was opened. */
  setParameters(parameters: Parameter[], isAnotherDesign: boolean): void {
    const old = isAnotherDesign ? [] : this.rows;
    this.rows = parameters.map(
      (parameter, i) =>
        old.find(({ name, unit }) => name === parameter.name && unit.symbol === parameter.unit) ??
        firstRow(parameter, i === 0),
    );
  }

  view() {
    if (this.rows.length === 0) {
      return html`<p>A batch varies parameters, and this design has none. Add one under Design, in Parts.</p>`;
    }
    return html`<div class="ranges">
      <span></span><small>from</small><small>to</small><span></span><small>values</small>
      ${this.rows.map((row) => this.row(row))}
    </div>`;
  }

  private row(row: Row) {
    const { name, label, unit, isOn } = row;
    const change = (changes: Partial<Row>) => {
      Object.assign(row, changes);
      this.changed();
    };
    const end = (key: 'from' | 'to') =>
      numberEntry(this.engine, { label: `${name} ${key}`, value: row[key], unit, span: row.to - row.from }, (si) =>
        change({ [key]: si, isOn: true }),
      );
    const recount = (event: Event) => change({ count: valueOf(event), isOn: true });
    return html`<div class=${isOn ? 'range' : 'range off'}>
      <label title=${label}>${checkbox(`Vary ${name}`, isOn, (on) => change({ isOn: on }))}${name}</label>
      ${end('from')} ${end('to')} <span>${unit.symbol}</span>
      <input type="number" aria-label="Values of ${name}" .value=${live(row.count)} @input=${recount} />
    </div>`;
  }
}
