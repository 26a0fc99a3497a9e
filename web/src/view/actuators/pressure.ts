import * as g from '../../math/geometry';
import { placeNodes } from '../mesh';
import { blend } from '../palette';
import type { ActuatorDrawable } from '.';

/** The tint is half way to its deepest at this pressure, in Pa. */
const HALF_TINT = 10e3;
const ARROW_SPACING = 34;

/** Chambers take a tint that deepens with the pressure. Ambient pressure is a rim of arrows on the outline. */
export const pressure: ActuatorDrawable = (actuator, index, body) => {
  // With the material on their left, holes run clockwise. An island is drawn over the tint by its body.
  const holes = actuator.loops.filter((loop) => g.signedArea(placeNodes(loop, body.nodes)) < 0);

  return {
    under({ pen, palette, frame, nodes }) {
      const value = frame.commands[index].pressure?.[0] ?? 0;
      const colour = palette.actuators.pressure;
      const tint = blend(palette.background, colour, 0.15 + (0.55 * Math.abs(value)) / (Math.abs(value) + HALF_TINT));
      if (!actuator.ambient) {
        for (const hole of holes) pen.fill(placeNodes(hole, nodes[actuator.body]), tint);
        return;
      }
      const outline = actuator.loops.flatMap((loop) => g.segmentsOf(placeNodes(loop, nodes[actuator.body]), true));
      pen.lines(outline, { colour: tint, width: 7 });
      if (value === 0) return;
      for (const { at, tangent } of g.sampleAlong(outline, ARROW_SPACING)) {
        const [near, far] = [5, 19].map((distance) => g.shift(at, g.perp(tangent), -distance));
        pen.arrow(near, far, { colour, width: 1.3 }, [value > 0 ? near : far]);
      }
    },
  };
};
