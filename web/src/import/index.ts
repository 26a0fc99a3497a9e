// What the page does with files that are dropped, chosen or pasted. It is fetched when the first one comes.

import { readScene } from '../design/design';
import { getIn } from '../design/path';
import { orThrow } from '../engine/core';
import type { Page } from '../page/page';
import { readSceneFile } from '../storage/files';
import { notify } from '../ui/notices';
import { joinBody } from './join';
import { Preview } from './preview';
import { loadReaders } from './readers';
import { openSource } from './source';

/** By its name, or else by how it starts. */
async function isScene(file: File): Promise<boolean> {
  return /\.jsonc?$/i.test(file.name) || /^\s*\{/.test(await file.slice(0, 256).text());
}

/** Without their folders. */
function filesNamedIn(text: string): string[] {
  const names = (readScene(text)?.bodies ?? []).flatMap((body) => [
    getIn(body, ['pixels', 'image']),
    getIn(body, ['mesh', 'file']),
  ]);
  return names.flatMap((name) => (typeof name === 'string' ? name.replace(/.*[/\\]/s, '') : []));
}

/** Without its files it still opens, and says what it lacks. */
async function openScene(file: File, others: File[], { workspace }: Page): Promise<void> {
  const text = await readSceneFile(file);
  const named = filesNamedIn(text);
  if (named.length === 0 || others.length === 0) {
    workspace.adopt(text);
    if (named.length > 0)
      throw new Error(`Drop “${file.name}” together with ${named.map((name) => `“${name}”`).join(' and ')}.`);
    return;
  }
  const loaded = await loadReaders();
  const sources = await Promise.all(others.map((other) => openSource(loaded, other, true)));
  const { scene, notes } = orThrow(loaded.pack(text, sources));
  workspace.adopt(scene);
  if (notes.length > 0) notify(notes.join(' '), 'progress');
}

async function importShapes(files: File[], { design, workspace, viewer }: Page): Promise<void> {
  const loaded = await loadReaders();
  const sources = await Promise.all(files.map((file) => openSource(loaded, file)));
  const isSecondHalf = ({ name }: { name: string }) =>
    sources.some((other) => other.name !== name && other.name.replace(/\.node$/i, '') === name.replace(/\.ele$/i, ''));
  for (const source of sources.filter((each) => !isSecondHalf(each))) {
    const accepted = await new Preview(loaded, source, sources, !design.broken).outcome();
    if (accepted?.joins) joinBody(design, viewer.layout, accepted.starter, accepted.scene);
    else if (accepted) workspace.adopt(accepted.starter.scene);
  }
}

/** Scenes open with the files that came with them. Masks and meshes that come alone are previewed, one by one. */
export async function takeFiles(files: File[], page: Page): Promise<void> {
  const areScenes = await Promise.all(files.map(isScene));
  const others = files.filter((_, index) => !areScenes[index]);
  if (others.length === files.length) return importShapes(files, page);
  const outcomes = [];
  for (const file of files.filter((_, index) => areScenes[index])) {
    outcomes.push(...(await Promise.allSettled([openScene(file, others, page)])));
  }
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
