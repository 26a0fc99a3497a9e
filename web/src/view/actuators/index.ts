import type { Actuator, ActuatorType, Body, Layout } from 'pliant-wasm';
import type { Drawable } from '../drawable';
import { force, hold, joint, pin } from './on-nodes';
import { active, magnet } from './on-regions';
import { pressure } from './pressure';
import { spring, tendon } from './strings';

/** `index` is the actuator's place in the Layout and in a Frame. */
export type ActuatorDrawable = (actuator: Actuator, index: number, body: Body) => Drawable;

const DRAWABLES: Record<ActuatorType, ActuatorDrawable> = {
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

/** A type that has been added to the core alone is not drawn. */
export function actuatorDrawables({ actuators, bodies }: Layout): Drawable[] {
  return actuators.flatMap((actuator, index) =>
    actuator.type in DRAWABLES ? DRAWABLES[actuator.type](actuator, index, bodies[actuator.body]) : [],
  );
}
