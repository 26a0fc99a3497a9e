import { namesIn } from './parts';
import { getIn, type Path } from './path';
import { isArray, type Scene } from './scene';
import { schemaAt } from './schema';

/** The types of actuator that each type of probe reads. */
const READS: Partial<Record<string, string[]>> = {
  reaction: ['hold', 'pin'],
  lag: ['hold'],
  chamber_area: ['pressure'],
  pressure: ['pressure'],
  length: ['tendon', 'spring'],
  tension: ['tendon', 'spring'],
};

/** The body that a place belongs to. */
function bodyAt(scene: Scene, [section, index]: Path) {
  const name = getIn(scene, [section, index, section === 'bodies' ? 'name' : 'body']);
  return scene.bodies?.find((body) => body.name === name);
}

/** The characters in that body's rows. */
function paintsAt(scene: Scene, path: Path): string[] {
  const rows = bodyAt(scene, path)?.pixels?.rows;
  return isArray(rows) ? [...new Set(rows.join('').replaceAll('.', ''))] : [];
}

/** The words that may stand at a place, if it takes one of a few: a keyword, or the name of another part. */
export function choicesAt(scene: Scene, path: Path): string[] | undefined {
  const schema = schemaAt(scene, path);
  if (schema?.type !== 'string') return schema?.enum;
  const reads = READS[String(getIn(scene, [...path.slice(0, -1), 'type']))];
  switch (path.at(-1)) {
    case 'body':
      return namesIn(scene, 'bodies');
    case 'material':
      return namesIn(scene, 'materials');
    case 'collider':
      return namesIn(scene, 'colliders');
    case 'actuator':
      return (scene.actuators ?? []).filter(({ type }) => reads?.includes(type)).map(({ name }) => name);
    case 'with':
      return ['bodies', 'colliders', ...namesIn(scene, 'bodies'), ...namesIn(scene, 'colliders')];
    case 'paint':
      return paintsAt(scene, path);
    case 'group':
      return Object.keys(bodyAt(scene, path)?.mesh?.groups ?? {});
    default:
      return undefined;
  }
}
