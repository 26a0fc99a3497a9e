import { html, render } from 'lit/html.js';
import { legendOf, legendText } from '../view/legend';
import type { Viewer } from '../view/viewer';
import './controls.css';
import { problems } from './messages';
import { type KeepParameter, parameters } from './parameters';
import { readouts } from './readouts';
import { transport } from './transport';
import { viewOptions, zoomButtons } from './view-controls';

/** In pixels, less the margin that a pane has anyway. */
const OPTIONS_HEIGHT = 36;

/** Where the controls go. Any may be left out. */
export type Places = Partial<Record<'transport' | 'parameters' | 'plots' | 'readouts', HTMLElement>>;

/** Fills the places, and puts the view's own controls and any problem over the stage. */
export function mountControls(viewer: Viewer, places: Places, keepParameter?: KeepParameter): void {
  const { player, element } = viewer;
  const overStage = element.appendChild(element.ownerDocument.createElement('div'));
  overStage.className = 'over-stage';
  viewer.picture.head = OPTIONS_HEIGHT;

  viewer.subscribe(() => {
    const legend = legendText(legendOf(viewer.picture, viewer.palette));
    const spokenLegend = html`<p class="unseen" role="note" aria-label="Legend">${legend}</p>`;
    render([viewOptions(viewer), zoomButtons(viewer), spokenLegend, problems(viewer)], overStage);
    if (places.transport) render(transport(player), places.transport);
    if (places.parameters) render(parameters(player, keepParameter), places.parameters);
    if (places.readouts) render(readouts(player, viewer.palette), places.readouts);
  });

  const { plots } = places;
  if (!plots) return;
  import('../plots/plots').then(
    ({ mountPlots }) => mountPlots(viewer, plots),
    () => render(html`<p class="warning">The plots could not be downloaded. Reload to try again.</p>`, plots),
  );
}
