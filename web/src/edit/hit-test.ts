// Hit testing: each part's geometry on the canvas, and the parts under the pointer.

import { type Part, pathOf } from '../design/parts';
import { getIn, type Path } from '../design/path';
import { type Actuator, LISTS, type Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { pathsOf, pointsIn } from './attachments';
import { type Chamber, inflates } from './chambers';
import { outlineOf } from './colliders';
import { edgesOf, keyOf } from './grid';
import { entryOf } from './parts';
import { distance, distanceToSegment } from './plane';
import { type SceneQuery, tryMap } from './scene-query';
import { pointsOf, selectionsOf } from './selections';
import { PixelShape, type Shape } from './shape';

export interface HitShape {
  lines: readonly Segment[];
  dots: readonly Point[];
  /** Only for a part that covers an area. */
  contains?: (point: Point) => boolean;
}

/** The points of the nodes or elements that a part selects; none if it is of the whole body. */
export function selectedPoints(query: SceneQuery, owner: Path): Point[] {
  return selectionsOf(query.scene, owner).flatMap(({ kind, selection }) => {
    const shape = selection && query.shape(String(getIn(query.scene, [...owner, 'body'])));
    return shape?.select(kind, selection).map((index) => pointsOf(shape, kind)[index]) ?? [];
  });
}

function regionHitShape(shape: Shape, centres: Point[]): HitShape {
  if (centres.length === 0) return { lines: shape.edges, dots: [], contains: (point) => shape.contains(point) };
  if (!(shape instanceof PixelShape)) return { lines: [], dots: centres };
  const cells = new Map(centres.map((centre) => shape.fine.cellAt(centre)).map((cell) => [keyOf(cell), cell]));
  const lines = edgesOf(shape.fine, [...cells.values()]);
  return { lines, dots: [], contains: (point) => cells.has(keyOf(shape.fine.cellAt(point))) };
}

/** The line through its points, if it has any, and else what it selects. A pressure is picked by its chambers. */
function actuatorHitShape(query: SceneQuery, owner: Path, entry: Actuator, chambers: readonly Chamber[]): HitShape {
  const { scene } = query;
  if (entry.type === 'pressure') {
    if (entry.ambient) return { lines: query.shape(entry.body).edges, dots: [] };
    const lines = chambers.filter((chamber) => inflates(query, entry, chamber)).flatMap(({ edges }) => edges);
    return { lines, dots: entry.at ? [query.point(entry.at)] : [], contains: (point) => g.encloses(lines, point) };
  }
  const selections = selectionsOf(scene, owner);
  const points =
    selections.length > 0
      ? []
      : pathsOf(pointsIn(scene, owner)).map((path) => query.point(getIn(scene, path) as Vector));
  if (points.length > 0) return { lines: g.segmentsOf(points), dots: points.length === 1 ? points : [] };
  const chosen = selectedPoints(query, owner);
  const hasNodes = selections.some(({ kind, selection }) => kind === 'nodes' && selection);
  return hasNodes ? { lines: [], dots: chosen } : regionHitShape(query.shape(entry.body), chosen);
}

function hitShapeOf(query: SceneQuery, part: Part, chambers: readonly Chamber[]): HitShape {
  const { scene } = query;
  const [collider, actuator] = [entryOf(scene, 'colliders', part), entryOf(scene, 'actuators', part)];
  const owner = pathOf(scene, part) ?? [];
  if (actuator) return actuatorHitShape(query, owner, actuator, chambers);
  if (part.section === 'probes') return { lines: [], dots: selectedPoints(query, owner) };
  const solid = collider ? outlineOf(query, collider) : query.shape(part.name);
  return { lines: solid.edges, dots: [], contains: (point) => solid.contains(point) };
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
