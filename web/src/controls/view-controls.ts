import { html } from 'lit/html.js';
import { type IconNode, Maximize, SquareDashed, ZoomIn, ZoomOut } from 'lucide';
import type { Field } from 'pliant-wasm';
import { textButton } from '../ui/button';
import { choice } from '../ui/choice';
import { icon, iconButton } from '../ui/icon';
import type { Viewer } from '../view/viewer';

export const ZOOM_STEP = 1.25;

export const COLOURINGS: [Field | undefined, string][] = [
  ['stress', 'Stress'],
  ['strain', 'Strain'],
  ['signed_stress', 'Signed stress'],
  ['signed_strain', 'Signed strain'],
  ['contact_pressure', 'Contact pressure'],
  [undefined, 'Material'],
];

const MESH: IconNode = [
  ['path', { d: 'M4 4h16v16H4zM12 4v16M4 12h16M4 20 20 4M4 12l8-8M12 20l8-8', 'stroke-width': 1.4 }],
];
const CONTACT: IconNode = [['path', { d: 'M3 20h18M7 20V9m-3 3 3-3 3 3M17 20V4m-3 3 3-3 3 3' }]];

export function viewOptions(viewer: Viewer) {
  const { options } = viewer;
  const toggle = (key: 'mesh' | 'contacts' | 'restShape', drawing: IconNode, label: string, tip: string) => {
    const press = () => viewer.configure({ [key]: !options[key] });
    return textButton(html`${icon(drawing)}<span>${label}</span>`, press, {
      style: 'quiet',
      label,
      tip,
      pressed: options[key],
    });
  };
  return html`<div class="view-options card ${viewer.showsDesign ? 'alone' : ''}" role="group" aria-label="Show">
    <span ?hidden=${viewer.showsDesign}>
      ${choice('Colour by', COLOURINGS, options.field, (field) => viewer.configure({ field }))}
      ${toggle('contacts', CONTACT, 'Contact forces', 'Show the contact force on each node')}
      ${toggle('restShape', SquareDashed, 'Rest shape', 'Show where the bodies started')}
    </span>
    ${toggle('mesh', MESH, 'Mesh', 'Show the elements (X)')}
  </div>`;
}

export function zoomButtons(viewer: Viewer) {
  return html`<div
    class="zoom-buttons card ${viewer.picture.panes.length > 1 ? 'raised' : ''}"
    role="group"
    aria-label="Zoom"
  >
    ${iconButton('Zoom in', ZoomIn, () => viewer.nudge([0, 0], ZOOM_STEP), { keys: '+' })}
    ${iconButton('Zoom out', ZoomOut, () => viewer.nudge([0, 0], 1 / ZOOM_STEP), { keys: '−' })}
    ${iconButton('Fit the bodies', Maximize, () => viewer.fit(), { keys: 'F' })}
  </div>`;
}
