import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { styleMap } from 'lit/directives/style-map.js';
import { History, Pause, Play, SkipBack, StepForward } from 'lucide';
import { formatTime } from '../math/units';
import type { Ending, Player } from '../player/player';
import { button } from '../ui/button';
import { choice, valueOf } from '../ui/choice';
import { icon, iconButton } from '../ui/icon';

export const SPEEDS: [number | undefined, string][] = [
  [undefined, 'Auto speed'],
  [1, 'Real time'],
  [0.5, '0.5× speed'],
  [0.2, '0.2× speed'],
  [0.05, '0.05× speed'],
  [0.01, '0.01× speed'],
];

const ENDINGS: [Ending, string][] = [
  ['stop', 'Play once'],
  ['repeat', 'Repeat'],
  ['continue', 'Keep going'],
];

export function togglePlay(player: Player): void {
  if (player.playing) player.pause();
  else player.play();
}

function status({ recording, playing, reviewing, stalled, achievedSpeed }: Player): string {
  if (stalled) return 'Working…';
  if (!recording) return playing ? 'Loading…' : '';
  if (reviewing && !playing) return 'Recorded';
  return achievedSpeed ? `${reviewing ? 'Replay, ' : ''}${Number(achievedSpeed.toPrecision(2))}× real\u00a0time` : '';
}

/** The clock, over a slider that goes back through what has been recorded. */
export function timeline(player: Player) {
  const { recording, snapshot } = player;
  const { dt, steps } = recording?.layouts[0] ?? { dt: 1, steps: 1 };
  const [shown, recorded] = [snapshot?.step ?? 0, recording?.latest.step ?? 0];
  const last = Math.max(steps, recorded);
  const time = formatTime(shown * dt, steps * dt, dt);
  const end = formatTime(steps * dt, steps * dt, dt);

  // Frames may be several steps apart, and an arrow key must still reach the next.
  function scrub(event: Event): void {
    const step = Number(valueOf(event));
    (event.target as HTMLInputElement).value = String(Math.min(step, recorded));
    player.seek(step === shown + 1 ? (recording?.after(shown).step ?? 0) : step);
  }

  return html`<div class="timeline">
    <span role="timer" aria-label="Time"
      >${recording ? html`<b>${time.digits}</b> / ${end.digits} ${end.symbol}` : nothing}</span
    >
    <span class="speed">${status(player)}</span>
    <input
      type="range"
      aria-label="Scrub"
      aria-valuetext="${time.digits} ${time.symbol}"
      style=${styleMap({ '--shown': shown / last, '--recorded': recorded / last })}
      max=${last}
      .value=${live(String(shown))}
      @input=${scrub}
    />
  </div>`;
}

export function playButton(player: Player) {
  const label = player.playing ? 'Pause' : 'Play';
  return button('play', icon(player.playing ? Pause : Play), () => togglePlay(player), {
    label,
    tip: `${label} (Space)`,
  });
}

export function transport(player: Player) {
  const { settings, recording } = player;
  return html`
    <div class="transport row">
      <div class="buttons row">
        ${playButton(player)} ${iconButton('Reset', SkipBack, () => player.reset(), { keys: 'Shift+R' })}
        ${iconButton('Step', StepForward, () => player.step(), { keys: '.' })}
        ${iconButton('Replay at true speed', History, () => player.replay(), { disabled: !recording?.latest.step })}
      </div>
      ${timeline(player)}
      <div class="choices row">
        ${choice('Speed', SPEEDS, settings.speed, (speed) => player.configure({ speed }))}
        ${choice('At the end', ENDINGS, settings.ending, (ending) => player.configure({ ending }))}
      </div>
    </div>
  `;
}
