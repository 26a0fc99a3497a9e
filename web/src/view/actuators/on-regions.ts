import * as g from '../../math/geometry';
import type { Point } from '../../math/geometry';
import type { DrawContext } from '../drawable';
import { markersOn, outlineOf, placeEdges } from '../mesh';
import { blend } from '../palette';
import type { ActuatorDrawable } from '.';

/** Half the length of the arrows on a region, in pixels. */
const ARROW = 10;
const FIELD_SPACING = 72;
/** A stretch this far from 1 is drawn in full strength. */
const STRONG_STRETCH = 0.1;

const AXES: Point[] = [
  [1, 0],
  [0, 1],
];

function span(centre: Point, direction: Point, reach: number): [Point, Point] {
  const half = g.scale(g.unit(direction), reach);
  return [g.subtract(centre, half), g.add(centre, half)];
}

/** Double arrows along the fibre, or crossed where there is none. The outline swells as the region works. */
export const active: ActuatorDrawable = (actuator, index, body) => {
  const outline = outlineOf(body, actuator.elements);
  const markers = markersOn(body, actuator.elements);
  const directions = actuator.direction ? [actuator.direction] : AXES;

  return {
    regions({ pen, camera, palette, frame, nodes: allNodes }) {
      const nodes = allNodes[actuator.body];
      const colour = palette.actuators.active;
      const stretches = Object.values(frame.commands[index]).map((value) => Math.abs((value?.[0] ?? 1) - 1));
      const effort = Math.min(Math.max(0, ...stretches) / STRONG_STRETCH, 1);
      pen.lines(placeEdges(outline, nodes), { colour, width: 1.2 + 1.8 * effort });
      for (const marker of markers(camera.zoom)) {
        for (const direction of directions) {
          const reach = (ARROW * (1 + 0.3 * effort)) / Math.sqrt(directions.length);
          const ends = span(marker.position(nodes), marker.pushForward(direction, nodes), reach);
          pen.arrow(...ends, { colour, width: 1.5, halo: palette.background }, directions.length > 1 ? [] : ends);
        }
      }
    },
  };
};

function drawField({ pen, camera, palette }: DrawContext, field: Point): void {
  const colour = blend(palette.background, palette.actuators.magnet, 0.3);
  const [width, height] = camera.size;
  for (let x = (width / 2) % FIELD_SPACING; x < width; x += FIELD_SPACING) {
    for (let y = (height / 2) % FIELD_SPACING; y < height; y += FIELD_SPACING) {
      pen.arrow(...span([x, y], field, ARROW), { colour, width: 1.2 });
    }
  }
}

/** Arrows of the magnetization on the region, and faint ones of the field behind everything. */
export const magnet: ActuatorDrawable = (actuator, index, body) => {
  const outline = outlineOf(body, actuator.elements);
  const magnetization = actuator.direction ?? [0, 0];
  const markers = markersOn(body, g.length(magnetization) > 0 ? actuator.elements : []);

  return {
    backdrop(context) {
      const field = g.pointAt(context.frame.commands[index].field ?? [0, 0], 0);
      if (g.length(field) > 0) drawField(context, field);
    },
    regions({ pen, camera, palette, nodes: allNodes }) {
      const nodes = allNodes[actuator.body];
      const colour = palette.actuators.magnet;
      pen.lines(placeEdges(outline, nodes), { colour, width: 1.5 });
      for (const marker of markers(camera.zoom)) {
        const ends = span(marker.position(nodes), marker.pushForward(magnetization, nodes), ARROW);
        pen.arrow(...ends, { colour, width: 2, halo: palette.background });
      }
    },
  };
};
