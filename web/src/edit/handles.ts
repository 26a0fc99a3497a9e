// The handles of the selected part, and what dragging each one does.

import { type Part, pathOf } from '../design/parts';
import { type Path, setIn } from '../design/path';
import type { Actuator, Collider, Probe, Scene, Signal, Vector } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { spotOn } from './aim';
import { outlineOf, tiltCollider } from './colliders';
import { readDirected, writeDirected } from './directed';
import { selectedPoints } from './marks';
import { placeOfVertex } from './outlines';
import { entryOf, setInPart } from './parts';
import { cornersOf, distance, heading, rotate, snap, snapPoint, towards } from './plane';
import { withRig } from './reshape';
import { easing } from './rig';
import { replaced, selectionOf } from './selections';
import type { Survey } from './survey';
import { scaleBody, turnBody } from './transform';
import { offset, place, quantity, redirected, scaled, shifted } from './values';

export interface Handle {
  role: 'size' | 'turn' | 'point' | 'travel';
  /** What dragging it does, for the hint. */
  label: string;
  at: Point;
  /** Where its stalk starts. */
  from?: Point;
  /** With `free`, angles and sizes do not snap. */
  drag(to: Point, free: boolean): Scene;
}

export interface Viewpoint {
  /** The length of a stalk, which is the same on the screen at any zoom. */
  stalk: number;
  centre: Point;
  /** What places off a body snap to. */
  grain: number;
}

function snapAngle(angle: number, free: boolean): number {
  return snap(angle, Math.PI / (free ? 180 : 12));
}

function vertexHandles(survey: Survey, part: Part): Handle[] {
  const { shape, pose } = survey.body(part.name);
  if (shape?.type !== 'polygon') return [];
  const { grain } = survey.shape(part.name);
  return shape.vertices.map((vertex, i) => {
    const at = placeOfVertex(survey, part.name, vertex);
    const drag = (to: Point, free: boolean) => {
      const delta = snapPoint(rotate(g.subtract(to, at), -survey.number(pose?.angle)), free ? grain / 10 : grain);
      const path = [...(pathOf(survey.scene, part) ?? []), 'shape', 'vertices', i];
      return withRig(survey, setIn(survey.scene, path, shifted(vertex, delta)), path);
    };
    return { role: 'point', label: 'Drag to move the corner.', at, drag };
  });
}

function bodyHandles(survey: Survey, name: string, { stalk }: Viewpoint): Handle[] {
  const { bounds, centroid } = survey.shape(name);
  const corners = cornersOf(bounds);
  const top: Point = [centroid[0], bounds[1][1]];
  const sizers = corners.map((at, i): Handle => {
    const about = corners[(i + 2) % 4];
    const span = g.subtract(at, about);
    const factor = (to: Point) => g.dot(g.subtract(to, about), span) / g.dot(span, span);
    const drag = (to: Point, free: boolean) =>
      scaleBody(survey, name, Math.max(snap(factor(to), free ? 0.01 : 0.05), 0.1), about);
    return { role: 'size', label: 'Drag to scale the body.', at, drag };
  });
  const drag = (to: Point, free: boolean) => {
    const turn = heading(g.left(g.subtract(centroid, to)));
    return turnBody(survey, name, snapAngle(turn, free));
  };
  return [...sizers, { role: 'turn', label: 'Drag to turn the body.', at: g.add(top, [0, stalk]), from: top, drag }];
}

function colliderHandles(survey: Survey, part: Part, collider: Collider, view: Viewpoint): Handle[] {
  const { centre, normal } = outlineOf(survey, collider);
  if (normal) {
    const from: Point = collider.shape === 'ground' ? [snap(view.centre[0], view.grain), centre[1]] : centre;
    const drag = (to: Point, free: boolean) =>
      tiltCollider(survey, collider, towards(snapAngle(heading(g.subtract(from, to)) + Math.PI, free)), from[0]);
    return [{ role: 'turn', label: 'Drag to tilt it.', at: g.shift(from, normal, 1.5 * view.stalk), from, drag }];
  }
  const sizes = Object.entries<unknown>(collider).filter(([key]) => ['radius', 'rx', 'ry'].includes(key));
  return (sizes as [string, Signal][]).flatMap(([key, value]) => {
    const size = survey.number(value);
    const sides = collider.shape === 'triangle' ? [1] : [1, -1];
    return sides.map((side): Handle => {
      const out: Point = key === 'rx' ? [side, 0] : [0, side];
      const wanted = (to: Point) => Math.max(snap(g.dot(g.subtract(to, centre), out), view.grain / 2), view.grain / 2);
      const drag = (to: Point) => setInPart(survey.scene, part, [key], offset(value, wanted(to) - size, 'mm'));
      return { role: 'size', label: 'Drag to resize it.', at: g.shift(centre, out, size), drag };
    });
  });
}

function pointHandle(survey: Survey, part: Part, keys: Path, vector: Vector, settle: (to: Point) => Point): Handle {
  const at = survey.point(vector);
  const drag = (to: Point) => setInPart(survey.scene, part, keys, shifted(vector, g.subtract(settle(to), at)));
  return { role: 'point', label: 'Drag to move this point.', at, drag };
}

