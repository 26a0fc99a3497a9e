import type { Part } from '../design/parts';
import { getIn, setIn } from '../design/path';
import { type Actuator, isRound, type Probe, type Section } from '../design/scene';
import { keysIn } from '../design/schema';
import * as g from '../math/geometry';
import { outlineOf } from './colliders';
import { create, entryOf, rigOf } from './parts';
import { boxesOverlap, snap } from './plane';
import { type Edit, EditError, type SceneQuery } from './scene-query';
import { movePart } from './transform';

function copyBody(query: SceneQuery, name: string): Required<Edit> {
  const copy = create(query.scene, 'bodies', name, query.body(name));
  let { scene } = copy;
  const copies = new Map([[`bodies ${name}`, copy.select.name]]);
  for (const owner of rigOf(query.scene)) {
    const entry = getIn(scene, owner) as Actuator | Probe;
    const renamed = keysIn(scene, owner).flatMap(({ path, schema, value }) => {
      const to = copies.get(`${schema['x-role']} ${String(value)}`);
      return to === undefined ? [] : [{ keys: path.slice(2), to }];
    });
    if (entry.type === 'joint' || !renamed.some(({ keys }) => keys.length === 1)) continue;
    const own = renamed.reduce((each, { keys, to }) => setIn(each, keys, to), entry);
    const added = create(scene, owner[0] as Section, entry.name, own);
    copies.set(`${owner[0]} ${entry.name}`, added.select.name);
    ({ scene } = added);
  }
  return { scene, select: copy.select };
}

/**
 * The copy stands in the first free place to the right, or up the axis of a round part.
 * A body's copy has its actuators, but no joint, and its probes.
 */
export function duplicatePart(query: SceneQuery, part: Part): Edit {
  const collider = entryOf(query.scene, 'colliders', part);
  if (!collider && part.section !== 'bodies') throw new EditError('Select a body or an obstacle to duplicate.');
  const { bounds } = collider ? outlineOf(query, collider) : query.shape(part.name);
  const shapes = query.shapes().map(({ shape }) => shape);
  const cellSize = collider ? (shapes.at(0)?.cellSize ?? 1e-3) : query.shape(part.name).cellSize;
  const obstacles = (query.scene.colliders ?? [])
    .map((other) => outlineOf(query, other))
    .filter(({ normal }) => !normal);
  const taken = [...shapes, ...obstacles].map((other) => g.inflate(other.bounds, cellSize));

  const axis = isRound(query.scene) ? 1 : 0;
  const way: g.Point = [1 - axis, axis];
  let shift = snap(g.sizeOf(bounds)[axis] + 4 * cellSize, cellSize);
  for (const other of taken.sort((a, b) => a[0][axis] - b[0][axis])) {
    const there = g.boundingBox(bounds.map((corner) => g.shift(corner, way, shift)));
    if (boxesOverlap(there, other)) shift = snap(other[1][axis] - bounds[0][axis] + 3 * cellSize, cellSize);
  }
  const normal = collider && outlineOf(query, collider).normal;
  const copy = collider ? create(query.scene, 'colliders', part.name, collider) : copyBody(query, part.name);
  const delta = normal ? g.scale(normal, -10 * cellSize) : g.scale(way, shift);
  return { scene: movePart(query.of(copy.scene), copy.select, delta), select: copy.select };
}
