// The line above a plot: its title and readings, or the choice of its axes.

import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { Check, ChevronDown, Minus, Plus } from 'lucide';
import { swatch } from '../controls/readouts';
import { AXES, type Quantity } from '../engine/quantities';
import { formatIn, inUnit, toDigits, type Unit, withUnit } from '../math/units';
import { button } from '../ui/button';
import { valueOf } from '../ui/choice';
import { icon, iconButton } from '../ui/icon';
import { type Palette, seriesColour } from '../view/palette';
import { type Axes, type Chart, isOfAnySize, TIME } from './curves';

export function caption(chart: Chart, unit: Unit, palette: Palette, swept: boolean, choose: () => void) {
  const { title, y, curves } = chart;
  const readings = chart.readings.map((reading) => reading.y);
  const reading = (value: number, index: number) =>
    html`<span>${swatch(seriesColour(palette, index))}${swept ? '' : `${AXES[index]} `}${inUnit(value, unit)}</span> `;
  const note = swept
    ? unit.symbol
    : curves.some(({ style }) => style === 'dashed')
      ? html`<i class="ghost" title="The last run"></i><span>last run</span>`
      : '';
  const single = isOfAnySize(y) ? withUnit(toDigits(readings[0] / unit.size, 4), unit) : formatIn(readings, unit);
  const name = html`<b>${title} <small>${note}</small></b
    >${icon(ChevronDown)}`;
  return html`<figcaption title="${title}: ${y.type.replaceAll('_', ' ')}">
    ${button('axes', name, choose, { label: `Choose the axes of ${title}`, tip: 'Choose the axes' })}
    <span class="reading"> ${readings.length > 1 ? [readings.map(reading), swept ? '' : unit.symbol] : single} </span>
  </figcaption>`;
}

/** About how long its caption is, whatever the values. */
export function lettersOf({ title, readings }: Chart): number {
  return Math.min(title.length, 32) + 6 + (readings.length > 2 ? 8 : 9.5) * readings.length;
}

export interface Choices {
  /** Puts these in the plot's place. */
  replace: (plots: Axes[]) => void;
  removable: boolean;
  close: () => void;
}

export function chooser(axes: Axes, quantities: Quantity[], { replace, removable, close }: Choices) {
  const menu = (axis: keyof Axes, offered: Quantity[]) =>
    html`<select
      aria-label="${axis.toUpperCase()} axis"
      @change=${(event: Event) => replace([{ ...axes, [axis]: valueOf(event) }])}
    >
      ${offered.map(({ name }) => html`<option value=${name} .selected=${live(name === axes[axis])}>${name === TIME ? 'time' : name}</option>`)}
    </select>`;
  const ys = quantities.filter(({ name }) => name !== TIME || name === axes.y);
  const xs = quantities.filter(({ size }) => size === 1);
  return html`<figcaption class="chooser" @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && close()}>
    ${menu('y', ys)} <span>vs</span> ${menu('x', xs)} ${iconButton('Add a plot', Plus, () => replace([axes, axes]))}
    ${removable ? iconButton('Remove this plot', Minus, () => replace([])) : nothing}
    ${iconButton('Keep these axes', Check, close)}
  </figcaption>`;
}
