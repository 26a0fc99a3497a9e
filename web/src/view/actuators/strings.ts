import * as g from '../../math/geometry';
import type { Point } from '../../math/geometry';
import { placePoint } from '../mesh';
import type { ActuatorDrawable } from '.';

/** Eyelets with less room than this many pixels would hide the cable. */
const EYELET_SPACING = 18;
const COILS = 9;
const COIL_WIDTH = 7;

export const tendon: ActuatorDrawable = (actuator, index) => ({
  over({ pen, palette, frame, nodes }) {
    const colour = palette.actuators.tendon;
    const eyelets = actuator.points.map((point) => placePoint(point, nodes[actuator.body]));
    const cable = g.segmentsOf(eyelets);
    const { tension, reel } = frame.commands[index];
    const pulling = ((tension ?? reel)?.[0] ?? 0) > 0;
    pen.lines(cable, { colour, width: pulling ? 2.4 : 1.2, halo: palette.background });

    const gaps = cable.map(([from, to]) => g.length(g.subtract(to, from)));
    eyelets.forEach((eyelet, place) => {
      const end = place === 0 || place === cable.length;
      if (!end && Math.max(gaps[place - 1], gaps[place]) < EYELET_SPACING) return;
      pen.disc(eyelet, 4.5, palette.background);
      pen.disc(eyelet, 3.5, colour);
      if (!end) pen.disc(eyelet, 1.7, palette.background);
    });
  },
});

function zigzag(from: Point, to: Point): Point[] {
  const side = g.perp(g.unit(g.subtract(to, from)));
  const along = (share: number) => g.mix(from, to, 0.15 + 0.7 * share);
  const turns = Array.from({ length: 2 * COILS }, (_, turn) =>
    g.shift(along((turn + 0.5) / (2 * COILS)), side, turn % 2 ? COIL_WIDTH : -COIL_WIDTH),
  );
  return [from, along(0), ...turns, along(1), to];
}

export const spring: ActuatorDrawable = ({ body, points: [point], toBody, toPoint, anchor }) => ({
  over({ pen, camera, palette, nodes }) {
    const colour = palette.actuators.spring;
    const from = placePoint(point, nodes[body]);
    const to = toBody < 0 ? g.pointAt(camera.project(anchor), 0) : placePoint(toPoint, nodes[toBody]);
    pen.lines(g.segmentsOf(zigzag(from, to)), { colour, width: 2, halo: palette.background });
    if (toBody < 0) {
      const side = g.perp(g.unit(g.subtract(to, from)));
      const wall = g.segmentsOf([g.shift(to, side, 14), g.shift(to, side, -14)]);
      pen.lines(wall, { colour, width: 2 });
      pen.hatch(wall, 6, colour);
    }
    for (const end of [from, to]) pen.disc(end, 4, colour);
  },
});
