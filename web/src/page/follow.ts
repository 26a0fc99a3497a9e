import type { Design } from '../design/design';
import { valuePath, withParameter } from '../design/names';
import { getIn } from '../design/path';
import type { Player } from '../player/player';

/**
 * Runs the design, and runs it again at every edit. Returns the function that writes a slider's value into the design,
 * which the player knows already and need not restart for.
 */
export function follow(design: Design, player: Player): (name: string, si: number) => void {
  let sliding = false;
  design.subscribe((change) => {
    if (change === 'select') return;
    if (change === 'load') {
      player.open(design.text);
      player.play();
    } else if (sliding) {
      player.adopt(design.text);
    } else {
      player.edit(design.text);
    }
  });

  return (name, si) => {
    // The slider is of the last scene that could be built.
    if (design.broken || getIn(design.scene, valuePath(design.scene, name)) === undefined) return;
    sliding = true;
    design.edit((scene) => withParameter(scene, name, si));
    sliding = false;
  };
}
