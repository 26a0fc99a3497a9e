import { html } from 'lit/html.js';
import { textButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import type { Shortcut, Shortcuts } from '../ui/shortcuts';
import './help.css';

const SYMBOLS: Partial<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

export function keyLabel(key: string): string {
  return SYMBOLS[key] ?? key.replace('Mod+', /Mac|iP/.test(navigator.userAgent) ? '⌘' : 'Ctrl+');
}

function line({ label, keys }: Shortcut) {
  return html`<div>
    <dt>${label}</dt>
    <dd>${keys.map((key) => html`<kbd>${keyLabel(key)}</kbd>`)}</dd>
  </div>`;
}

export function showHelp({ all }: Shortcuts, startGuide: () => void): void {
  const dialog = new Dialog('Help', 'help');
  const names = [...new Set(all.map(({ group }) => group))];
  const groups = names.map((name) => all.filter(({ group }) => group === name)).sort((a, b) => b.length - a.length);
  dialog.show(html`
    <ol>
      <li><b>Draw</b> a body. A hole that is closed all round is an air chamber.</li>
      <li><b>Rig</b> it: hold one end, then add pressure, a tendon, a muscle or a magnet.</li>
      <li><b>Watch</b> it. Every edit runs at once, and you can grab it and pull.</li>
      <li><b>Tune</b> it: select a part, and type a number or make it a slider.</li>
    </ol>
    <p>
      The right button erases. The wheel or two fingers zoom, and the middle button moves the view. With a tool in hand,
      <kbd>Enter</kbd> shows a cursor on the stage and presses it, and the arrows move it.
    </p>
    <p>
      Forces are in N/m, for a slice one metre deep, or in N once the scene has a depth or is round. Designs are kept in
      this browser and sent nowhere. A saved file runs unchanged in <code>pliant run</code>.
    </p>
    ${textButton('Make a finger, step by step', dialog.closing(startGuide), { style: 'primary' })}
    <div class="keys">
      ${groups.map(
        (list) =>
          html`<section>
            <h3 class="overline">${list[0].group}</h3>
            <dl>${list.map(line)}</dl>
          </section>`,
      )}
    </div>
  `);
}
