import { html, nothing } from 'lit/html.js';
import type { Frame } from '../engine/protocol';
import type { Run } from '../player/player';
import type { Palette } from '../view/palette';
import { swatch } from './colouring';
import { formatQuantity } from './units';

const COMMAND_UNITS: Partial<Record<string, string>> = {
  pressure: 'Pa',
  tension: 'N/m',
  force: 'N/m',
  reel: 'm',
  length: 'm',
  translation: 'm',
  angle: 'rad',
  field: 'T',
};

/** These are listed only when they differ from the value that does nothing. */
const IDLE_VALUES: Partial<Record<string, number>> = { translation: 0, angle: 0, transverse: 1 };

function table(heading: string, rows: unknown[]) {
  if (rows.length === 0) return nothing;
  return html`<section class="panel" aria-label=${heading}>
    <h2>${heading}</h2>
    <dl>${rows}</dl>
  </section>`;
}

function row(name: unknown, type: string, value: string) {
  return html`<div>
    <dt>${name} <small>${type.replaceAll('_', ' ')}</small></dt>
    <dd>${value}</dd>
  </div>`;
}

export function probes({ layout, frame }: Run) {
  const rows = layout.probes.map(({ name, type, unit }, i) => row(name, type, formatQuantity(frame.probes[i], unit)));
  return table('Probes', rows);
}

function formatCommands(commands: Frame['commands'][number]): string {
  return Object.entries(commands)
    .flatMap(([key, values]) =>
      values?.some((value) => value !== IDLE_VALUES[key]) ? [formatQuantity(values, COMMAND_UNITS[key] ?? '')] : [],
    )
    .join(' · ');
}

/** What each actuator is told to do. It is also the key to their colours. */
export function actuators({ layout, frame }: Run, palette: Palette) {
  const rows = layout.actuators.map(({ name, type }, i) =>
    row([swatch(palette.actuators[type]), name], type, formatCommands(frame.commands[i])),
  );
  return table('Actuators', rows);
}
