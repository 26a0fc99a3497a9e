import { viewerShortcuts } from '../controls/keys';
import { Design } from '../design/design';
import { titleOf } from '../design/scene';
import { WorkerEngine } from '../engine/worker-engine';
import type { FitPanel } from '../fit/panel';
import { Player } from '../player/player';
import { dropStrayClicks } from '../ui/clicks';
import { elementById, renderInto } from '../ui/dom';
import { dismissNotice, lazyLoad, runOrNotify } from '../ui/notices';
import { Shortcuts } from '../ui/shortcuts';
import { ThreeDisplay } from '../view/three-display';
import { Viewer } from '../view/viewer';
import { keepMigrated } from '../workspace/migrate';
import { Workspace } from '../workspace/workspace';
import { commands } from './commands';
import { mountControls } from './controls';
import { SidePanel } from './side-panel';
import { followTheme } from './theme';
import { topBar } from './top-bar';

const design = new Design();
const player = new Player(new WorkerEngine());
keepMigrated(design, player.engine);
const viewer = new Viewer(elementById('stage'), player, { display: ThreeDisplay });
const shortcuts = new Shortcuts();
const workspace = new Workspace(design, showTopBar);
const side = new SidePanel(design, player);
const page = { design, viewer, workspace, shortcuts };

/** Resolves once the first simulated frame is drawn, or when none is coming soon. */
function firstFrame(): Promise<void> {
  return new Promise((resolve) =>
    viewer.subscribe(() => {
      const { run, playing, problem, stalled } = player;
      if (problem !== undefined || stalled || (run && (run.frame.time > 0 || !playing))) setTimeout(resolve);
    }),
  );
}

const editing = firstFrame()
  .then(() => lazyLoad(import('./editing')))
  .then(({ mountEditing }) => mountEditing(page, side));
const bar = commands(
  page,
  followTheme(viewer),
  () => runOrNotify(editing.then((guide) => guide.start())),
  takeMeasurements,
);

let fitPanel: Promise<FitPanel> | undefined;
const loadFitPanel = () =>
  (fitPanel ??= lazyLoad(import('../fit/panel')).then(({ FitPanel }) => new FitPanel(elementById('fit-panel'), page)));

function takeMeasurements(files: File[]): void {
  side.choose('fit');
  runOrNotify(loadFitPanel().then(({ fitting }) => fitting.add(files)));
}

function showTopBar(): void {
  document.title = `${titleOf(design.scene)} · Pliant`;
  renderInto('top-bar', topBar(bar));
}

mountControls(
  page,
  editing.then(() => lazyLoad(import('../design/uses'))),
);
side.lazily('batch', (panel) =>
  lazyLoad(import('../batch/panel')).then(({ BatchPanel }) => new BatchPanel(panel, page).start()),
);
side.lazily('optimise', (panel) =>
  lazyLoad(import('../optimise/panel')).then(({ OptimisePanel }) => new OptimisePanel(panel, design, player).draw()),
);
side.lazily('fit', loadFitPanel);
shortcuts.add(...viewerShortcuts(viewer));
addEventListener('keydown', shortcuts.handle);
dropStrayClicks();
design.subscribe(showTopBar);
// A notice about the design may be stale after a change.
design.subscribe((change) => change !== 'select' && !design.preview && dismissNotice());
showTopBar();
runOrNotify(workspace.follow());
runOrNotify(editing);
