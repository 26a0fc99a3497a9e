// The handles of the selected part, and what dragging each one does.

import { type Part, pathOf } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import type { Actuator, Collider, Real, Scene, Signal, Vector, VectorSignal } from '../design/scene';
import type { Key } from '../design/schema';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { directionsIn, drivesIn, pointsIn } from './attachments';
import { outlineOf, tiltCollider } from './colliders';
import { readDirected, writeDirected } from './directed';
import { selectedPoints } from './hit-test';
import { placeOfVertex } from './outlines';
import { bodyOf, entryOf, setInPart } from './parts';
import { nearestPlace, nodeSite } from './picking';
import { cornersOf, distance, fromAngle, heading, rotate, snap, snapPoint } from './plane';
import { keepPrestrain } from './remap';
import { withRig } from './reshape';
import { easing } from './rig';
import type { SceneQuery } from './scene-query';
import { replaced, selectionsOf } from './selections';
import { scaleBody, turnBody } from './transform';
import { offset, pointInMm, quantity, redirected, shifted } from './values';

export interface Handle {
  role: 'size' | 'turn' | 'point' | 'travel';
  /** What dragging it does, for the hint. */
  label: string;
  at: Point;
  /** Where its stalk starts. */
  from?: Point;
  /** With `free`, angles, sizes and points snap in finer steps. */
  drag(to: Point, free: boolean): Scene;
}

export interface HandleView {
  /** The length of a stalk, which is the same on the screen at any zoom. */
  stalk: number;
  centre: Point;
  /** What places off a body snap to. */
  cellSize: number;
}

function snapAngle(angle: number, free: boolean): number {
  return snap(angle, Math.PI / (free ? 180 : 12));
}

function vertexHandles(query: SceneQuery, part: Part): Handle[] {
  const { shape, pose } = query.body(part.name);
  if (shape?.type !== 'polygon') return [];
  const { cellSize } = query.shape(part.name);
  return shape.vertices.map((vertex, i) => {
    const at = placeOfVertex(query, part.name, vertex);
    const drag = (to: Point, free: boolean) => {
      const delta = snapPoint(rotate(g.subtract(to, at), -query.number(pose?.angle)), free ? cellSize / 10 : cellSize);
      const path = [...(pathOf(query.scene, part) ?? []), 'shape', 'vertices', i];
      return withRig(query, setIn(query.scene, path, shifted(vertex, delta)), path);
    };
    return { role: 'point', label: 'Drag to move the corner.', at, drag };
  });
}

function bodyHandles(query: SceneQuery, name: string, { stalk }: HandleView): Handle[] {
  const { bounds, centroid } = query.shape(name);
  const corners = cornersOf(bounds);
  const top: Point = [centroid[0], bounds[1][1]];
  const sizers = corners.map((at, i): Handle => {
    const about = corners[(i + 2) % 4];
    const span = g.subtract(at, about);
    const factor = (to: Point) => g.dot(g.subtract(to, about), span) / g.dot(span, span);
    const drag = (to: Point, free: boolean) =>
      scaleBody(query, name, Math.max(snap(factor(to), free ? 0.01 : 0.05), 0.1), about);
    return { role: 'size', label: 'Drag to scale the body.', at, drag };
  });
  const drag = (to: Point, free: boolean) => {
    const turn = heading(g.perp(g.subtract(centroid, to)));
    return turnBody(query, name, snapAngle(turn, free));
  };
  return [...sizers, { role: 'turn', label: 'Drag to turn the body.', at: g.add(top, [0, stalk]), from: top, drag }];
}

function colliderHandles(query: SceneQuery, part: Part, collider: Collider, view: HandleView): Handle[] {
  const { centre, normal } = outlineOf(query, collider);
  if (normal) {
    const from: Point = collider.shape === 'ground' ? [snap(view.centre[0], view.cellSize), centre[1]] : centre;
    const drag = (to: Point, free: boolean) =>
      tiltCollider(query, collider, fromAngle(snapAngle(heading(g.subtract(from, to)) + Math.PI, free)), from[0]);
    return [{ role: 'turn', label: 'Drag to tilt it.', at: g.shift(from, normal, 1.5 * view.stalk), from, drag }];
  }
  const sizes = Object.entries<unknown>(collider).filter(([key]) => ['radius', 'rx', 'ry'].includes(key));
  return (sizes as [string, Signal][]).flatMap(([key, value]) => {
    const size = query.number(value);
    const sides = collider.shape === 'triangle' ? [1] : [1, -1];
    return sides.map((side): Handle => {
      const out: Point = key === 'rx' ? [side, 0] : [0, side];
      const wanted = (to: Point) =>
        Math.max(snap(g.dot(g.subtract(to, centre), out), view.cellSize / 2), view.cellSize / 2);
      const drag = (to: Point) => setInPart(query.scene, part, [key], offset(value, wanted(to) - size, 'mm'));
      return { role: 'size', label: 'Drag to resize it.', at: g.shift(centre, out, size), drag };
    });
  });
}

function pointHandles(query: SceneQuery, owner: Path, { cellSize }: HandleView): Handle[] {
  const { scene } = query;
  return pointsIn(scene, owner).map(({ path, body, isFree }) => {
    const vector = getIn(scene, path) as Vector;
    const at = query.point(vector);
    const isOfNode = selectionsOf(scene, owner).some((selecting) => selecting.path[2] === path[2]);
    const drag = (to: Point, free: boolean) => {
      const settled =
        body === undefined || isFree
          ? snapPoint(to, isFree ? cellSize / 10 : cellSize)
          : (isOfNode ? nodeSite : nearestPlace)(query, body, to, free).at;
      return keepPrestrain(query, setIn(scene, path, shifted(vector, g.subtract(settled, at))), owner);
    };
    return { role: 'point', label: 'Drag to move this point.', at, drag };
  });
}

