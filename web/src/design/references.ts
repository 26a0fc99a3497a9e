// The keys by which one part names another. Parameters and signals are named in expressions instead.

import { namesIn, type Part, partAt, pathOf } from './parts';
import { getIn, type Path, setIn } from './path';
import { isArray, LISTS, type Scene, TABLES } from './scene';
import { keysIn, type Schema, schemaAt } from './schema';

const sectionsOf = (schema: Schema) =>
  [...LISTS, ...TABLES].filter((section) => schema['x-role']?.split(' ').includes(section));

/** The words that may stand at a place, if it takes one of a few: a keyword, or the name of something in the scene. */
export function choicesAt(scene: Scene, path: Path): string[] | undefined {
  const schema = schemaAt(scene, path) ?? {};
  const name = getIn(scene, [path[0], path[1], path[0] === 'bodies' ? 'name' : 'body']);
  const { pixels, mesh } = scene.bodies?.find((body) => body.name === name) ?? {};
  if (schema['x-role'] === 'paint')
    return isArray(pixels?.rows) ? [...new Set(pixels.rows.join('').replaceAll('.', ''))] : [];
  if (schema['x-role'] === 'group') return Object.keys(mesh?.groups ?? {});
  const sections = sectionsOf(schema);
  const names = sections.flatMap((section) =>
    namesIn(scene, section).filter(
      (_, i) => schema['x-types']?.includes(String(getIn(scene, [section, i, 'type']))) ?? true,
    ),
  );
  // Where there are several sections, each one's name stands for all of its parts.
  return sections.length === 0 ? schema.enum : sections.length === 1 ? names : [...sections, ...names];
}

/** Every place where another part names this one. */
export function referencesTo(scene: Scene, { section, name }: Part): Path[] {
  return LISTS.flatMap((list) => keysIn(scene, [list]))
    .filter(({ schema, value }) => value === name && sectionsOf(schema).includes(section))
    .map(({ path }) => path);
}

/** Removes a part, and the actuators and probes that need it. What was made of a removed material has the default. */
export function removePart(scene: Scene, part: Part): Scene {
  const path = pathOf(scene, part);
  if (!path) return scene;
  const without = setIn(scene, path, undefined);
  const references = referencesTo(without, part);
  if (part.section === 'materials') return references.reduceRight(dropMaterial, without);
  return references.flatMap((place) => partAt(without, place) ?? []).reduce(removePart, without);
}

/** Also removes a region whose only setting was this material. */
function dropMaterial(scene: Scene, place: Path): Scene {
  const owner = place.slice(0, -1);
  const idle = owner.includes('regions') && getIn(scene, [...owner, 'rigid']) === undefined;
  return setIn(scene, idle ? owner : place, undefined);
}
