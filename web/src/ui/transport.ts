import { html } from 'lit/html.js';
import type { Ending, Player } from '../player/player';
import { choice } from './choice';
import { fittingUnit } from './units';

const ICONS = {
  play: 'M8 5v14l11-7z',
  pause: 'M7 5h3.5v14H7zm6.5 0H17v14h-3.5z',
  step: 'M6 6v12l9-6zm10 0h2.5v12H16z',
  reset: 'M12 2v3a7.5 7.5 0 1 1-7.5 7.5h2.3A5.2 5.2 0 1 0 12 7.3v3L7 6.15z',
};

const SPEEDS: [number | undefined, string][] = [
  [undefined, 'Auto'],
  [1, 'Real time'],
  [0.5, '0.5×'],
  [0.2, '0.2×'],
  [0.05, '0.05×'],
  [0.01, '0.01×'],
];

const ENDINGS: [Ending, string][] = [
  ['stop', 'Stop'],
  ['repeat', 'Repeat'],
  ['continue', 'Carry on'],
];

export function togglePlay(player: Player): void {
  if (player.playing) player.pause();
  else player.play();
}

function button(label: string, key: string, icon: string, press: () => void) {
  return html`
    <button type="button" aria-label=${label} aria-keyshortcuts=${key} title="${label} (${key})" @click=${press}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon} /></svg>
    </button>
  `;
}

function clock({ run, playing, achievedSpeed }: Player) {
  if (!run) return html`<div class="clock">${playing ? 'Loading…' : ''}</div>`;
  const { layout, frame } = run;
  const unit = fittingUnit('s', layout.steps * layout.dt);
  const decimals = Math.max(0, Math.ceil(-Math.log10(layout.dt / unit.size) - 1e-9));
  const show = (time: number) => (time / unit.size).toFixed(decimals);
  const speed = achievedSpeed && `${Number(achievedSpeed.toPrecision(2))}× real time`;
  return html`
    <div class="clock">
      <span role="timer" aria-label="Time"
        ><b>${show(frame.time)}</b> / ${show(layout.steps * layout.dt)} ${unit.symbol}</span
      >
      <span class="speed">${speed}</span>
      <progress aria-label="Progress" max=${layout.steps} value=${frame.statistics.steps}></progress>
    </div>
  `;
}

export function transport(player: Player) {
  const { playing, settings } = player;
  return html`
    <div class="transport">
      <div class="buttons">
        ${button(playing ? 'Pause' : 'Play', 'Space', playing ? ICONS.pause : ICONS.play, () => togglePlay(player))}
        ${button('Step', '.', ICONS.step, () => player.step())}
        ${button('Reset', 'R', ICONS.reset, () => player.reset())}
      </div>
      ${clock(player)}
      <div class="choices">
        ${choice('Speed', SPEEDS, settings.speed, (speed) => player.configure({ speed }))}
        ${choice('At the end', ENDINGS, settings.ending, (ending) => player.configure({ ending }))}
      </div>
    </div>
  `;
}
