import { withListsInPlace } from '../edit/lists';
import { SceneQuery } from '../edit/scene-query';
import { downloadCore } from '../engine/download';
import { mountInspector } from '../inspector/inspector';
import { mountTools } from '../tools';
import { lazyLoad } from '../ui/notices';
import { Guide } from './guide';
import type { Page } from './page';
import type { SidePanel } from './side-panel';

/** Adds the tools, the inspector and the guide. They share a core on this thread, to ask about the scene. */
export async function mountEditing(page: Page, { showText }: SidePanel): Promise<Guide> {
  const core = await lazyLoad(downloadCore());
  page.design.complete = (earlier, changed) => withListsInPlace(new SceneQuery(earlier, core), changed);
  const tools = mountTools(page, core);
  mountInspector(page, core, showText);
  return new Guide(page, tools);
}
