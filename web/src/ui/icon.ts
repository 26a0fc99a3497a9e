import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';
import { button, type ButtonOptions, type Press } from './button';

/** One of Lucide's icons, or a drawing in their form: [['path', { d: '…' }]] on a grid of 24. */
export function icon(drawing: IconNode) {
  return guard([drawing], () => createElement(drawing, { class: 'icon', 'aria-hidden': 'true' }));
}

/** `keys` is its shortcut, for the tooltip. */
export function iconButton(
  label: string,
  drawing: IconNode,
  press: Press,
  { keys, ...options }: ButtonOptions & { keys?: string } = {},
) {
  return button('icon-button', icon(drawing), press, { ...options, label, tip: keys ? `${label} (${keys})` : label });
}
