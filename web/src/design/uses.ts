// Which parameters and named signals have an effect.

import { namesUsedIn, usesOf } from './names';
import { namesIn } from './parts';
import { setIn } from './path';
import type { Scene } from './scene';

const SECTIONS = ['parameters', 'signals'] as const;

/** The parameters and named signals that nothing uses, but for one another. */
export function unusedNames(scene: Scene): string[] {
  const names = SECTIONS.flatMap((section) => namesIn(scene, section));
  const uses = new Map(names.map((name) => [name, usesOf(scene, name)]));
  const active = new Set<string>();
  const isActive = (name: string) =>
    uses.get(name)?.some(([section, user]) => !SECTIONS.some((each) => each === section) || active.has(String(user)));
  // A definition may use only earlier ones, so one reverse pass is enough.
  for (const name of [...names].reverse()) if (isActive(name)) active.add(name);
  return names.filter((name) => !active.has(name));
}

/** The parameters that a value uses, itself or through named signals. */
export function parametersIn(scene: Scene, value: unknown): string[] {
  const wordsOf = (signal: unknown): string[] =>
    typeof signal === 'object' ? Object.values(signal ?? {}).flatMap(wordsOf) : namesUsedIn(signal);
  const words = new Set(wordsOf(value));
  for (const name of namesIn(scene, 'signals').reverse())
    if (words.has(name)) for (const word of wordsOf(scene.signals?.[name])) words.add(word);
  return namesIn(scene, 'parameters').filter((name) => words.has(name));
}

/** The scene after an edit, less the parameters and named signals that the edit has left with no use. */
export function withoutOrphans(before: Scene, after: Scene): Scene {
  const unused = unusedNames(before);
  return unusedNames(after)
    .filter((name) => !unused.includes(name))
    .flatMap((name) =>
      SECTIONS.filter((section) => namesIn(after, section).includes(name)).map((section) => [section, name]),
    )
    .reduce((scene, path) => setIn(scene, path, undefined), after);
}
