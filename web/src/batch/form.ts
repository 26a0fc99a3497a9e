import { html } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import type { Parameter } from 'pliant-wasm';
import { rangeToTry } from '../engine/parameters';
import { namedUnit, tidy, type Unit } from '../math/units';
import { valueOf } from '../ui/choice';
import type { GridRequest, Range } from './job';

/** One parameter's row of the form. The range is kept as typed, in the display unit. */
interface Row extends Record<keyof Range, string> {
  name: string;
  label: string;
  unit: Unit;
  isOn: boolean;
}

function firstRow(parameter: Parameter, isOn: boolean): Row {
  const { name, label } = parameter;
  const unit = namedUnit(parameter.unit);
  const [from, to] = rangeToTry(parameter).map((end) => String(tidy(end / unit.size)));
  return { name, label, unit, from, to, count: '16', isOn };
}

function rangeOf({ from, to, count, unit }: Row): Range {
  const inSi = (typed: string) => tidy(parseFloat(typed) * unit.size);
  return { from: inSi(from), to: inSi(to), count: parseFloat(count) };
}

/** Which parameters to vary, and over what. */
export class SweepForm {
  private rows: Row[] = [];

  constructor(private readonly changed: () => void) {}

  get sweep(): GridRequest['sweep'] {
    return Object.fromEntries(this.rows.filter(({ isOn }) => isOn).map((row) => [row.name, rangeOf(row)]));
  }

  get isFilledIn(): boolean {
    const isValid = ({ from, to, count }: Range) => Number.isFinite(to - from) && Number.isInteger(count) && count > 0;
    return Object.values(this.sweep).every(isValid);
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
    const field = (key: keyof Range, heading: string) => {
      const take = (event: Event) => change({ [key]: valueOf(event), isOn: true });
      return html`<input type="number" step="any" aria-label=${heading} .value=${live(row[key])} @input=${take} />`;
    };
    const toggle = () => change({ isOn: !row.isOn });
    return html`<div class=${isOn ? 'range' : 'range off'}>
      <label title=${label}>
        <input type="checkbox" aria-label="Vary ${name}" .checked=${live(isOn)} @change=${toggle} />${name}
      </label>
      ${field('from', `${name} from`)} ${field('to', `${name} to`)} <span>${unit.symbol}</span>
      ${field('count', `Values of ${name}`)}
    </div>`;
  }
}
