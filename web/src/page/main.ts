import { viewerShortcuts } from '../controls/keys';
import { Design } from '../design/design';
import { titleOf } from '../design/scene';
import { WorkerEngine } from '../engine/worker-engine';
import { Player } from '../player/player';
import { dropStrayClicks } from '../ui/clicks';
import { attempt, dismissNotice, fetched } from '../ui/notices';
import { fill, place } from '../ui/places';
import { Shortcuts } from '../ui/shortcuts';
import { dark, light } from '../view/palette';
import { Screen } from '../view/screen';
import { Viewer } from '../view/viewer';
import { Workspace } from '../workspace/workspace';
import { commands } from './commands';
import { mountControls } from './controls';
import { Side } from './side';
import { Theme } from './theme';
import { topBar } from './top-bar';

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

mountControls(viewer, design);
side.lazily('batch', (panel) =>
  fetched(import('../batch/panel')).then(({ mountBatch }) => mountBatch(panel, { design, viewer, workspace })),
);
side.lazily('optimise', (panel) =>
  fetched(import('../optimise/panel')).then(({ OptimisePanel }) => new OptimisePanel(panel, design, player).draw()),
);
shortcuts.add(...viewerShortcuts(viewer));
addEventListener('keydown', shortcuts.handle);
dropStrayClicks();
design.subscribe(showTopBar);
// What was said of the design may not be true of its next state.
design.subscribe((change) => change !== 'select' && !design.preview && dismissNotice());
showTopBar();
attempt(workspace.follow());
attempt(editing);
