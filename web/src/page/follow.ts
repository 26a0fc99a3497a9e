import type { Design } from '../design/design';
import { valuePath } from '../design/names';
import { getIn } from '../design/path';
import { entryOf, realOf } from '../inspector/entry';
import type { Player } from '../player/player';
import { tidy } from '../ui/units';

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
    const path = valuePath(design.scene, name);
    const old = getIn(design.scene, path);
    if (design.broken || old === undefined) return; // The slider is of the last scene that could be built.
    const { unit } = entryOf(typeof old === 'string' ? old : undefined);
    sliding = true;
    design.set(path, realOf(tidy(si / unit.size), unit));
    sliding = false;
  };
}
