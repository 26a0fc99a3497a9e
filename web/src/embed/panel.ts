// A demo's styles, and the controls that only demos have.

import { html, nothing } from 'lit/html.js';
import { Maximize } from 'lucide';
import type { Parameter } from 'pliant-wasm';
import uplot from 'uplot/dist/uPlot.min.css?inline';
import controls from '../controls/controls.css?inline';
import { inputs } from '../controls/parameters';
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

export function slider(player: Player, parameter: Parameter) {
  return html`<div class="parameter"><span class="name">${parameter.label}</span>${inputs(player, parameter)}</div>`;
}

/** Only once the reader has moved the view. */
export function viewButton(viewer: Viewer) {
  if (viewer.picture.camera.following || viewer.player.grabbed) return nothing;
  return html`<div class="view-options card">${iconButton('First view', Maximize, () => viewer.firstView())}</div>`;
}
