// New actuators and probes. Each drive comes with a slider for its strength, and eases in from the start.

import { realIn } from '../design/entry';
import { hasDepth, type Scene, type Slider } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { namedUnit } from '../math/units';
import { type Chamber, pressureIn } from './chambers';
import { writeDirected } from './directed';
import { create } from './parts';
import type { BodyPoint, IndexSet } from './picking';
import { distance, fromAngle, principalAxis, snap, snapPoint, totalLength } from './plane';
import { type Edit, EditError, type SceneQuery, tryMap } from './scene-query';
import { type Selection, selectionFor, type Side, SIDES } from './selections';
import { PixelShape } from './shape';
import {
  estimateField,
  estimateForce,
  estimatePressure,
  estimateStiffness,
  estimateTension,
  MAGNETIZATION,
} from './sizing';
import { boxInMm, pointInMm, quantity, rounded } from './values';

/** From 0 to 1 between two shares of the run. */
export function easing(query: SceneQuery, from: number, to: number): string {
  const duration = query.number(query.scene.duration, 1);
  return `ease(t, ${rounded(from * duration)}, ${rounded(to * duration)})`;
}

/** Adds a slider, and gives the signal that rises to its value. */
function addRamp(query: SceneQuery, stem: string, slider: Slider): { scene: Scene; signal: string } {
  const { scene, select } = create(query.scene, 'parameters', stem, slider);
  const count = select.name.slice(stem.length);
  const labelled = { ...slider, label: `${slider.label} ${count}`.trim() };
  return {
    scene: { ...scene, parameters: { ...scene.parameters, [select.name]: labelled } },
    signal: `${select.name} * ${easing(query, 0, 0.5)}`,
  };
}

function sliderFor(label: string, si: number, unit: 'kPa' | 'mT' | 'N/m' | 'N'): Slider {
  const write = (value: number) => realIn(value, namedUnit(unit));
  return { value: write(rounded(si)), min: 0, max: write(rounded(2 * rounded(si))), unit, label };
}

function forceSlider(query: SceneQuery, label: string, perMetre: number): Slider {
  return sliderFor(label, perMetre * query.depth(), hasDepth(query.scene) ? 'N' : 'N/m');
}

function contraction(label: string, percent: number): Slider {
  return { value: `${percent} %`, min: 0, max: `${2 * percent} %`, unit: '%', label };
}

/** Chambers of one body share a pressure. With no point, all of them get it. */
export function addPressure(query: SceneQuery, chambers: readonly Chamber[], point?: Point): Edit {
  const [{ body, edges }] = chambers;
  const existing = point && pressureIn(query, chambers[0]);
  if (existing) return { scene: query.scene, select: { section: 'actuators', name: existing.name } };
  const own = (query.scene.actuators ?? []).flatMap((entry) =>
    entry.type === 'pressure' && entry.body === body && !entry.ambient ? [entry] : [],
  );
  if (!point && own.length > 0) throw new EditError(`“${body}” has pressure already. Add to it one chamber at a time.`);
  const pressure = Math.min(...chambers.map((chamber) => estimatePressure(query, chamber)));
  const shared = own.at(0)?.pressure;
  const { scene, signal } =
    shared !== undefined
      ? { scene: query.scene, signal: shared }
      : addRamp(query, 'P', sliderFor('Pressure', pressure, 'kPa'));

  const shape = query.shape(body);
  const neat =
    point &&
    (shape instanceof PixelShape
      ? shape.lattice.centreOf(shape.lattice.cellAt(point))
      : snapPoint(point, shape.cellSize / 10));
  const at = neat && { at: pointInMm(g.encloses(edges, neat) ? neat : point) };
  return create(scene, 'actuators', 'air', { type: 'pressure', body, ...at, pressure: signal });
}

/** Where the path stays in the material, the cable runs through every node on the way, as in a sheath. */
export function addTendon(query: SceneQuery, body: string, path: readonly Point[]): Edit {
  const shape = query.shape(body);
  const legs = g.segmentsOf(path);
  const length = totalLength(legs);
  if (length === 0) throw new EditError('A tendon needs two points or more.');
  const isSheathed = g
    .sampleAlong(legs, shape.cellSize / 2)
    .every(({ at, tangent }) =>
      [-0.4, 0.4].some((side) => shape.contains(g.shift(at, g.perp(tangent), side * shape.cellSize))),
    );
  const { scene, signal } = addRamp(
    query,
    'T',
    forceSlider(query, 'Tendon tension', estimateTension(query, body, path)),
  );
  const eyelets = isSheathed && { eyelets: Math.round(length / shape.cellSize) + 1 };
  return create(scene, 'actuators', 'tendon', {
    type: 'tendon',
    body,
    through: path.map(pointInMm),
    ...eyelets,
    tension: signal,
  });
}

export function addMuscle(query: SceneQuery, body: string, paint: string, fiber: number): Edit {
  const { scene, signal } = addRamp(query, 'contraction', contraction('Muscle contraction', 15));
  const muscle = { elements: { paint }, fiber: quantity(snap(fiber, Math.PI / 36), 'deg'), stretch: `1 - ${signal}` };
  return create(scene, 'actuators', 'muscle', { type: 'active', body, ...muscle });
}

