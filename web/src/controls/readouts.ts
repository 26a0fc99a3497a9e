import { html, nothing } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import { COMMANDS } from '../design/scene';
import type { Frame, Run } from '../engine/protocol';
import { formatQuantity } from '../math/units';
import type { Player } from '../player/player';
import { sweepCaptions } from '../view/captions';
import { type Colour, cssColour, type Palette } from '../view/palette';
import { warnings } from './messages';

export function swatch(colour: Colour) {
  return html`<i class="swatch" style=${styleMap({ background: cssColour(colour) })}></i>`;
}

function table(heading: string, rows: unknown[]) {
  if (rows.length === 0) return nothing;
  return html`<section class="panel readout" aria-label=${heading}>
    <h2>${heading}</h2>
    <dl>${rows}</dl>
  </section>`;
}

function row(name: unknown, type: string, value: unknown) {
  return html`<div>
    <dt>${name} <small>${type.replaceAll('_', ' ')}</small></dt>
    <dd>${value}</dd>
  </div>`;
}

/** One that has a default is listed only when it differs from that. */
function formatCommands(type: string, commands: Frame['commands'][number], hasDepth: boolean): string {
  return Object.entries(commands)
    .flatMap(([key, values]) => {
      const [perMetre = '', whole = '', idle] = COMMANDS[`${type}.${key}`] ?? [];
      return values?.some((value) => value !== idle) ? [formatQuantity(values, hasDepth ? whole : perMetre)] : [];
    })
    .join(' · ');
}

/** Each actuator's current commands. The table doubles as the legend of their colours. */
function actuators({ layout, frame }: Run, palette: Palette) {
  const rows = layout.actuators.map(({ name, type }, i) =>
    row([swatch(palette.actuators[type]), name], type, formatCommands(type, frame.commands[i], layout.depth > 0)),
  );
  return table('Actuators', rows);
}

function stateHash({ recording }: Player) {
  const hash = recording?.hashes[0];
  if (hash) return html`<code title="The same as pliant run gives for this scene">${hash}</code>`;
  return html`<small>${recording?.touched ? 'none: the run was touched' : 'at the end of the run'}</small>`;
}

function statistics(player: Player, { layout, frame }: Run) {
  const elements = layout.bodies.reduce((sum, { pieces }) => sum + pieces.length, 0);
  const { steps, iterations } = frame.statistics;
  return table('Run', [
    row('Elements', '', elements.toLocaleString('en')),
    row('Iterations a step', '', steps > 0 ? (iterations / steps).toFixed(1) : '–'),
    row('State hash', '', stateHash(player)),
  ]);
}

export function readouts(player: Player, palette: Palette) {
  const { runs } = player;
  if (runs.length === 0 || runs[0].layout.bodies.length === 0) return nothing;
  const captions = sweepCaptions(player);
  const stopped = captions.flatMap((caption, i) => {
    const { problem } = runs[i].frame;
    return problem ? [`With ${caption}: ${problem.message}`] : [];
  });
  const details =
    runs.length === 1 && !player.unbuilt ? [actuators(runs[0], palette), statistics(player, runs[0])] : nothing;
  return [warnings(runs[0], stopped), details];
}