/** A side or a list that is resized becomes a box. */
function selectionHandles(survey: Survey, part: Part, entry: Actuator | Probe): Handle[] {
  const found = selectionOf(entry);
  if (!found || found.selection.paint) return [];
  const { body, kind, selection } = found;
  if (selection.near)
    return [pointHandle(survey, part, [kind, 'near'], selection.near, (to) => spotOn(survey, body, to).at)];
  const points = selection.box?.map((corner) => survey.point(corner)) ?? selectedPoints(survey, entry);
  if (points.length === 0) return [];
  const bounds = g.boxAround(points);
  const box = selection.box ?? bounds.map(place);
  return bounds.map((at, i) => {
    const drag = (to: Point) => {
      const moved = g.add(at, snapPoint(g.subtract(to, at), survey.shape(body).grain));
      if (distance(moved, at) === 0) return survey.scene;
      const corners = g
        .boxAround([moved, bounds[1 - i]])
        .map((corner, k) => shifted(box[k], g.subtract(corner, bounds[k])));
      return setInPart(survey.scene, part, [kind], replaced(selection, { box: [corners[0], corners[1]] }));
    };
    return { role: 'size', label: 'Drag to change what it covers.', at, drag };
  });
}

/** A hold's travel can be dragged while it is a distance times one `ease`, which is how this handle writes it. */
function travelHandles(
  survey: Survey,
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
  const travel = survey.point([x[1], y[1]]);
  const timing = x.at(2) ?? y.at(2) ?? easing(survey, 0.5, 0.9);
  const { centroid, grain } = survey.shape(hold.body);
  const away = distance(from, centroid) > grain ? g.unit(g.subtract(from, centroid)) : ([0, 1] as const);
  const drag = (to: Point) => {
    const wanted = snapPoint(g.subtract(to, from), grain);
    const signals = wanted
      .map((length) => length && `${quantity(length, 'mm')} * ${timing}`)
      .map((signal) => signal || 0);
    return setInPart(survey.scene, part, ['translation'], g.length(wanted) > 0 ? signals : undefined);
  };
  const at = g.length(travel) > 0 ? g.add(from, travel) : g.shift(from, away, stalk);
  const label = hold.translation
    ? 'The hold travels along the arrow. Drag its tip to change that.'
    : 'The hold stays put. To make it travel, drag the arrow.';
  return [{ role: 'travel', label, at, from, drag }];
}

function springHandles(survey: Survey, part: Part, spring: Actuator & { type: 'spring' }, grain: number): Handle[] {
  const span = ({ at, to }: typeof spring) => distance(survey.point(at), survey.point(to.at));
  const onto = (body?: string) => (to: Point) =>
    body === undefined ? snapPoint(to, grain) : spotOn(survey, body, to).at;
  const ends = [
    pointHandle(survey, part, ['at'], spring.at, onto(spring.body)),
    pointHandle(survey, part, ['to', 'at'], spring.to.at, onto(spring.to.body)),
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

function actuatorHandles(survey: Survey, part: Part, entry: Actuator, { stalk, grain }: Viewpoint): Handle[] {
  const onBody = (to: Point) => spotOn(survey, entry.body, to).at;
  const points = selectedPoints(survey, entry);
  const from = points.length > 0 ? g.mean(points) : survey.shape(entry.body).centroid;
  const pointer = (label: string, angle: number, key: string, value: (angle: number) => unknown): Handle => ({
    role: 'turn',
    label,
    from,
    at: g.shift(from, towards(angle), 1.5 * stalk),
    drag: (to, free) => setInPart(survey.scene, part, [key], value(snapAngle(heading(g.subtract(to, from)), free))),
  });
  switch (entry.type) {
    case 'tendon':
      return entry.through.map((point, i) => pointHandle(survey, part, ['through', i], point, onBody));
    case 'spring':
      return springHandles(survey, part, entry, grain);
    case 'pin':
    case 'joint':
      return [pointHandle(survey, part, ['at'], entry.at, onBody)];
    case 'pressure':
      return entry.at ? [pointHandle(survey, part, ['at'], entry.at, (to) => snapPoint(to, grain / 10))] : [];
    case 'hold':
      return travelHandles(survey, part, entry, from, stalk);
    case 'active': {
      const now = survey.number(entry.fiber);
      const turned = (angle: number) => offset(entry.fiber, angle - now, 'deg');
      return entry.fiber === undefined ? [] : [pointer('Drag to turn the fibres.', now, 'fiber', turned)];
    }
    case 'force': {
      const force = readDirected(entry.force);
      if (!force) return [];
      const turned = (angle: number) => writeDirected(force.strength, towards(angle));
      return [pointer('Drag to turn the force.', heading(force.along), 'force', turned)];
    }
    case 'magnet': {
      const now = survey.point(entry.magnetization);
      const turned = (angle: number) => redirected(entry.magnetization, now, g.scale(towards(angle), g.length(now)));
      return [pointer('Drag to turn the magnetization.', heading(now), 'magnetization', turned)];
    }
    default:
      return [];
  }
}

export function handlesOf(survey: Survey, part: Part, view: Viewpoint): Handle[] {
  const { scene } = survey;
  const [collider, actuator] = [entryOf(scene, 'colliders', part), entryOf(scene, 'actuators', part)];
  const probe = entryOf(scene, 'probes', part);
  if (collider) return colliderHandles(survey, part, collider, view);
  if (actuator) return [...selectionHandles(survey, part, actuator), ...actuatorHandles(survey, part, actuator, view)];
  if (probe) return selectionHandles(survey, part, probe);
  return part.section === 'bodies' ? [...vertexHandles(survey, part), ...bodyHandles(survey, part.name, view)] : [];
}
