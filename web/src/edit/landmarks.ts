// The core fits a shape's mesh to what its regions, actuators and probes select, and so numbers it by them too.

import { getIn } from '../design/path';
import type { Scene } from '../design/scene';
import { selectionsIn } from './selections';

/** Parts that select what a body's own do, on a body named "body", and need nothing else of its scene. */
export interface Landmarks {
  regions: object[];
  actuators: object[];
  probes: object[];
}

/** Only a list of indices needs the very mesh that is run. Without one, tools use a mesh that no edit of the rig changes. */
export function landmarksOf(scene: Scene, name: string): Landmarks | undefined {
  const selections = selectionsIn(scene, name);
  if (!selections.some(({ selection }) => selection?.indices)) return undefined;
  const found: Landmarks = { regions: [], actuators: [], probes: [] };
  for (const [i, { path, kind, selection }] of selections.entries()) {
    if (!selection || selection.indices) continue;
    const part = { name: `part${i}`, body: 'body', [kind]: selection };
    if (path[0] === 'bodies') found.regions.push({ elements: selection, rigid: false });
    else if (path[0] === 'probes') found.probes.push({ ...part, type: kind === 'nodes' ? 'position' : 'max_strain' });
    else if (kind === 'elements')
      found.actuators.push({ ...part, type: 'magnet', magnetization: [1, 0], field: [0, 0] });
    else if (getIn(scene, [...path.slice(0, -1), 'type']) === 'hold') found.actuators.push({ ...part, type: 'hold' });
    else found.actuators.push({ ...part, type: 'force', force: [0, 0] });
  }
  // Any probe of a peak makes round holes finer, whatever it selects.
  if (scene.probes?.some(({ body, type }) => body === name && type.startsWith('max_')))
    found.probes.push({ name: 'peak', body: 'body', type: 'max_strain' });
  return found;
}
