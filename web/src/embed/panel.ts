// A demo's markup.

import { html, nothing, render } from 'lit/html.js';
import { Maximize, SkipBack } from 'lucide';
import type { Parameter } from 'pliant-wasm';
import uplot from 'uplot/dist/uPlot.min.css?inline';
import controls from '../controls/controls.css?inline';
import { inputs } from '../controls/parameters';
import { playButton, timeline } from '../controls/transport';
import type { Player } from '../player/player';
import plots from '../plots/plots.css?inline';
import base from '../ui/base.css?inline';
import { iconButton } from '../ui/icon';
import tokens from '../ui/tokens.css?inline';
import type { Viewer } from '../view/viewer';
import demo from './demo.css?inline';

/** Shared by all demos. A constructed sheet, since a content security policy could forbid a <style> element. */
export const styles = new CSSStyleSheet();
styles.replaceSync([tokens, base, controls, uplot, plots, demo].join('\n'));

const PLACES = ['stage', 'over-stage', 'transport', 'sliders', 'charts', 'notes'] as const;

export type Panel = Record<(typeof PLACES)[number] | 'whole', HTMLElement>;

export function emptyPanel(): Panel {
  const whole = Object.assign(document.createElement('div'), { className: 'demo', role: 'group' });
  const skeleton = html`<div class="columns">
      <div class="main">
        <div class="window">
          <div class="stage" role="img"></div>
          <div class="over-stage"></div>
        </div>
        <div class="transport"></div>
      </div>
      <div class="side">
        <div class="sliders"></div>
        <div class="charts"></div>
      </div>
    </div>
    <div class="notes"></div>`;
  render(skeleton, whole);
  const places = PLACES.map((name) => [name, whole.querySelector(`.${name}`)]);
  return { whole, ...Object.fromEntries(places) } as Panel;
}

export function transportBar(player: Player, link: unknown) {
  return html`${playButton(player)} ${iconButton('Reset', SkipBack, () => player.reset())} ${timeline(player)} ${link}`;
}

export function slider(player: Player, parameter: Parameter) {
  return html`<div class="parameter"><span class="name">${parameter.label}</span>${inputs(player, parameter)}</div>`;
}

/** Only once the reader has moved the view. */
export function viewButton(viewer: Viewer) {
  if (viewer.picture.camera.following || viewer.player.grabbed) return nothing;
  return html`<div class="view-options card">${iconButton('First view', Maximize, () => viewer.firstView())}</div>`;
}

export function missingScene(reason: string) {
  return html`<div class="problem card">
    <p><strong>The scene could not be loaded</strong> ${reason}</p>
  </div>`;
}
