// First guesses at strengths, from rules of thumb, so that a new actuator visibly moves its body and does not wreck it.

import type { Material } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Chamber } from './chambers';
import { principalAxis, totalLength } from './plane';
import type { SceneQuery } from './scene-query';
import type { Shape } from './shape';

/** Young's modulus at small strain. Only the core knows the presets, so each is taken to be the softest. */
function modulusOf(query: SceneQuery, { E, C, shear_modulus, moduli, exponents, preset }: Material = {}): number {
  if (moduli)
    return moduli.reduce<number>((sum, mu, p) => sum + 1.5 * query.number(mu) * query.number(exponents?.[p], 2), 0);
  if (shear_modulus !== undefined) return 3 * query.number(shear_modulus);
  return C ? 6 * query.number(C[0]) : query.number(E, preset ? 1e5 : 1e6);
}

/** A body approximated as a uniform Euler–Bernoulli beam, per metre of depth. */
function beamOf(query: SceneQuery, name: string) {
  const [body, shape] = [query.body(name), query.shape(name)];
  const material = body.material === undefined ? undefined : query.scene.materials?.[body.material];
  const modulus = modulusOf(query, material);
  const perimeter = totalLength(shape.edges);
  // The sides of the rectangle with this area and perimeter, which suit a bent bar too.
  const length = perimeter / 4 + Math.sqrt(Math.max((perimeter / 4) ** 2 - shape.area, 0));
  const thickness = shape.area / length;
  const span = Math.max(principalAxis(shape.centres).length, thickness);
  const isHeld = query.scene.actuators?.some((entry) => entry.body === name && entry.type === 'hold') ?? false;
  return {
    modulus,
    thickness,
    span,
    rigidity: (modulus * thickness ** 3) / 12,
    mass: query.number(material?.density, 1000) * shape.area,
    isHeld,
    isSoft: (body.kind ?? 'soft') === 'soft',
  };
}

/** How far the material goes on from a point in a direction. */
function depthFrom(shape: Shape, start: Point, direction: Point): number {
  const step = shape.cellSize / 4;
  let depth = 0;
  while (shape.contains(g.shift(start, direction, depth + step / 2))) depth += step;
  return depth;
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** A rubber ring bursts at about μ ln(outer / inner radius). This stays well short of that in the thinner walls. */
export function estimatePressure(query: SceneQuery, chamber: Chamber): number {
  const shape = query.shape(chamber.body);
  const perimeter = totalLength(chamber.edges);
  const walls = g
    .sampleAlong(chamber.edges, perimeter / 64)
    .map(({ at, tangent }) => depthFrom(shape, at, g.perp(tangent)));
  const wall = Math.max(quantile(walls, 0.2), shape.cellSize / 4);
  return 0.15 * beamOf(query, chamber.body).modulus * Math.log(1 + (2 * Math.PI * wall) / perimeter);
}

/** Bends the material along the path by about a radian, and never squeezes it by more than a tenth. */
export function estimateTension(query: SceneQuery, name: string, path: readonly Point[]): number {
  const shape = query.shape(name);
  const { modulus, thickness } = beamOf(query, name);
  const legs = g.segmentsOf(path);
  const length = totalLength(legs);
  const sections = g.sampleAlong(legs, length / 32).flatMap(({ at, tangent }) => {
    const [left, right] = [1, -1].map((sign) => depthFrom(shape, at, g.scale(g.perp(tangent), sign)));
    return left + right > 0 ? [{ depth: left + right, arm: Math.abs(left - right) / 2 }] : [];
  });
  const tensions = sections.map(({ depth, arm }) => modulus * depth * Math.min(depth ** 2 / (12 * arm * length), 0.1));
  return tensions.length > 0 ? quantile(tensions, 0.3) : 0.01 * modulus * thickness;
}

/** The tip load that deflects a cantilever by a quarter of its length, from δ = F L³ / (3 E I). */
function bendingForce(query: SceneQuery, name: string): number {
  const { rigidity, span, modulus, thickness, isSoft } = beamOf(query, name);
  return isSoft ? Math.min((0.75 * rigidity) / span ** 2, 0.05 * modulus * thickness) : 0;
}

/** Bends a held body, or carries a free one by half its length, against its weight too. */
export function estimateForce(query: SceneQuery, name: string): number {
  const { span, mass, isSoft, isHeld } = beamOf(query, name);
  const { duration, damping, gravity } = query.scene;
  const time = query.number(duration, 1);
  const weight = mass * g.length(query.point(gravity));
  if (isSoft && isHeld) return bendingForce(query, name) + weight / 2;
  return (mass * span * (2 + query.number(damping) * time)) / (2 * time ** 2) + 1.2 * weight;
}

/** A spring or a field cannot fling a free body away, so it can be strong enough for a clamp that comes later. */
function boundedForce(query: SceneQuery, name: string): number {
  return Math.max(estimateForce(query, name), bendingForce(query, name));
}

export function estimateStiffness(query: SceneQuery, name: string, length: number): number {
  return (10 * boundedForce(query, name)) / length;
}

export const MAGNETIZATION = 1e5;

/** The field whose torque turns the tip by about a radian. */
export function estimateField(query: SceneQuery, name: string): number {
  const { span } = beamOf(query, name);
  return (3 * boundedForce(query, name) * span) / (MAGNETIZATION * query.shape(name).area);
}
