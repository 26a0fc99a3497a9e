import { html, render } from 'lit/html.js';
import '../controls/controls.css';
import { problems } from '../controls/messages';
import { type KeepParameter, parameters } from '../controls/parameters';
import { readouts } from '../controls/readouts';
import { transport } from '../controls/transport';
import { viewOptions, zoomButtons } from '../controls/view-controls';
import { fill, place } from '../ui/places';
import { legendOf, legendText } from '../view/legend';
import type { Viewer } from '../view/viewer';

/** In pixels, less the margin that a pane has anyway. */
const OPTIONS_HEIGHT = 36;

/** Puts the run's controls and plots in their places, and the view's own controls and any problem over the stage. */
export function mountControls(viewer: Viewer, keepParameter: KeepParameter): void {
  const { player, element } = viewer;
  const overStage = element.appendChild(document.createElement('div'));
  overStage.className = 'over-stage';
  viewer.picture.head = OPTIONS_HEIGHT;
  viewer.subscribe(() => {
    const legend = legendText(legendOf(viewer.picture, viewer.palette));
    const spokenLegend = html`<p class="unseen" role="note" aria-label="Legend">${legend}</p>`;
    render([viewOptions(viewer), zoomButtons(viewer), spokenLegend, problems(viewer)], overStage);
    fill('transport', transport(player));
    fill('parameters', parameters(player, keepParameter));
    fill('readouts', readouts(player, viewer.palette));
  });

  import('../plots/plots').then(
    ({ mountPlots }) => mountPlots(viewer, place('plots')),
    () => fill('plots', html`<p class="warning">The plots could not be downloaded. Reload to try again.</p>`),
  );
}
