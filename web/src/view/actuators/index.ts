import type { Actuator, ActuatorType, Body, Layout } from 'pliant-wasm';
import type { Figure } from '../figure';
import { force, hold, joint, pin } from './on-nodes';
import { active, magnet } from './on-regions';
import { pressure } from './pressure';
import { spring, tendon } from './strings';

/** `index` is the actuator's place in the Layout and in a Frame. */
export type ActuatorFigure = (actuator: Actuator, index: number, body: Body) => Figure;

const FIGURES: Record<ActuatorType, ActuatorFigure> = {
  hold,
  pressure,
  tendon,
  active,
  spring,
  pin,
  joint,
  force,
  magnet,
};

/** A type that has been added to the core alone has no figure. */
export function actuatorFigures({ actuators, bodies }: Layout): Figure[] {
  return actuators.flatMap((actuator, index) =>
    actuator.type in FIGURES ? FIGURES[actuator.type](actuator, index, bodies[actuator.body]) : [],
  );
}
