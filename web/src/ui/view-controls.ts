import { html } from 'lit/html.js';
import { ArrowUpFromLine, type IconNode, Maximize, SquareDashed, ZoomIn, ZoomOut } from 'lucide';
import type { Field } from 'pliant-wasm';
import type { Viewer } from '../view/viewer';
import { choice } from './choice';
import { iconButton } from './icon';

export const ZOOM_STEP = 1.25;

const COLOURINGS: [Field | undefined, string][] = [
  ['stress', 'Stress'],
  ['strain', 'Strain'],
  ['signed_stress', 'Signed stress'],
  ['signed_strain', 'Signed strain'],
  [undefined, 'Material'],
];

const MESH: IconNode = [['path', { d: 'M4 4h16v16H4zM12 4v16M4 12h16M4 4l16 16M20 4 4 20', 'stroke-width': 1.4 }]];

/** What the picture shows. The rest shape has no stress and no contact, so there only the mesh is offered. */
export function viewOptions(viewer: Viewer) {
  const { options, atRest } = viewer;
  const toggle = (label: string, drawing: IconNode, key: 'mesh' | 'contacts' | 'restShape', keys?: string) =>
    iconButton(label, drawing, () => viewer.configure({ [key]: !options[key] }), { pressed: options[key], keys });
  return html`<div class="view-options card" role="group" aria-label="Show">
    <span ?hidden=${atRest}>
      ${choice('Colour by', COLOURINGS, options.field, (field) => viewer.configure({ field }))}
      ${toggle('Contact forces', ArrowUpFromLine, 'contacts')} ${toggle('Rest shape', SquareDashed, 'restShape')}
    </span>
    ${toggle('Mesh', MESH, 'mesh', 'X')}
  </div>`;
}

export function zoomButtons(viewer: Viewer) {
  return html`<div class="zoom-buttons card" role="group" aria-label="Zoom">
    ${iconButton('Zoom in', ZoomIn, () => viewer.nudge([0, 0], ZOOM_STEP), { keys: '+' })}
    ${iconButton('Zoom out', ZoomOut, () => viewer.nudge([0, 0], 1 / ZOOM_STEP), { keys: '−' })}
    ${iconButton('Fit the bodies', Maximize, () => viewer.fit(), { keys: 'F' })}
  </div>`;
}
