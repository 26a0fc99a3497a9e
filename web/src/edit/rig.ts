// New actuators and probes. Each drive comes with a slider for its strength, and eases in from the start.

import type { Scene, Slider } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Patch, Spot } from './aim';
import { type Chamber, pressureIn } from './chambers';
import { writeDirected } from './directed';
import { create } from './parts';
import { distance, longAxis, snap, snapPoint, totalLength, towards } from './plane';
import { describe, selected, type Side, SIDES } from './selections';
import { PixelShape } from './shape';
import { fittingField, fittingForce, fittingPressure, fittingStiffness, fittingTension, MAGNETIZATION } from './sizing';
import { type Edit, readable, Refusal, type Survey } from './survey';
import { place, quantity, rounded } from './values';

/** From 0 to 1 between two shares of the run. */
export function easing(survey: Survey, from: number, to: number): string {
  const duration = survey.number(survey.scene.duration, 1);
  return `ease(t, ${rounded(from * duration)}, ${rounded(to * duration)})`;
}

/** Adds a slider, and gives the signal that rises to its value. */
function drive(survey: Survey, stem: string, slider: Slider): { scene: Scene; signal: string } {
  const { scene, select } = create(survey.scene, 'parameters', stem, slider);
  const count = select.name.slice(stem.length);
  const labelled = { ...slider, label: `${slider.label} ${count}`.trim() };
  return {
    scene: { ...scene, parameters: { ...scene.parameters, [select.name]: labelled } },
    signal: `${select.name} * ${easing(survey, 0, 0.5)}`,
  };
}

function sliderFor(label: string, si: number, unit: 'kPa' | 'mT' | 'N/m' | 'N'): Slider {
  const write = (value: number) => (unit === 'N/m' || unit === 'N' ? value : quantity(value, unit));
  return { value: write(rounded(si)), min: 0, max: write(rounded(2 * rounded(si))), unit, label };
}

function forceSlider(survey: Survey, label: string, perMetre: number): Slider {
  const { depth } = survey.scene;
  return sliderFor(label, perMetre * survey.number(depth, 1), depth === undefined ? 'N/m' : 'N');
}

function contraction(label: string, value: number): Slider {
  return { value, min: 0, max: 2 * value, unit: '%', label };
}

/** Chambers of one body share a pressure. With no point, all of them get it. */
export function addPressure(survey: Survey, chambers: readonly Chamber[], point?: Point): Edit {
  const [{ body, edges }] = chambers;
  const existing = point && pressureIn(survey, chambers[0]);
  if (existing) return { scene: survey.scene, select: { section: 'actuators', name: existing.name } };
  const own = (survey.scene.actuators ?? []).flatMap((entry) =>
    entry.type === 'pressure' && entry.body === body && !entry.ambient ? [entry] : [],
  );
  if (!point && own.length > 0) throw new Refusal(`“${body}” has pressure already. Add to it one chamber at a time.`);
  const pressure = Math.min(...chambers.map((chamber) => fittingPressure(survey, chamber)));
  const shared = own.at(0)?.pressure;
  const { scene, signal } =
    shared !== undefined
      ? { scene: survey.scene, signal: shared }
      : drive(survey, 'P', sliderFor('Pressure', pressure, 'kPa'));

  const shape = survey.shape(body);
  const neat =
    point &&
    (shape instanceof PixelShape
      ? shape.lattice.centreOf(shape.lattice.cellAt(point))
      : snapPoint(point, shape.grain / 10));
  const at = neat && { at: place(g.encloses(edges, neat) ? neat : point) };
  return create(scene, 'actuators', 'air', { type: 'pressure', body, ...at, pressure: signal });
}

/** Where the path stays in the material, the cable runs through every node on the way, as in a sheath. */
export function addTendon(survey: Survey, body: string, path: readonly Point[]): Edit {
  const shape = survey.shape(body);
  const legs = g.segmentsOf(path);
  const length = totalLength(legs);
  if (length === 0) throw new Refusal('A tendon needs two points or more.');
  const isSheathed = g
    .stations(legs, shape.grain / 2)
    .every(({ at, tangent }) =>
      [-0.4, 0.4].some((side) => shape.contains(g.shift(at, g.left(tangent), side * shape.grain))),
    );
  const { scene, signal } = drive(
    survey,
    'T',
    forceSlider(survey, 'Tendon tension', fittingTension(survey, body, path)),
  );
  const eyelets = isSheathed && { eyelets: Math.round(length / shape.grain) + 1 };
  return create(scene, 'actuators', 'tendon', {
    type: 'tendon',
    body,
    through: path.map(place),
    ...eyelets,
    tension: signal,
  });
}

export function addMuscle(survey: Survey, body: string, paint: string, fiber: number): Edit {
  const { scene, signal } = drive(survey, 'contraction', contraction('Muscle contraction', 0.15));
  const muscle = { elements: { paint }, fiber: quantity(snap(fiber, Math.PI / 36), 'deg'), stretch: `1 - ${signal}` };
  return create(scene, 'actuators', 'muscle', { type: 'active', body, ...muscle });
}

