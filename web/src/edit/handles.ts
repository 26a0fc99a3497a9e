// The handles of the selected part, and what dragging each one does.

import { type Part, pathOf } from '../design/parts';
import { type Path, setIn } from '../design/path';
import type { Actuator, Collider, Probe, Scene, Signal, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { outlineOf, tiltCollider } from './colliders';
import { readDirected, writeDirected } from './directed';
import { selectedPoints } from './hit-test';
import { placeOfVertex } from './outlines';
import { entryOf, setInPart } from './parts';
import { nearestPlace, nodeSite } from './picking';
import { cornersOf, distance, fromAngle, heading, rotate, snap, snapPoint } from './plane';
import { withRig } from './reshape';
import { easing } from './rig';
import type { SceneQuery } from './scene-query';
import { replaced, selectionOf } from './selections';
import { scaleBody, turnBody } from './transform';
import { offset, pointInMm, quantity, redirected, scaled, shifted } from './values';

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

function pointHandle(
  query: SceneQuery,
  part: Part,
  keys: Path,
  vector: Vector,
  settle: (to: Point, free: boolean) => Point,
): Handle {
  const at = query.point(vector);
  const drag: Handle['drag'] = (to, free) =>
    setInPart(query.scene, part, keys, shifted(vector, g.subtract(settle(to, free), at)));
  return { role: 'point', label: 'Drag to move this point.', at, drag };
}

/** A side or a list that is resized becomes a box. */
function selectionHandles(query: SceneQuery, part: Part, entry: Actuator | Probe): Handle[] {
  const found = selectionOf(entry);
  if (!found || found.selection.paint) return [];
  const { body, kind, selection } = found;
  if (selection.near)
    return [pointHandle(query, part, [kind, 'near'], selection.near, (to, free) => nodeSite(query, body, to, free).at)];
  const points = selection.box?.map((corner) => query.point(corner)) ?? selectedPoints(query, entry);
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
      return setInPart(query.scene, part, [kind], replaced(selection, { box: [corners[0], corners[1]] }));
    };
    return { role: 'size', label: 'Drag to change what it covers.', at, drag };
  });
}

/** A hold's travel can be dragged while it is a distance times one `ease`, which is how this handle writes it. */
function travelHandles(
  query: SceneQuery,
  part: Part,
  hold: Actuator & { type: 'hold' },
  from: Point,
  stalk: number,
): Handle[] {
  const parts = (hold.translation ?? [0, 0]).map((signal) =>
    signal === 0 ? ['', '0'] : typeof signal === 'string' && /^(-?[\d.]+ mm) \* (ease\([^()]*\))$/.exec(signal),
  );
  const [x, y] = parts;
  if (!x || !y) return [];
  const travel = query.point([x[1], y[1]]);
  const timing = x.at(2) ?? y.at(2) ?? easing(query, 0.5, 0.9);
  const { centroid, cellSize } = query.shape(hold.body);
  const away = distance(from, centroid) > cellSize ? g.unit(g.subtract(from, centroid)) : ([0, 1] as const);
  const drag = (to: Point) => {
    const wanted = snapPoint(g.subtract(to, from), cellSize);
    const signals = wanted
      .map((length) => length && `${quantity(length, 'mm')} * ${timing}`)
      .map((signal) => signal || 0);
    return setInPart(query.scene, part, ['translation'], g.length(wanted) > 0 ? signals : undefined);
  };
  const at = g.length(travel) > 0 ? g.add(from, travel) : g.shift(from, away, stalk);
  const label = hold.translation
    ? 'The hold travels along the arrow. Drag its tip to change that.'
    : 'The hold stays put. To make it travel, drag the arrow.';
  return [{ role: 'travel', label, at, from, drag }];
}

function springHandles(
  query: SceneQuery,
  part: Part,
  spring: Actuator & { type: 'spring' },
  cellSize: number,
): Handle[] {
  const span = ({ at, to }: typeof spring) => distance(query.point(at), query.point(to.at));
  const onto = (body?: string) => (to: Point, free: boolean) =>
    body === undefined ? snapPoint(to, cellSize) : nearestPlace(query, body, to, free).at;
  const ends = [
    pointHandle(query, part, ['at'], spring.at, onto(spring.body)),
    pointHandle(query, part, ['to', 'at'], spring.to.at, onto(spring.to.body)),
  ];
  // Its length keeps its ratio to the span, so that it pulls as it did.
  return ends.map((end) => ({
    ...end,
    drag(to, free) {
      const scene = end.drag(to, free);
      const ratio = span(entryOf(scene, 'actuators', part) as typeof spring) / span(spring);
      const scales = spring.length !== undefined && ratio > 0 && ratio < Infinity;
      return scales
        ? setInPart(scene, part, ['length'], scaled(spring.length ?? 0, Number(ratio.toPrecision(5))))
        : scene;
    },
  }));
}

function actuatorHandles(query: SceneQuery, part: Part, entry: Actuator, { stalk, cellSize }: HandleView): Handle[] {
  const onBody = (to: Point, free: boolean) => nearestPlace(query, entry.body, to, free).at;
  const points = selectedPoints(query, entry);
  const from = points.length > 0 ? g.mean(points) : query.shape(entry.body).centroid;
  const pointer = (label: string, angle: number, key: string, value: (angle: number) => unknown): Handle => ({
    role: 'turn',
    label,
    from,
    at: g.shift(from, fromAngle(angle), 1.5 * stalk),
    drag: (to, free) => setInPart(query.scene, part, [key], value(snapAngle(heading(g.subtract(to, from)), free))),
  });
  switch (entry.type) {
    case 'tendon':
      return entry.through.map((point, i) => pointHandle(query, part, ['through', i], point, onBody));
    case 'spring':
      return springHandles(query, part, entry, cellSize);
    case 'pin':
    case 'joint':
      return [pointHandle(query, part, ['at'], entry.at, onBody)];
    case 'pressure':
      return entry.at ? [pointHandle(query, part, ['at'], entry.at, (to) => snapPoint(to, cellSize / 10))] : [];
    case 'hold':
      return travelHandles(query, part, entry, from, stalk);
    case 'active': {
      const now = query.number(entry.fiber);
      const turned = (angle: number) => offset(entry.fiber, angle - now, 'deg');
      return entry.fiber === undefined ? [] : [pointer('Drag to turn the fibres.', now, 'fiber', turned)];
    }
    case 'force': {
      const force = readDirected(entry.force);
      if (!force) return [];
      const turned = (angle: number) => writeDirected(force.strength, fromAngle(angle));
      return [pointer('Drag to turn the force.', heading(force.along), 'force', turned)];
    }
    case 'magnet': {
      const now = query.point(entry.magnetization);
      const turned = (angle: number) => redirected(entry.magnetization, now, g.scale(fromAngle(angle), g.length(now)));
      return [pointer('Drag to turn the magnetization.', heading(now), 'magnetization', turned)];
    }
    default:
      return [];
  }
}

export function handlesOf(query: SceneQuery, part: Part, view: HandleView): Handle[] {
  const { scene } = query;
  const [collider, actuator] = [entryOf(scene, 'colliders', part), entryOf(scene, 'actuators', part)];
  const probe = entryOf(scene, 'probes', part);
  if (collider) return colliderHandles(query, part, collider, view);
  if (actuator) return [...selectionHandles(query, part, actuator), ...actuatorHandles(query, part, actuator, view)];
  if (probe) return selectionHandles(query, part, probe);
  return part.section === 'bodies' ? [...vertexHandles(query, part), ...bodyHandles(query, part.name, view)] : [];
}
