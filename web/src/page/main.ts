import { Design } from '../design/design';
import { titleOf } from '../design/scene';
import { WorkerEngine } from '../engine/worker-engine';
import { Player } from '../player/player';
import { mountControls } from '../ui/controls';
import { viewerShortcuts } from '../ui/keys';
import { Shortcuts } from '../ui/shortcuts';
import { dark, light } from '../view/palette';
import { Screen } from '../view/screen';
import { Viewer } from '../view/viewer';
import { commands } from './commands';
import { fill, place } from './dom';
import { follow } from './follow';
import { attempt, fetched } from './notices';
import { Side } from './side';
import { Theme } from './theme';
import { topBar } from './top-bar';
import { Workspace } from './workspace';

const design = new Design();
const player = new Player(new WorkerEngine());
const viewer = new Viewer(place('stage'), player, { display: Screen });
const shortcuts = new Shortcuts();
const workspace = new Workspace(design, showTopBar);
const side = new Side(design, player);
const theme = new Theme((isDark) => (viewer.palette = isDark ? dark : light));

/** Resolves at the first simulated frame, or when none is coming soon. */
function firstFrame(): Promise<void> {
  return new Promise((resolve) =>
    viewer.subscribe(() => {
      const { run, playing, problem, stalled } = player;
      if (problem !== undefined || stalled || (run && (run.frame.time > 0 || !playing))) resolve();
    }),
  );
}

const editing = firstFrame()
  .then(() => fetched(import('./editing')))
  .then(({ mountEditing }) => mountEditing({ design, viewer, shortcuts, workspace, side }));
const bar = commands({
  design,
  workspace,
  viewer,
  shortcuts,
  theme,
  guide: () => attempt(editing.then((guide) => guide.start())),
});

function showTopBar(): void {
  document.title = `${titleOf(design.scene)} · Pliant`;
  fill('top-bar', topBar(bar));
}

const places = {
  transport: place('transport'),
  parameters: place('parameters'),
  plots: place('plots'),
  readouts: place('readouts'),
};
mountControls(viewer, places, follow(design, player));
side.lazily('batch', (panel) =>
  fetched(import('../batch/panel')).then(({ mountBatch }) => mountBatch(panel, { design, viewer, workspace })),
);
side.lazily('optimise', (panel) =>
  fetched(import('../optimise/panel')).then(({ OptimisePanel }) => new OptimisePanel(panel, design, player).draw()),
);
shortcuts.add(...viewerShortcuts(viewer));
addEventListener('keydown', shortcuts.handle);
design.subscribe(showTopBar);
showTopBar();
attempt(workspace.follow());
attempt(editing);
