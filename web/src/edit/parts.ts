// Changing a scene's parts by name.

import { addPart, freeName, type Part, partAt, pathOf } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import { removePart } from '../design/references';
import type { Actuator, Probe, Scene, Section } from '../design/scene';
import { withoutOrphans } from '../design/uses';
import type { Edit } from './scene-query';

export const bodyPart = (name: string): Part => ({ section: 'bodies', name });

export const bodyPath = (scene: Scene, name: string): Path => pathOf(scene, bodyPart(name)) ?? [];

/** The body that an actuator or a probe is on, if any. */
export const bodyOf = (entry: Actuator | Probe | undefined) => (entry && 'body' in entry ? entry.body : undefined);

export function setInPart(scene: Scene, part: Part, keys: Path, value: unknown): Scene {
  const path = pathOf(scene, part);
  return path ? setIn(scene, [...path, ...keys], value) : scene;
}

export function entryOf<Name extends 'bodies' | 'colliders' | 'actuators' | 'probes'>(
  scene: Scene,
  section: Name,
  part: Part | undefined,
): NonNullable<Scene[Name]>[number] | undefined {
  return part?.section === section ? scene[section]?.find(({ name }) => name === part.name) : undefined;
}

/** Adds a part under a free name, and selects it. */
export function create(scene: Scene, section: Section, stem: string, value: unknown): Required<Edit> {
  const select = { section, name: freeName(scene, section, stem) };
  return { scene: addPart(scene, select, value), select };
}

/** Removes a part, what needs it, and the sliders that nothing else uses. */
export function deletePart(scene: Scene, part: Part): Scene {
  return withoutOrphans(scene, removePart(scene, part));
}

/** Changes what is at each of the paths. */
export function update<Value>(scene: Scene, paths: readonly Path[], change: (value: Value) => Value): Scene {
  return paths.reduce((next, path) => setIn(next, path, change(getIn(next, path) as Value)), scene);
}

/** The body whose form a place is part of. */
export function reshapedAt(scene: Scene, path: Path): string | undefined {
  const isForm = path[0] === 'bodies' && ['pixels', 'mesh', 'shape', 'pose', 'order'].includes(String(path[2]));
  return isForm ? partAt(scene, path)?.name : undefined;
}

/** The places of the actuators and probes that are on a body, or of all. */
export function rigOf(scene: Scene, body?: string): Path[] {
  return (['actuators', 'probes'] as const).flatMap((section) =>
    (scene[section] ?? []).flatMap((entry, index) =>
      body === undefined || bodyOf(entry) === body ? [[section, index]] : [],
    ),
  );
}