/** An end with no body is fixed in the world. One that `pulls` shortens. */
export function addSpring(survey: Survey, from: Spot, to: { body?: string; at: Point }, pulls: boolean): Edit {
  const length = distance(from.at, to.at);
  if (length === 0) throw new Refusal('Drag from a body to where the spring should end.');
  const spring = {
    type: 'spring',
    body: from.body,
    at: place(from.at),
    to: { ...(to.body !== undefined && { body: to.body }), at: place(to.at) },
    stiffness: rounded(fittingStiffness(survey, from.body, length) * survey.number(survey.scene.depth, 1)),
  };
  if (!pulls) return create(survey.scene, 'actuators', 'spring', spring);
  const { scene, signal } = drive(survey, 'shortening', contraction('Spring shortening', 0.3));
  return create(scene, 'actuators', 'spring', {
    ...spring,
    length: `${quantity(snap(length, 1e-7), 'mm')} * (1 - ${signal})`,
  });
}

export function addPin({ scene }: Survey, { body, at }: Spot): Edit {
  return create(scene, 'actuators', 'pin', { type: 'pin', body, at: place(at) });
}

export type JointKind = 'hinge' | 'weld' | 'motor';

/** A motor is a hinge that turns to the angle of its slider. */
export function addJoint(survey: Survey, { body, at }: Spot, other: string, kind: JointKind): Edit {
  const joint = { type: 'joint', body, to: { body: other }, at: place(at), kind: kind === 'weld' ? kind : 'hinge' };
  if (kind !== 'motor') return create(survey.scene, 'actuators', kind, joint);
  const slider = { value: '30 deg', min: '-90 deg', max: '90 deg', unit: 'deg', label: 'Motor angle' };
  const { scene, signal } = drive(survey, 'turn', slider);
  return create(scene, 'actuators', kind, { ...joint, angle: signal });
}

function nodesOf(survey: Survey, { body, indices }: Patch) {
  const sides = Object.keys(SIDES).map((side) => ({ side: side as Side }));
  const shape = survey.shape(body);
  const selection = describe(survey, shape, 'nodes', indices, indices.length > 1 ? sides : []);
  if (!selection.indices || !survey.body(body).shape) return selection;
  // Any change to a shape's size numbers its nodes anew.
  const [low, high] = g.boxAround(indices.map((node) => shape.nodes[node]));
  return { box: [place(low), place(high)] };
}

/** A node can have only one hold, so those that have one are left out. */
export function addHold(survey: Survey, { body, indices }: Patch): Edit {
  const holds = readable(survey.scene.actuators, (entry) => ({
    name: entry.name,
    nodes: new Set(
      entry.type === 'hold' && entry.body === body ? selected(survey, survey.shape(body), 'nodes', entry.nodes) : [],
    ),
  }));
  const free = indices.filter((node) => !holds.some(({ nodes }) => nodes.has(node)));
  const holder = holds.find(({ nodes }) => nodes.has(indices[0]));
  if (holder && free.length === 0) return { scene: survey.scene, select: { section: 'actuators', name: holder.name } };
  return create(survey.scene, 'actuators', 'clamp', {
    type: 'hold',
    body,
    nodes: nodesOf(survey, { body, indices: free }),
  });
}

/** It is spread over the nodes round the spot, as one node alone would be pulled out of the body. */
export function addForce(survey: Survey, { body, at }: Spot, along: Point): Edit {
  const [low, high] = g.inflate([at, at], survey.shape(body).grain);
  const { scene, signal } = drive(survey, 'F', forceSlider(survey, 'Force', fittingForce(survey, body)));
  const force = writeDirected(signal, g.unit(along));
  return create(scene, 'actuators', 'force', { type: 'force', body, nodes: { box: [place(low), place(high)] }, force });
}

/** Magnetised along its length, in a field across it. With no indices it is the whole body. */
export function addMagnet(survey: Survey, body: string, indices?: number[]): Edit {
  const shape = survey.shape(body);
  const share = (indices?.length ?? shape.centres.length) / shape.centres.length;
  const along = towards(snap(longAxis(shape.centres).angle, Math.PI / 12));
  const { scene, signal } = drive(survey, 'B', sliderFor('Magnetic field', fittingField(survey, body) / share, 'mT'));
  return create(scene, 'actuators', 'magnet', {
    type: 'magnet',
    body,
    ...(indices && share < 1 && { elements: describe(survey, shape, 'elements', indices) }),
    magnetization: along.map((part) => Math.round(part * MAGNETIZATION) || 0),
    field: writeDirected(signal, g.left(along)),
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
export function addProbe(survey: Survey, type: ProbeType, patch: Patch): Edit {
  const isWhole =
    type === 'max_stress' || (patch.indices.length === 1 && (type === 'angle' || type === 'contact_force'));
  return create(survey.scene, 'probes', type, {
    type,
    body: patch.body,
    ...(!isWhole && { nodes: nodesOf(survey, patch) }),
  });
}
