import type { Design } from '../design/design';
import { withListsInPlace } from '../edit/lists';
import { SceneQuery } from '../edit/scene-query';
import { downloadCore } from '../engine/download';
import { mountInspector } from '../inspector/inspector';
import { mountTools } from '../tools';
import { elementById } from '../ui/dom';
import { lazyLoad } from '../ui/notices';
import type { Shortcuts } from '../ui/shortcuts';
import type { Viewer } from '../view/viewer';
import type { Workspace } from '../workspace/workspace';
import { Guide } from './guide';
import type { SidePanel } from './side-panel';

interface Page {
  design: Design;
  viewer: Viewer;
  shortcuts: Shortcuts;
  workspace: Workspace;
  side: SidePanel;
}

/** Adds the tools, the inspector and the guide. They share a core on this thread, to ask about the scene. */
export async function mountEditing({ design, viewer: stage, shortcuts, workspace, side }: Page): Promise<Guide> {
  const core = await lazyLoad(downloadCore());
  design.complete = (earlier, changed) => withListsInPlace(new SceneQuery(earlier, core), changed);
  const tools = mountTools({
    design,
    stage,
    shortcuts,
    player: stage.player,
    core,
    rail: elementById('tool-rail'),
    options: elementById('tool-options'),
  });
  mountInspector({
    design,
    stage,
    core,
    player: stage.player,
    showText: side.showText,
    details: elementById('details'),
    list: elementById('parts'),
  });
  return new Guide(elementById('guide'), { design, stage, tools, workspace });
}
