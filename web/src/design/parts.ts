import { getIn, type Path, setIn } from './path';
import { isList, isNote, LISTS, type Scene, type Section, TABLES } from './scene';

/** A named entry of a scene. Names are stable across edits, unlike list indices. */
export interface Part {
  section: Section;
  name: string;
}

export function samePart(a: Part | undefined, b: Part | undefined): boolean {
  return a?.section === b?.section && a?.name === b?.name;
}

export function namesIn(scene: Scene, section: Section): string[] {
  if (isList(section)) return (scene[section] ?? []).map(({ name }) => name);
  return Object.keys(scene[section] ?? {}).filter((key) => !isNote(key));
}

export function pathOf(scene: Scene, { section, name }: Part): Path | undefined {
  const index = namesIn(scene, section).indexOf(name);
  return index < 0 ? undefined : [section, isList(section) ? index : name];
}

/** The part that a place lies in. */
export function partAt(scene: Scene, [key, entry]: Path): Part | undefined {
  const section = [...LISTS, ...TABLES].find((known) => known === key);
  const name = section && (isList(section) ? getIn(scene, [section, entry, 'name']) : entry);
  return section && typeof name === 'string' && pathOf(scene, { section, name }) ? { section, name } : undefined;
}

const NAMESPACES: Section[][] = [
  ['bodies', 'colliders'],
  ['parameters', 'signals', 'states', 'probes'],
  ['actuators'],
  ['materials'],
];

/** The names that a new part of this section may not have. */
export function takenNames(scene: Scene, section: Section): string[] {
  const sections = NAMESPACES.filter((names) => names.includes(section)).flat();
  return [...sections.flatMap((other) => namesIn(scene, other)), ...(sections.includes('signals') ? ['t', 'pi'] : [])];
}

/** `stem` if that is free, or else the first free one of stem2, stem3, … */
export function freeName(scene: Scene, section: Section, stem: string): string {
  const taken = new Set(takenNames(scene, section));
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem.replace(/\d+$/, '')}${count}`;
  return name;
}

/** Appends a part. An entry of a list gets its name as its first key. */
export function addPart(scene: Scene, { section, name }: Part, value: unknown): Scene {
  if (!isList(section)) return setIn(scene, [section, name], value);
  return setIn(scene, [section, scene[section]?.length ?? 0], Object.assign({ name }, value, { name }));
}
