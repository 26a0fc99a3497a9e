import { WorkerEngine } from '../engine/worker-engine';
import { Player } from '../player/player';
import { colouring } from '../ui/colouring';
import { problems, warnings } from '../ui/messages';
import { actuators, probes } from '../ui/readouts';
import type { Shortcuts } from '../ui/shortcuts';
import { togglePlay, transport } from '../ui/transport';
import { Viewer } from '../view/viewer';
import { fill, find } from './dom';

/** Puts the simulation, its controls and its read-outs on the page. */
export function mountStage(shortcuts: Shortcuts) {
  const player = new Player(new WorkerEngine());
  const viewer = new Viewer(find('#stage > canvas', HTMLCanvasElement), player, showControls);

  function showControls(): void {
    const { run } = player;
    fill('problems', problems([viewer.problem, player.problem]));
    fill('colouring', colouring(player, viewer));
    fill('transport', transport(player));
    fill('readouts', run && [warnings(run), probes(run), actuators(run, viewer.palette)]);
  }

  shortcuts.add(
    { group: 'Run', keys: ['Space'], label: 'Play or pause', run: () => togglePlay(player) },
    { group: 'Run', keys: ['.'], label: 'Step', repeats: true, run: () => player.step() },
    { group: 'Run', keys: ['R'], label: 'Reset', run: () => player.reset() },
  );
  return { player, viewer };
}
