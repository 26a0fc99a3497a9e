import { html } from 'lit/html.js';
import type { Parameter } from 'pliant-wasm';
import { rangeToTry } from '../engine/parameters';
import { tidy, type Unit } from '../math/units';
import type { Player } from '../player/player';
import type { Sweep } from '../player/session';
import { choice } from '../ui/choice';
import { numberEntry } from './number-entry';

const COUNTS = [2, 3, 4, 5, 6].map((count) => [count, String(count)] as const);

function evenSweep(name: string, from: number, to: number, count: number): Sweep {
  const valueAt = (share: number) => tidy(from * (1 - share) + to * share);
  return { name, values: Array.from({ length: count }, (_, index) => valueAt(index / (count - 1))) };
}

/** A variant at 0 would mostly lie still, so that is left out. */
export function firstSweep(parameter: Parameter): Sweep {
  const [from, to] = rangeToTry(parameter);
  return evenSweep(parameter.name, from || to / 4, to, 4);
}

/** Takes the place of a parameter's slider while it is swept. */
export function sweepForm(player: Player, { name, values }: Sweep, unit: Unit) {
  const ends = [values[0], values[values.length - 1]];
  const change = (from: number, to: number, count: number) => player.setSweep(evenSweep(name, from, to, count));

  function end(index: number, label: string) {
    const move = (si: number) => {
      const [from, to] = ends.map((value, other) => (other === index ? si : value));
      change(from, to, values.length);
    };
    return numberEntry(player.engine, { label, value: ends[index], unit, span: Math.max(...ends.map(Math.abs)) }, move);
  }

  return html`<div class="sweep entry row">
    ${end(0, 'Sweep from')} to ${end(1, 'Sweep to')} <span>${unit.symbol}</span>
    ${choice('Variants', COUNTS, values.length, (count) => change(ends[0], ends[1], count))}
  </div>`;
}
