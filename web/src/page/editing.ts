import type { Design } from '../design/design';
import { evaluator } from '../edit/evaluator';
import { downloadCore } from '../engine/download';
import { mountInspector } from '../inspector/inspector';
import { mountTools } from '../tools';
import { fetched } from '../ui/notices';
import { place } from '../ui/places';
import type { Shortcuts } from '../ui/shortcuts';
import type { Viewer } from '../view/viewer';
import type { Workspace } from '../workspace/workspace';
import { Guide } from './guide';
import type { Side } from './side';

interface Page {
  design: Design;
  viewer: Viewer;
  shortcuts: Shortcuts;
  workspace: Workspace;
  side: Side;
}

/** Adds the tools, the inspector and the guide. They share a core on this thread, for the values of expressions. */
export async function mountEditing({ design, viewer: stage, shortcuts, workspace, side }: Page): Promise<Guide> {
  const core = await fetched(downloadCore());
  const tools = mountTools({
    design,
    stage,
    shortcuts,
    player: stage.player,
    evaluate: evaluator(core),
    rail: place('tool-rail'),
    options: place('tool-options'),
  });
  mountInspector({
    design,
    stage,
    core,
    player: stage.player,
    showText: side.showText,
    details: place('details'),
    list: place('parts'),
  });
  return new Guide(place('guide'), { design, stage, tools, workspace });
}
