import { WorkerEngine } from '../engine/worker-engine';
import { Player } from '../player/player';
import { mountControls } from '../ui/controls';
import { viewerShortcuts } from '../ui/keys';
import type { KeepParameter } from '../ui/parameters';
import type { Shortcuts } from '../ui/shortcuts';
import { Viewer } from '../view/viewer';
import { place } from './dom';

/** Puts the simulation, its controls and its read-outs on the page. */
export function mountStage(shortcuts: Shortcuts, keepParameter?: KeepParameter) {
  const player = new Player(new WorkerEngine());
  const viewer = new Viewer(place('stage'), player);
  const places = {
    transport: place('transport'),
    parameters: place('parameters'),
    plots: place('plots'),
    readouts: place('readouts'),
  };
  mountControls(viewer, places, keepParameter);
  shortcuts.add(...viewerShortcuts(viewer));
  return { player, viewer };
}
