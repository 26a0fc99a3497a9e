// Hit testing: each part's geometry on the canvas, and the parts under the pointer.

import type { Part } from '../design/parts';
import { type Actuator, LISTS, type Probe } from '../design/scene';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { type Chamber, inflates } from './chambers';
import { outlineOf } from './colliders';
import { edgesOf, keyOf } from './grid';
import { entryOf } from './parts';
import { cornersOf, distance, distanceToSegment } from './plane';
import { type SceneQuery, tryMap } from './scene-query';
import { pointsOf, selected, selectionOf } from './selections';
import { PixelShape } from './shape';

export interface HitShape {
  lines: readonly Segment[];
  dots: readonly Point[];
  /** Only for a part that covers an area. */
  contains?: (point: Point) => boolean;
}

const NOTHING: HitShape = { lines: [], dots: [] };

/** The points of the nodes or elements that a part selects; none if it is of the whole body. */
export function selectedPoints(query: SceneQuery, entry: Actuator | Probe): Point[] {
  const found = selectionOf(entry);
  if (!found) return [];
  const { kind, selection } = found;
  const shape = query.shape(found.body);
  const points = selected(query, shape, kind, selection).map((index) => pointsOf(shape, kind)[index]);
  if (!query.body(found.body).shape) return points;
  // The mesh that is run has nodes at these places, which this one may lack.
  if (selection.near) return [query.point(selection.near)];
  return points.length === 0 && selection.box
    ? cornersOf(g.boundingBox(selection.box.map((at) => query.point(at))))
    : points;
}

function regionHitShape(query: SceneQuery, entry: Actuator): HitShape {
  const shape = query.shape(entry.body);
  const centres = selectedPoints(query, entry);
  if (centres.length === 0) return { lines: shape.edges, dots: [], contains: (point) => shape.contains(point) };
  if (!(shape instanceof PixelShape)) return { lines: [], dots: centres };
  const cells = new Map(centres.map((centre) => shape.fine.cellAt(centre)).map((cell) => [keyOf(cell), cell]));
  const edges = edgesOf([...cells.values()], (cell) => cells.has(keyOf(cell)));
  const lines = edges.map(([from, to]): Segment => [shape.fine.toWorld(from), shape.fine.toWorld(to)]);
  return { lines, dots: [], contains: (point) => cells.has(keyOf(shape.fine.cellAt(point))) };
}

function actuatorHitShape(query: SceneQuery, entry: Actuator, chambers: readonly Chamber[]): HitShape {
  switch (entry.type) {
    case 'pressure': {
      if (entry.ambient) return { lines: query.shape(entry.body).edges, dots: [] };
      const lines = chambers.filter((chamber) => inflates(query, entry, chamber)).flatMap(({ edges }) => edges);
      return { lines, dots: entry.at ? [query.point(entry.at)] : [], contains: (point) => g.encloses(lines, point) };
    }
    case 'tendon':
      return { lines: g.segmentsOf(entry.through.map((point) => query.point(point))), dots: [] };
    case 'spring':
      return { lines: [[query.point(entry.at), query.point(entry.to.at)]], dots: [] };
    case 'pin':
    case 'joint':
      return { lines: [], dots: [query.point(entry.at)] };
    case 'active':
    case 'magnet':
      return regionHitShape(query, entry);
    default:
      return entry.nodes ? { lines: [], dots: selectedPoints(query, entry) } : regionHitShape(query, entry);
  }
}

function hitShapeOf(query: SceneQuery, part: Part, chambers: readonly Chamber[]): HitShape {
  const { scene } = query;
  const [collider, actuator] = [entryOf(scene, 'colliders', part), entryOf(scene, 'actuators', part)];
  const probe = entryOf(scene, 'probes', part);
  if (actuator) return actuatorHitShape(query, actuator, chambers);
  if (probe) return { lines: [], dots: selectedPoints(query, probe) };
  const solid = collider ? outlineOf(query, collider) : part.section === 'bodies' && query.shape(part.name);
  return solid ? { lines: solid.edges, dots: [], contains: (point) => solid.contains(point) } : NOTHING;
}

export interface PartHitShape extends HitShape {
  part: Part;
}

export function hitShapesOf(query: SceneQuery, chambers: readonly Chamber[]): PartHitShape[] {
  const parts = LISTS.flatMap((section) => (query.scene[section] ?? []).map(({ name }) => ({ section, name })));
  return tryMap(parts, (part) => ({ part, ...hitShapeOf(query, part, chambers) }));
}

/** Lines and points come first, then what the point is inside (a body before its regions), then what it is near. */
export function partsAt(hitShapes: readonly PartHitShape[], point: Point, reach: number): Part[] {
  const isNear = ({ lines, dots }: HitShape) =>
    dots.some((dot) => distance(dot, point) <= reach) || lines.some((line) => distanceToSegment(line, point) <= reach);
  const rank = (hit: HitShape) => (hit.contains?.(point) ? 1 : !isNear(hit) ? Infinity : hit.contains ? 2 : 0);
  const ranked = hitShapes.map((hit) => ({ part: hit.part, rank: rank(hit) })).filter(({ rank }) => rank < Infinity);
  return ranked.sort((a, b) => a.rank - b.rank).map(({ part }) => part);
}
