import { ARROWS, type Shortcut } from '../ui/shortcuts';
import type { Viewer } from '../view/viewer';
import { togglePlay } from './transport';
import { ZOOM_STEP } from './view-controls';

/** In pixels. */
const PAN = 40;

export function viewerShortcuts(viewer: Viewer): Shortcut[] {
  const { player } = viewer;
  const run = [
    { keys: ['Space'], label: 'Play or pause', run: () => togglePlay(player) },
    { keys: ['.'], label: 'Step', repeats: true, run: () => player.step() },
    { keys: [','], label: 'Step back', repeats: true, run: () => player.stepBack() },
    { keys: ['Shift+R'], label: 'Reset', run: () => player.reset() },
  ];
  const pan = ({ key }: KeyboardEvent) => {
    const [x, y] = ARROWS[key] ?? [0, 0];
    viewer.nudge([PAN * x, -PAN * y]);
  };
  const view = [
    { keys: Object.keys(ARROWS), label: 'Move the view', repeats: true, run: pan },
    { keys: ['+', '='], label: 'Zoom in', repeats: true, run: () => viewer.nudge([0, 0], ZOOM_STEP) },
    { keys: ['-'], label: 'Zoom out', repeats: true, run: () => viewer.nudge([0, 0], 1 / ZOOM_STEP) },
    { keys: ['F'], label: 'Fit the bodies', run: () => viewer.fit() },
    { keys: ['R'], label: 'First view', run: () => viewer.firstView() },
    { keys: ['X'], label: 'Show the mesh', run: () => viewer.configure({ mesh: !viewer.options.mesh }) },
  ];
  return [...run.map((key) => ({ group: 'Run', ...key })), ...view.map((key) => ({ group: 'View', ...key }))];
}
