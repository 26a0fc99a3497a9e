import { html, nothing } from 'lit/html.js';
import { Check, CircleQuestionMark, type IconNode, LayoutGrid, Link, Menu, Plus, Redo2, Undo2 } from 'lucide';
import type { Design } from '../design/design';
import { titleOf } from '../design/scene';
import type { Autosave } from '../storage/autosave';
import { textButton } from '../ui/button';
import { singleClick } from '../ui/clicks';
import { icon, iconButton } from '../ui/icon';
import { keyLabel } from './help';
import logo from './logo.svg';
import './top-bar.css';

export interface Command {
  label: string;
  icon: IconNode;
  key?: string;
  run: () => void;
}

export interface TopBar {
  design: Design;
  autosave: Autosave;
  /** In groups, which a line parts. */
  menu: Command[][];
  showTemplates: () => void;
  showGallery: () => void;
  share: () => void;
  help: () => void;
}

function menuItem({ label, icon: drawing, key, run }: Command) {
  return html`<button
    type="button"
    class="item"
    popovertarget="menu"
    popovertargetaction="hide"
    aria-label=${label}
    @click=${run}
  >
    ${icon(drawing)} <span>${label}</span> ${key ? html`<small>${keyLabel(key)}</small>` : nothing}
  </button>`;
}

function wideButton(label: string, drawing: IconNode, press: () => void, style: 'quiet' | 'primary' = 'quiet') {
  return textButton(html`${icon(drawing)}<span class="wide">${label}</span>`, singleClick(press), { style, label });
}

export function topBar({ design, autosave, menu, showTemplates, showGallery, share, help }: TopBar) {
  const title = titleOf(design.scene);
  const retitle = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const typed = input.value.trim();
    input.value = title;
    design.set(['title'], typed || undefined);
  };
  const leave = ({ key, target }: KeyboardEvent) => key === 'Enter' && (target as HTMLElement).blur();
  const state = autosave.failed ? html`<b>Not saved</b>` : autosave.entry && html`${icon(Check)} Saved in this browser`;
  return html`
    <h1 class="row">
      <img src=${logo} alt="Pliant" width="28" height="28" /><span class="wide" aria-hidden="true">Pliant</span>
    </h1>
    ${wideButton('New', Plus, showTemplates)} ${wideButton('Gallery', LayoutGrid, showGallery)}
    <input
      type="text"
      class="title"
      aria-label="Title"
      ?disabled=${design.broken}
      .defaultValue=${title}
      .value=${title}
      @change=${retitle}
      @keydown=${leave}
    />
    <span class="saved row wide">${state}</span>
    ${iconButton('Undo', Undo2, () => design.undo(), { keys: keyLabel('Mod+Z'), disabled: !design.canUndo })}
    ${iconButton('Redo', Redo2, () => design.redo(), { keys: keyLabel('Mod+Shift+Z'), disabled: !design.canRedo })}
    <span class="wide">${iconButton('Help', CircleQuestionMark, help, { keys: '?' })}</span>
    <span class="wide">${wideButton('Share', Link, share, 'primary')}</span>
    <button type="button" class="icon-button" popovertarget="menu" aria-label="Menu">${icon(Menu)}</button>
    <div id="menu" class="card" popover>${menu.map((group) => html`<div>${group.map(menuItem)}</div>`)}</div>
  `;
}
