import { html, nothing } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import { type Column, digitsOf, headingOf } from './columns';
import type { Result } from './job';

/** As in batch.css. */
const ROW_HEIGHT = 26;
/** Virtual scrolling: only this many rows, around the visible ones, are in the DOM. */
const ROWS_DRAWN = 60;

interface Field {
  key: string;
  heading: string;
  isText?: boolean;
  read: (result: Result) => number | string | undefined;
  show: (result: Result) => string;
}

function numberField(column: Column): Field {
  return { ...column, heading: headingOf(column), show: (result) => digitsOf(column, column.read(result)) };
}

function textField(key: string, heading: string, read: (result: Result) => string): Field {
  return { key, heading, isText: true, read, show: read };
}

function statusOf({ status, unconverged_steps }: Result): string {
  return status === 'ok' && unconverged_steps > 0 ? 'unconverged' : status.split(':')[0];
}

/** The table of results. Clicking a heading sorts, and clicking a row replays. */
export class ResultTable {
  private order = { key: 'index', sign: 1 };
  private firstDrawn = 0;
  private sorted: { rows: Result[]; by: string } = { rows: [], by: '' };

  constructor(
    private readonly pick: (result: Result) => void,
    private readonly changed: () => void,
  ) {}

  view(results: readonly Result[], columns: Column[], hasScenes: boolean, selected?: Result) {
    const fields: Field[] = [
      { key: 'index', heading: '#', read: ({ index }) => index, show: ({ index }) => String(index) },
      ...(hasScenes ? [textField('scene', 'scene', ({ scene }) => scene)] : []),
      ...Object.keys(results.at(0)?.labels ?? {}).map((name) =>
        textField(`label ${name}`, name, (r) => r.labels[name]),
      ),
      ...columns.map(numberField),
      textField('status', 'status', statusOf),
    ];
    const rows = this.sort(results, fields);
    const first = Math.min(this.firstDrawn, rows.length);
    const drawn = rows.slice(first, first + ROWS_DRAWN);
    const gap = (count: number) =>
      html`<tr aria-hidden="true" style=${styleMap({ height: `${count * ROW_HEIGHT}px` })}></tr>`;
    return html`<div class="results" @scroll=${this.scrolled}>
      <table aria-label="Results" aria-rowcount=${rows.length + 1}>
        <thead>
          <tr>
            ${fields.map((field) => this.heading(field))}
          </tr>
        </thead>
        <tbody>
          ${gap(first)} ${drawn.map((result, i) => this.row(result, first + i, fields, result === selected))}
          ${gap(rows.length - first - drawn.length)}
        </tbody>
      </table>
    </div>`;
  }

  private readonly scrolled = ({ target }: Event): void => {
    const first = Math.max(0, Math.floor((target as HTMLElement).scrollTop / ROW_HEIGHT) - ROWS_DRAWN / 4);
    if (first === this.firstDrawn) return;
    this.firstDrawn = first;
    this.changed();
  };

  /** Blanks come last either way, and equals in the order of their index. */
  private sort(results: readonly Result[], fields: Field[]): Result[] {
    const { key, sign } = this.order;
    const by = `${key} ${sign} ${results.length}`;
    if (by === this.sorted.by) return this.sorted.rows;
    const { read } = fields.find((field) => field.key === key) ?? fields[0];
    const compare = (a?: number | string, b?: number | string) => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return sign * (typeof a === 'string' ? a.localeCompare(String(b), 'en', { numeric: true }) : a - Number(b));
    };
    const keyed = results.map((result) => ({ result, value: read(result) }));
    keyed.sort((a, b) => compare(a.value, b.value) || a.result.index - b.result.index);
    this.sorted = { rows: keyed.map(({ result }) => result), by };
    return this.sorted.rows;
  }

  private heading({ key, heading, isText }: Field) {
    const sign = key === this.order.key ? this.order.sign : 0;
    const press = () => {
      this.order = { key, sign: sign === 1 ? -1 : 1 };
      this.changed();
    };
    return html`<th class=${isText ? 'text' : ''} aria-sort=${sign ? (sign > 0 ? 'ascending' : 'descending') : nothing}>
      <button type="button" @click=${press}>${heading}</button>
    </th>`;
  }

  private row(result: Result, rank: number, [index, ...fields]: Field[], isSelected: boolean) {
    return html`<tr
      class=${result.status === 'ok' ? '' : 'fault'}
      aria-rowindex=${rank + 2}
      aria-current=${isSelected}
      title=${result.status === 'ok' ? nothing : result.status}
      @click=${() => this.pick(result)}
    >
      <td><button type="button" aria-label="Replay design ${result.index}">${index.show(result)}</button></td>
      ${fields.map(({ isText, show }) => html`<td class=${isText ? 'text' : ''}>${show(result)}</td>`)}
    </tr>`;
  }
}