/** A side or a list that is resized becomes a box. */
function selectionHandles(query: SceneQuery, owner: Path, body: string): Handle[] {
  const { path = [], selection } = selectionsOf(query.scene, owner).at(0) ?? {};
  if (!selection || selection.paint || selection.near) return [];
  const points = selection.box?.map((corner) => query.point(corner)) ?? selectedPoints(query, owner);
  if (points.length === 0) return [];
  const bounds = g.boundingBox(points);
  const box = selection.box ?? bounds.map(pointInMm);
  return bounds.map((at, i) => {
    const drag = (to: Point) => {
      const moved = g.add(at, snapPoint(g.subtract(to, at), query.shape(body).cellSize));
      if (distance(moved, at) === 0) return query.scene;
      const corners = g
        .boundingBox([moved, bounds[1 - i]])
        .map((corner, k) => shifted(box[k], g.subtract(corner, bounds[k])));
      return setIn(query.scene, path, replaced(selection, { box: [corners[0], corners[1]] }));
    };
    return { role: 'size', label: 'Drag to change what it covers.', at, drag };
  });
}

/** A travel can be dragged while it is a distance times one `ease`, which is how this handle writes it. */
function travelHandles(
  query: SceneQuery,
  { path, value }: Key,
  { type, body }: Actuator,
  from: Point,
  stalk: number,
): Handle[] {
  const [x, y] = ((value ?? [0, 0]) as VectorSignal).map((signal) =>
    signal === 0 ? ['', '0'] : typeof signal === 'string' && /^(-?[\d.]+ mm) \* (ease\([^()]*\))$/.exec(signal),
  );
  if (!x || !y) return [];
  const travel = query.point([x[1], y[1]]);
  const timing = x.at(2) ?? y.at(2) ?? easing(query, 0.5, 0.9);
  const { centroid, cellSize } = query.shape(body);
  const away = distance(from, centroid) > cellSize ? g.unit(g.subtract(from, centroid)) : ([0, 1] as const);
  const drag = (to: Point) => {
    const wanted = snapPoint(g.subtract(to, from), cellSize);
    const signals = wanted.map((length) => (length ? `${quantity(length, 'mm')} * ${timing}` : 0));
    return setIn(query.scene, path, g.length(wanted) > 0 ? signals : undefined);
  };
  const at = g.length(travel) > 0 ? g.add(from, travel) : g.shift(from, away, stalk);
  const label = value
    ? `The ${type} travels along the arrow. Drag its tip to change that.`
    : `The ${type} stays put. To make it travel, drag the arrow.`;
  return [{ role: 'travel', label, at, from, drag }];
}

/** For its directions, and for the vectors that drive it. */
function arrowHandles(query: SceneQuery, owner: Path, entry: Actuator, { stalk }: HandleView): Handle[] {
  const { scene } = query;
  const points = selectedPoints(query, owner);
  const from = points.length > 0 ? g.mean(points) : query.shape(entry.body).centroid;
  const pointer = ({ path, schema }: Key, angle: number, turned: (angle: number) => unknown): Handle => ({
    role: 'turn',
    label: `Drag to change the ${schema.items ? 'direction of the ' : ''}${schema.title?.toLowerCase()}.`,
    from,
    at: g.shift(from, fromAngle(angle), 1.5 * stalk),
    drag: (to, free) => setIn(scene, path, turned(snapAngle(heading(g.subtract(to, from)), free))),
  });
  const directions = directionsIn(scene, owner).map((key) => {
    const value = key.value as Real | Vector;
    if (typeof value !== 'object')
      return pointer(key, query.number(value), (angle) => offset(value, angle - query.number(value), 'deg'));
    const now = query.point(value);
    return pointer(key, heading(now), (angle) => redirected(value, now, g.scale(fromAngle(angle), g.length(now))));
  });
  const drives = drivesIn(scene, owner).flatMap((key) => {
    if (key.schema.items && key.schema['x-unit']?.symbol === 'mm') return travelHandles(query, key, entry, from, stalk);
    const load = key.schema.items && key.value !== undefined && readDirected(key.value as VectorSignal);
    return load ? [pointer(key, heading(load.along), (angle) => writeDirected(load.strength, fromAngle(angle)))] : [];
  });
  return [...directions, ...drives];
}

export function handlesOf(query: SceneQuery, part: Part, view: HandleView): Handle[] {
  const { scene } = query;
  const [collider, actuator] = [entryOf(scene, 'colliders', part), entryOf(scene, 'actuators', part)];
  const [owner = [], body] = [pathOf(scene, part), bodyOf(actuator ?? entryOf(scene, 'probes', part))];
  if (collider) return colliderHandles(query, part, collider, view);
  if (part.section === 'bodies') return [...vertexHandles(query, part), ...bodyHandles(query, part.name, view)];
  if (body === undefined) return [];
  const arrows = actuator ? arrowHandles(query, owner, actuator, view) : [];
  return [...selectionHandles(query, owner, body), ...pointHandles(query, owner, view), ...arrows];
}
