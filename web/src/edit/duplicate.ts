import { addPart, freeName, type Part } from '../design/parts';
import { getIn, setIn } from '../design/path';
import * as g from '../math/geometry';
import { outlineOf } from './colliders';
import { create, entryOf } from './parts';
import { boxesMeet, snap } from './plane';
import { type Edit, Refusal, type Survey } from './survey';
import { movePart } from './transform';

function copyBody(survey: Survey, name: string): Required<Edit> {
  const copy = create(survey.scene, 'bodies', name, survey.body(name));
  let { scene } = copy;
  const copies = new Map<string | undefined, string>();
  for (const entry of survey.scene.actuators ?? []) {
    if (entry.body !== name || entry.type === 'joint') continue;
    const part: Part = { section: 'actuators', name: freeName(scene, 'actuators', entry.name) };
    const own = { ...entry, body: copy.select.name };
    scene = addPart(scene, part, getIn(own, ['to', 'body']) === name ? setIn(own, ['to', 'body'], own.body) : own);
    copies.set(entry.name, part.name);
  }
  for (const probe of survey.scene.probes ?? []) {
    const actuator = copies.get(probe.actuator);
    if (probe.body !== name && !actuator) continue;
    const subject = actuator ? { actuator } : { body: copy.select.name };
    scene = create(scene, 'probes', probe.name, { ...probe, ...subject }).scene;
  }
  return { scene, select: copy.select };
}

/** The copy stands in the first free place to the right. A body's copy has its actuators, but no joint, and its probes. */
export function duplicatePart(survey: Survey, part: Part): Edit {
  const collider = entryOf(survey.scene, 'colliders', part);
  if (!collider && part.section !== 'bodies') throw new Refusal('Select a body or an obstacle to duplicate.');
  const { bounds } = collider ? outlineOf(survey, collider) : survey.shape(part.name);
  const shapes = survey.shapes().map(({ shape }) => shape);
  const grain = collider ? (shapes.at(0)?.grain ?? 1e-3) : survey.shape(part.name).grain;
  const obstacles = (survey.scene.colliders ?? [])
    .map((other) => outlineOf(survey, other))
    .filter(({ normal }) => !normal);
  const taken = [...shapes, ...obstacles].map((other) => g.inflate(other.bounds, grain));

  let shift = snap(g.sizeOf(bounds)[0] + 4 * grain, grain);
  for (const other of taken.sort((a, b) => a[0][0] - b[0][0])) {
    const there = g.boxAround(bounds.map((corner) => g.add(corner, [shift, 0])));
    if (boxesMeet(there, other)) shift = snap(other[1][0] - bounds[0][0] + 3 * grain, grain);
  }
  const normal = collider && outlineOf(survey, collider).normal;
  const copy = collider ? create(survey.scene, 'colliders', part.name, collider) : copyBody(survey, part.name);
  const delta = normal ? g.scale(normal, -10 * grain) : ([shift, 0] as const);
  return { scene: movePart(survey.of(copy.scene), copy.select, delta), select: copy.select };
}