/** An end with no body is fixed in the world. One that `pulls` shortens. */
export function addSpring(query: SceneQuery, from: BodyPoint, to: { body?: string; at: Point }, pulls: boolean): Edit {
  const length = distance(from.at, to.at);
  if (length === 0) throw new EditError('Drag from a body to where the spring should end.');
  const spring = {
    type: 'spring',
    body: from.body,
    at: pointInMm(from.at),
    to: { ...(to.body !== undefined && { body: to.body }), at: pointInMm(to.at) },
    stiffness: rounded(estimateStiffness(query, from.body, length) * query.depth()),
  };
  if (!pulls) return create(query.scene, 'actuators', 'spring', spring);
  const { scene, signal } = addRamp(query, 'shortening', contraction('Spring shortening', 30));
  return create(scene, 'actuators', 'spring', {
    ...spring,
    length: `${quantity(snap(length, 1e-7), 'mm')} * (1 - ${signal})`,
  });
}

export function addPin({ scene }: SceneQuery, { body, at }: BodyPoint): Edit {
  return create(scene, 'actuators', 'pin', { type: 'pin', body, at: pointInMm(at) });
}

export type JointKind = 'hinge' | 'weld' | 'motor';

/** A motor is a hinge that turns to the angle of its slider. */
export function addJoint(query: SceneQuery, { body, at }: BodyPoint, other: string, kind: JointKind): Edit {
  const joint = { type: 'joint', body, to: { body: other }, at: pointInMm(at), kind: kind === 'weld' ? kind : 'hinge' };
  if (kind !== 'motor') return create(query.scene, 'actuators', kind, joint);
  const slider = { value: '30 deg', min: '-90 deg', max: '90 deg', unit: 'deg', label: 'Motor angle' };
  const { scene, signal } = addRamp(query, 'turn', slider);
  return create(scene, 'actuators', kind, { ...joint, angle: signal });
}

function nodesOf(query: SceneQuery, { body, indices, exact }: IndexSet) {
  if (exact) return exact;
  const sides = Object.keys(SIDES).map((side) => ({ side: side as Side }));
  const shape = query.shape(body);
  const selection = selectionFor(shape, 'nodes', indices, indices.length > 1 ? sides : []);
  if (!selection.indices || !query.body(body).shape) return selection;
  // Any change to a shape's size numbers its nodes anew.
  return { box: boxInMm(g.boundingBox(indices.map((node) => shape.nodes[node]))) };
}

/** A node can have only one plain hold, so those that have one are left out. Rollers may share a corner. */
export function addHold(query: SceneQuery, { body, indices, exact }: IndexSet): Edit {
  const holds = tryMap(query.scene.actuators, (entry) => ({
    name: entry.name,
    nodes: new Set(
      entry.type === 'hold' && entry.body === body && entry.along === undefined && entry.active === undefined
        ? query.shape(body).select('nodes', entry.nodes)
        : [],
    ),
  }));
  const free = indices.filter((node) => !holds.some(({ nodes }) => nodes.has(node)));
  const holder = holds.find(({ nodes }) => nodes.has(indices[0]));
  if (holder && free.length === 0) return { scene: query.scene, select: { section: 'actuators', name: holder.name } };
  return create(query.scene, 'actuators', 'clamp', {
    type: 'hold',
    body,
    nodes: nodesOf(query, { body, indices: free, ...(free.length === indices.length && { exact }) }),
  });
}

/** It is spread over the nodes round the spot, as one node alone would be pulled out of the body. */
export function addForce(query: SceneQuery, { body, at }: BodyPoint, along: Point): Edit {
  const { scene, signal } = addRamp(query, 'F', forceSlider(query, 'Force', estimateForce(query, body)));
  const force = writeDirected(signal, g.unit(along));
  const nodes = { box: boxInMm(g.inflate([at, at], query.shape(body).cellSize)) };
  return create(scene, 'actuators', 'force', { type: 'force', body, nodes, force });
}

/** Magnetised along its length, in a field across it. With no indices it is the whole body. */
export function addMagnet(query: SceneQuery, body: string, indices?: number[], exact?: Selection): Edit {
  const shape = query.shape(body);
  const share = Math.max(indices?.length ?? shape.centres.length, 1) / shape.centres.length;
  const along = fromAngle(snap(principalAxis(shape.centres).angle, Math.PI / 12));
  const { scene, signal } = addRamp(query, 'B', sliderFor('Magnetic field', estimateField(query, body) / share, 'mT'));
  return create(scene, 'actuators', 'magnet', {
    type: 'magnet',
    body,
    ...(indices && share < 1 && { elements: exact ?? selectionFor(shape, 'elements', indices) }),
    magnetization: along.map((part) => Math.round(part * MAGNETIZATION) || 0),
    field: writeDirected(signal, g.perp(along)),
  });
}

export const PROBES = {
  displacement: 'Displacement',
  position: 'Position',
  velocity: 'Velocity',
  angle: 'Angle',
  contact_force: 'Contact force',
  max_stress: 'Peak stress',
};
export type ProbeType = keyof typeof PROBES;

/** An angle, a contact force or a stress means little at one node, so there it is of the whole body. */
export function addProbe(query: SceneQuery, type: ProbeType, patch: IndexSet): Edit {
  const isWhole =
    type === 'max_stress' ||
    (patch.indices.length === 1 && !patch.exact?.box && (type === 'angle' || type === 'contact_force'));
  return create(query.scene, 'probes', type, {
    type,
    body: patch.body,
    ...(!isWhole && { nodes: nodesOf(query, patch) }),
  });
}
