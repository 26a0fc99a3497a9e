// A demo in words, for those who cannot see it.

import type { Layout } from 'pliant-wasm';
import { formatQuantity } from '../math/units';
import type { Player } from '../player/player';
import { sweepCaptions } from '../view/captions';

const MAX_PARTS = 8;

function sentence(lead: string, parts: string[]): string {
  const more = parts.length > MAX_PARTS ? `, and ${parts.length - MAX_PARTS} more` : '';
  return parts.length > 0 ? `${lead}: ${parts.slice(0, MAX_PARTS).join(', ')}${more}.` : '';
}

/** The scene's own description, or else its parts. */
export function describeScene({ description, bodies, actuators, colliders }: Layout): string {
  const solids = bodies.map(({ name, kind }) => `${name} (${kind})`);
  const drives = actuators.map(({ name, type }) => `${name} (${type})`);
  const obstacles = colliders.map(({ name, shape }) => `${name} (${shape})`);
  const parts = [sentence('Bodies', solids), sentence('Driven or held by', drives), sentence('Obstacles', obstacles)];
  return description || parts.filter(Boolean).join(' ');
}

/** The probes of the moment on show. */
export function describeOutcome(player: Player): string {
  const captions = sweepCaptions(player);
  const outcomes = player.runs.map(({ layout, frame }, variant) =>
    sentence(
      captions.length > 0 ? `With ${captions[variant]}` : 'At the end',
      layout.probes.map(({ name, unit }, index) => `${name} is ${formatQuantity(frame.probes[index], unit)}`),
    ),
  );
  return outcomes.join(' ').trim() || 'The run has ended.';
}
