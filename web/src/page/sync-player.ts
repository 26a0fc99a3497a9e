import type { Parameter } from 'pliant-wasm';
import type { Design } from '../design/design';
import { valuePath, withParameter } from '../design/sliders';
import { getIn } from '../design/path';
import type { Player } from '../player/player';

/**
 * Runs the design or its preview, and runs it again at every change. Returns the function that writes a slider's value
 * into the design, which the player knows already and need not restart for.
 */
export function syncPlayer(design: Design, player: Player): (parameter: Parameter, si: number) => void {
  let sliding = false;
  design.subscribe((change) => {
    if (change === 'select' || sliding) return;
    if (change === 'load') {
      player.open(design.text);
      player.play();
    } else {
      player.edit(design.shown.text);
    }
  });

  return (parameter, si) => {
    const { preview, scene, broken } = design;
    // The slider belongs to the last scene that could be built, and its parameter may since have been removed.
    const isKnown = !broken && getIn(scene, valuePath(scene, parameter.name)) !== undefined;
    sliding = true;
    if (isKnown) design.edit(() => withParameter(scene, parameter, si));
    design.endPreview();
    sliding = false;
    if (isKnown && !preview) player.adopt(design.text);
    else player.edit(design.text);
  };
}
