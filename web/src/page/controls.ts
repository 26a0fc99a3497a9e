import { html, nothing, render } from 'lit/html.js';
import '../controls/controls.css';
import { problems } from '../controls/messages';
import { parameters } from '../controls/parameters';
import { readouts } from '../controls/readouts';
import { transport } from '../controls/transport';
import { viewOptions, zoomButtons } from '../controls/view-controls';
import type { Scene } from '../design/scene';
import type * as uses from '../design/uses';
import { overlay } from '../plots/overlay';
import { elementById, renderInto } from '../ui/dom';
import { legendOf, legendText } from '../view/legend';
import type { Page } from './page';
import { previewBar } from './preview';
import { syncPlayer } from './sync-player';

/** In pixels, less the margin that a pane has anyway. */
const OPTIONS_HEIGHT = 36;

/** Puts the run's controls and plots in their places, and the view's own controls and any problem over the stage. */
export function mountControls({ viewer, design }: Page, later: Promise<typeof uses>): void {
  const { player, element } = viewer;
  const keepParameter = syncPlayer(design, player);
  const overStage = element.appendChild(document.createElement('div'));
  overStage.className = 'over-stage';
  viewer.picture.topInset = OPTIONS_HEIGHT;
  // Looking through a scene is too slow for every frame.
  let looked: { scene: Scene; unused: string[] } | undefined;
  let unusedNames: typeof uses.unusedNames | undefined;
  // The editor's download says so if it fails.
  later.then(
    (module) => {
      ({ unusedNames } = module);
      viewer.redraw();
    },
    () => undefined,
  );
  const isUnused = (name: string) => {
    if (!unusedNames) return false;
    if (looked?.scene !== design.scene) looked = { scene: design.scene, unused: unusedNames(design.scene) };
    return looked.unused.includes(name);
  };
  viewer.subscribe(() => {
    const legend = legendText(legendOf(viewer.picture, viewer.palette));
    const spokenLegend = html`<p class="unseen" role="note" aria-label="Legend">${legend}</p>`;
    render([viewOptions(viewer), zoomButtons(viewer), spokenLegend, problems(viewer)], overStage);
    renderInto('transport', transport(player));
    renderInto('preview', previewBar(design));
    // A text that cannot be read has no place for a slider's value.
    renderInto('parameters', design.broken ? nothing : parameters(player, keepParameter, isUnused));
    renderInto('readouts', readouts(player, viewer.palette));
  });

  import('../plots/plots').then(
    ({ mountPlots }) => mountPlots(viewer, elementById('plots'), { extra: (chart) => overlay.curvesOver(chart) }),
    () => renderInto('plots', html`<p class="warning">The plots could not be downloaded. Reload to try again.</p>`),
  );
}
