// Bodies that are given as a `shape`: a disc, a rectangle or a polygon, with holes.

import type { Outline, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { paintableMaterials, withMaterial } from './inks';
import { withDefaults } from './paint';
import { bodyPart, create, setInPart } from './parts';
import { fromAngle, rotate } from './plane';
import type { Edit, SceneQuery } from './scene-query';
import { pointInMm, quantity, scaled } from './values';

export type OutlineType = Outline['type'];

function ring(count: number, radius: number): Point[] {
  return Array.from({ length: count }, (_, i) => g.scale(fromAngle((2 * Math.PI * i) / count), radius));
}

const rectangle = ([x, y]: Point) => g.pointsOf([-x, -y, x, -y, x, y, -x, y]);

/** The corners of a shape's outline or of one of its holes, counted from the shape's centre. */
export function rimOf(query: SceneQuery, outline: Outline, isHole: boolean): Point[] {
  const corners =
    outline.type === 'polygon'
      ? outline.vertices.map((vertex) => query.point(vertex))
      : outline.type === 'disc'
        ? ring(48, query.number(outline.radius))
        : rectangle(g.scale(query.point(outline.size), 0.5));
  return isHole ? corners.map((corner) => g.add(corner, query.point(outline.center))) : corners;
}

/** An outline of that type about its centre, as wide and high as twice `half`. A polygon starts as a hexagon. */
function sized(type: OutlineType, half: Point): { outline: Outline; points: Point[] } {
  const [x, y] = half;
  const radius = Math.max(x, y);
  if (type === 'disc') return { outline: { type, radius: quantity(radius, 'mm') }, points: ring(48, radius) };
  if (type === 'rectangle') return { outline: { type, size: pointInMm(g.scale(half, 2)) }, points: rectangle(half) };
  const points = g.pointsOf([x, 0, x / 2, y, -x / 2, y, -x, 0, -x / 2, -y, x / 2, -y]);
  return { outline: { type, vertices: points.map(pointInMm) }, points };
}

function addBody(query: SceneQuery, outline: Outline, centre: Point): Edit {
  const [material] = paintableMaterials(query.scene);
  const shape = { ...outline, center: pointInMm(centre) };
  return create(withMaterial(withDefaults(query.scene), material), 'bodies', outline.type, { material, shape });
}

/** A world point in the shape's local coordinates: before the pose, and relative to its centre. */
function withinShape(query: SceneQuery, name: string, point: Point): Point {
  const [{ pose, shape }, { centroid }] = [query.body(name), query.shape(name)];
  const unturned = g.add(centroid, rotate(g.subtract(point, centroid), -query.number(pose?.angle)));
  return g.subtract(unturned, g.add(query.point(pose?.translation), query.point(shape?.center)));
}

function addHole(query: SceneQuery, name: string, outline: Outline, centre: Point): Edit {
  const hole = { ...outline, center: pointInMm(withinShape(query, name, centre)) };
  const holes = [...(query.body(name).shape?.holes ?? []), hole];
  return { scene: setInPart(query.scene, bodyPart(name), ['shape', 'holes'], holes), select: bodyPart(name) };
}

/** What a drag spans: a new body, or a hole if it starts on a shape. A click gives one of a usual size. */
export function planOutline(query: SceneQuery, type: OutlineType, [from, to]: Segment, cellSize: number) {
  const host = query.shapes().find(({ name, shape }) => query.body(name).shape && shape.contains(from))?.name;
  const span = g.subtract(to, from);
  const half = (side: number) =>
    g.length(span) < cellSize / 2 ? (host ? 2 : 8) * cellSize : Math.max(Math.abs(side), cellSize) / 2;
  const centre = g.mix(from, to, 0.5);
  const { outline, points } = sized(type, [half(span[0]), half(span[1])]);
  const angle = host ? query.number(query.body(host).pose?.angle) : 0;
  return {
    points: points.map((point) => g.add(centre, rotate(point, angle))),
    make: () => (host ? addHole(query, host, outline, centre) : addBody(query, outline, centre)),
  };
}

/** Scaled about the shape's centre. With `mirror`, that coordinate also changes its sign. */
export function scaledOutline(outline: Outline, factor: number, mirror?: 0 | 1): Outline {
  const moved = ([x, y]: Vector): Vector => [
    scaled(x, mirror === 0 ? -factor : factor),
    scaled(y, mirror === 1 ? -factor : factor),
  ];
  const holes = outline.holes?.map((hole) => ({
    ...scaledOutline(hole, factor, mirror),
    ...(hole.center && { center: moved(hole.center) }),
  }));
  const rest = holes ? { holes } : {};
  if (outline.type === 'disc') return { ...outline, ...rest, radius: scaled(outline.radius, factor) };
  if (outline.type === 'polygon') return { ...outline, ...rest, vertices: outline.vertices.map(moved) };
  return { ...outline, ...rest, size: [scaled(outline.size[0], factor), scaled(outline.size[1], factor)] };
}

/** The world position of a point in the shape's local coordinates. */
export function placeOfVertex(query: SceneQuery, name: string, vertex: Vector): Point {
  const { centroid } = query.shape(name);
  const arm = g.subtract(query.point(vertex), withinShape(query, name, centroid));
  return g.add(centroid, rotate(arm, query.number(query.body(name).pose?.angle)));
}
