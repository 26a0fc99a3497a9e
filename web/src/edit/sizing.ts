// First guesses at strengths, from rules of thumb, so that a new actuator visibly moves its body and does not wreck it.

import type { Material } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Chamber } from './chambers';
import { longAxis, totalLength } from './plane';
import type { Shape } from './shape';
import type { Survey } from './survey';

/** At small strains. Only the core knows the presets, so each is taken for the softest. */
function modulusOf(survey: Survey, { E, C, preset }: Material = {}): number {
  return C ? 6 * survey.number(C[0]) : survey.number(E, preset ? 1e5 : 1e6);
}

/** A body taken for a bar, per metre of depth. */
function barOf(survey: Survey, name: string) {
  const [body, shape] = [survey.body(name), survey.shape(name)];
  const material = body.material === undefined ? undefined : survey.scene.materials?.[body.material];
  const modulus = modulusOf(survey, material);
  const perimeter = totalLength(shape.edges);
  // The sides of the rectangle with this area and perimeter, which suit a bent bar too.
  const length = perimeter / 4 + Math.sqrt(Math.max((perimeter / 4) ** 2 - shape.area, 0));
  const thickness = shape.area / length;
  const span = Math.max(longAxis(shape.centres).length, thickness);
  const isHeld = survey.scene.actuators?.some((entry) => entry.body === name && entry.type === 'hold') ?? false;
  return {
    modulus,
    thickness,
    span,
    rigidity: (modulus * thickness ** 3) / 12,
    mass: survey.number(material?.density, 1000) * shape.area,
    isHeld,
    isSoft: (body.kind ?? 'soft') === 'soft',
  };
}

/** How far the material goes on from a point in a direction. */
function depthFrom(shape: Shape, start: Point, direction: Point): number {
  const step = shape.grain / 4;
  let depth = 0;
  while (shape.contains(g.shift(start, direction, depth + step / 2))) depth += step;
  return depth;
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** A rubber ring bursts at about μ ln(outer / inner radius). This stays well short of that in the thinner walls. */
export function fittingPressure(survey: Survey, chamber: Chamber): number {
  const shape = survey.shape(chamber.body);
  const perimeter = totalLength(chamber.edges);
  const walls = g
    .stations(chamber.edges, perimeter / 64)
    .map(({ at, tangent }) => depthFrom(shape, at, g.left(tangent)));
  const wall = Math.max(quantile(walls, 0.2), shape.grain / 4);
  return 0.15 * barOf(survey, chamber.body).modulus * Math.log(1 + (2 * Math.PI * wall) / perimeter);
}

/** Bends the material along the path by about a radian, and never squeezes it by more than a tenth. */
export function fittingTension(survey: Survey, name: string, path: readonly Point[]): number {
  const shape = survey.shape(name);
  const { modulus, thickness } = barOf(survey, name);
  const legs = g.segmentsOf(path);
  const length = totalLength(legs);
  const sections = g.stations(legs, length / 32).flatMap(({ at, tangent }) => {
    const [left, right] = [1, -1].map((sign) => depthFrom(shape, at, g.scale(g.left(tangent), sign)));
    return left + right > 0 ? [{ depth: left + right, arm: Math.abs(left - right) / 2 }] : [];
  });
  const tensions = sections.map(({ depth, arm }) => modulus * depth * Math.min(depth ** 2 / (12 * arm * length), 0.1));
  return tensions.length > 0 ? quantile(tensions, 0.3) : 0.01 * modulus * thickness;
}

/** Deflects a soft body by a quarter of its length, were it clamped. */
function bendingForce(survey: Survey, name: string): number {
  const { rigidity, span, modulus, thickness, isSoft } = barOf(survey, name);
  return isSoft ? Math.min((0.75 * rigidity) / span ** 2, 0.05 * modulus * thickness) : 0;
}

/** Bends a held body, or carries a free one by half its length, against its weight too. */
export function fittingForce(survey: Survey, name: string): number {
  const { span, mass, isSoft, isHeld } = barOf(survey, name);
  const { duration, damping, gravity } = survey.scene;
  const time = survey.number(duration, 1);
  const weight = mass * g.length(survey.point(gravity));
  if (isSoft && isHeld) return bendingForce(survey, name) + weight / 2;
  return (mass * span * (2 + survey.number(damping) * time)) / (2 * time ** 2) + 1.2 * weight;
}

/** A spring or a field cannot fling a free body away, so it can be strong enough for a clamp that comes later. */
function boundedForce(survey: Survey, name: string): number {
  return Math.max(fittingForce(survey, name), bendingForce(survey, name));
}

export function fittingStiffness(survey: Survey, name: string, length: number): number {
  return (10 * boundedForce(survey, name)) / length;
}

export const MAGNETIZATION = 1e5;

/** The field whose torque turns the tip by about a radian. */
export function fittingField(survey: Survey, name: string): number {
  const { span } = barOf(survey, name);
  return (3 * boundedForce(survey, name) * span) / (MAGNETIZATION * survey.shape(name).area);
}
