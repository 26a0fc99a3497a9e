import type { Design } from '../design/design';
import type { Shortcuts } from '../ui/shortcuts';
import type { Viewer } from '../view/viewer';
import type { Workspace } from '../workspace/workspace';

/** What the parts of the playground work on. */
export interface Page {
  design: Design;
  viewer: Viewer;
  workspace: Workspace;
  shortcuts: Shortcuts;
}
