// The scene that `pliant view` serves, at the address #view.

import { readSceneFile } from '../storage/files';
import { dismissNotice, notify } from '../ui/notices';
import type { Workspace } from './workspace';

const INTERVAL = 400;

let known = '';
let watching = false;

/** Nothing if it is still the version that is given. A file that cannot be read comes as the reason, in plain text. */
async function fetchScene(version: string): Promise<string | Error | undefined> {
  const response = await fetch(`view/scene?known=${version}`);
  const present = response.headers.get('Pliant-Version');
  if (present === null) throw new Error('This address shows a file while “pliant view FILE” runs.');
  known = present;
  if (response.status === 204) return undefined;
  const bytes = new File([await response.blob()], 'The scene');
  if (response.headers.get('Content-Type')?.startsWith('text/plain')) return new Error(await bytes.text());
  return readSceneFile(bytes).catch((error: unknown) => error as Error);
}

/** Edits made in the page are kept as a design of their own, so a change of the file loses nothing. */
async function watch(workspace: Workspace): Promise<void> {
  for (let lost = false; ; await new Promise((resolve) => setTimeout(resolve, lost ? 5 * INTERVAL : INTERVAL))) {
    try {
      const change = await fetchScene(known);
      dismissNotice('server');
      if (change !== undefined) dismissNotice('file');
      if (change instanceof Error) notify(change.message, 'error', 'file');
      else if (change !== undefined) workspace.go('#view');
      lost = false;
    } catch {
      if (!lost) notify('“pliant view” has stopped, so this page no longer follows the file.', 'error', 'server');
      lost = true;
    }
  }
}

export async function watchedScene(workspace: Workspace): Promise<string> {
  const scene = await fetchScene('');
  if (!watching) void watch(workspace);
  watching = true;
  if (typeof scene !== 'string') throw scene ?? new Error('The scene did not come.');
  return scene;
}
