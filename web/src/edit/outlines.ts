// Bodies that are given as a `shape`: a disc, a rectangle or a polygon, with holes.

import type { Outline, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { paintableMaterials, withMaterial } from './inks';
import { furnished } from './paint';
import { bodyPart, create, setInPart } from './parts';
import { rotate, towards } from './plane';
import type { Edit, Survey } from './survey';
import { place, quantity, scaled } from './values';

export type OutlineType = Outline['type'];

function ring(count: number, radius: number): Point[] {
  return Array.from({ length: count }, (_, i) => g.scale(towards((2 * Math.PI * i) / count), radius));
}

const rectangle = ([x, y]: Point) => g.pointsOf([-x, -y, x, -y, x, y, -x, y]);

/** The corners of a shape's outline or of one of its holes, counted from the shape's centre. */
export function rimOf(survey: Survey, outline: Outline, isHole: boolean): Point[] {
  const corners =
    outline.type === 'polygon'
      ? outline.vertices.map((vertex) => survey.point(vertex))
      : outline.type === 'disc'
        ? ring(48, survey.number(outline.radius))
        : rectangle(g.scale(survey.point(outline.size), 0.5));
  return isHole ? corners.map((corner) => g.add(corner, survey.point(outline.center))) : corners;
}

/** An outline of that type about its centre, as wide and high as twice `half`. A polygon starts as a hexagon. */
function sized(type: OutlineType, half: Point): { outline: Outline; points: Point[] } {
  const [x, y] = half;
  const radius = Math.max(x, y);
  if (type === 'disc') return { outline: { type, radius: quantity(radius, 'mm') }, points: ring(48, radius) };
  if (type === 'rectangle') return { outline: { type, size: place(g.scale(half, 2)) }, points: rectangle(half) };
  const points = g.pointsOf([x, 0, x / 2, y, -x / 2, y, -x, 0, -x / 2, -y, x / 2, -y]);
  return { outline: { type, vertices: points.map(place) }, points };
}

/** Its elements are as large as the pixels around it. */
function addBody(survey: Survey, outline: Outline, centre: Point, grain: number): Edit {
  const [material] = paintableMaterials(survey.scene);
  const shape = { ...outline, center: place(centre), element_size: quantity(grain, 'mm') };
  return create(withMaterial(furnished(survey.scene), material), 'bodies', outline.type, { material, shape });
}

/** A point of the world as a shape's holes count it: before the pose, and from its centre. */
function withinShape(survey: Survey, name: string, point: Point): Point {
  const [{ pose, shape }, { centroid }] = [survey.body(name), survey.shape(name)];
  const unturned = g.add(centroid, rotate(g.subtract(point, centroid), -survey.number(pose?.angle)));
  return g.subtract(unturned, g.add(survey.point(pose?.translation), survey.point(shape?.center)));
}

function addHole(survey: Survey, name: string, outline: Outline, centre: Point): Edit {
  const hole = { ...outline, center: place(withinShape(survey, name, centre)) };
  const holes = [...(survey.body(name).shape?.holes ?? []), hole];
  return { scene: setInPart(survey.scene, bodyPart(name), ['shape', 'holes'], holes), select: bodyPart(name) };
}

/** What a drag spans: a new body, or a hole if it starts on a shape. A click gives one of a usual size. */
export function planOutline(survey: Survey, type: OutlineType, [from, to]: Segment, grain: number) {
  const host = survey.shapes().find(({ name, shape }) => survey.body(name).shape && shape.contains(from))?.name;
  const span = g.subtract(to, from);
  const half = (side: number) =>
    g.length(span) < grain / 2 ? (host ? 2 : 8) * grain : Math.max(Math.abs(side), grain) / 2;
  const centre = g.mix(from, to, 0.5);
  const { outline, points } = sized(type, [half(span[0]), half(span[1])]);
  const angle = host ? survey.number(survey.body(host).pose?.angle) : 0;
  return {
    points: points.map((point) => g.add(centre, rotate(point, angle))),
    make: () => (host ? addHole(survey, host, outline, centre) : addBody(survey, outline, centre, grain)),
  };
}

/** Scaled about the shape's centre. With `mirrors`, also left for right. */
export function scaledOutline(outline: Outline, factor: number, mirrors = false): Outline {
  const moved = ([x, y]: Vector): Vector => [scaled(x, mirrors ? -factor : factor), scaled(y, factor)];
  const holes = outline.holes?.map((hole) => ({
    ...scaledOutline(hole, factor, mirrors),
    ...(hole.center && { center: moved(hole.center) }),
  }));
  const rest = holes ? { holes } : {};
  if (outline.type === 'disc') return { ...outline, ...rest, radius: scaled(outline.radius, factor) };
  if (outline.type === 'polygon') return { ...outline, ...rest, vertices: outline.vertices.map(moved) };
  return { ...outline, ...rest, size: [scaled(outline.size[0], factor), scaled(outline.size[1], factor)] };
}

/** Where a point that counts from a shape's centre is in the world. */
export function placeOfVertex(survey: Survey, name: string, vertex: Vector): Point {
  const { centroid } = survey.shape(name);
  const arm = g.subtract(survey.point(vertex), withinShape(survey, name, centroid));
  return g.add(centroid, rotate(arm, survey.number(survey.body(name).pose?.angle)));
}
