import type { Body } from 'pliant-wasm';
import * as g from '../../math/geometry';
import type { Point, Segment } from '../../math/geometry';
import { boundaryOf, placeEdges, placeNodes, placePoint } from '../mesh';
import type { ActuatorDrawable } from '.';

/** A selection as the boundary edges that it covers, and its other nodes. */
function outlineSelection(body: Body, nodes: Int32Array) {
  const selected = new Set(nodes);
  const edges = boundaryOf(body).filter((edge) => edge.every((node) => selected.has(node)));
  const onEdges = new Set(edges.flat());
  return { edges, loose: nodes.filter((node) => !onEdges.has(node)) };
}

/** Dots shrink where many lie close together. */
function dotRadius(count: number, elementPixels: number): number {
  return count <= 4 ? 3.5 : Math.min(2.5, elementPixels / 7);
}

export const hold: ActuatorDrawable = (actuator, _, body) => {
  const { edges, loose } = outlineSelection(body, actuator.nodes);
  const outwards = edges.map(([from, to]) => [to, from] as const).reverse();
  // Hatching all round a fully held body would hide what it touches.
  const whole = 2 * actuator.nodes.length === body.nodes.length;

  return {
    over({ pen, camera, palette, nodes }) {
      const colour = palette.actuators.hold;
      const clamped = placeEdges(outwards, nodes[actuator.body]);
      if (!whole) pen.hatch(clamped, 7, colour);
      pen.lines(clamped, { colour, width: whole ? 2 : 3 });
      const radius = dotRadius(loose.length, body.elementSize * camera.zoom);
      for (const point of placeNodes(loose, nodes[actuator.body])) pen.disc(point, radius, colour);
    },
  };
};

export const force: ActuatorDrawable = (actuator, index, body) => {
  const { edges, loose } = outlineSelection(body, actuator.nodes);

  return {
    over({ pen, camera, palette, nodes, frame }) {
      const stroke = { colour: palette.actuators.force, width: 2.5, halo: palette.background };
      pen.lines(placeEdges(edges, nodes[actuator.body]), stroke);
      const radius = dotRadius(loose.length, body.elementSize * camera.zoom);
      for (const point of placeNodes(loose, nodes[actuator.body])) pen.disc(point, radius, stroke.colour);

      const direction = g.unit(g.pointAt(frame.commands[index].force ?? [0, 0], 0));
      if (g.length(direction) === 0) return;
      // The arrow leaves from the front of the selection, so that it does not vanish along a loaded edge.
      const points = placeNodes(actuator.nodes, nodes[actuator.body]);
      const centre = g.mean(points);
      const front = points.reduce((most, point) => Math.max(most, g.dot(g.subtract(point, centre), direction)), 0);
      pen.arrow(centre, g.shift(centre, direction, front + 34), stroke);
    },
  };
};

export const pin: ActuatorDrawable = (actuator) => ({
  over({ pen, camera, palette }) {
    const colour = palette.actuators.pin;
    const at = g.pointAt(camera.project(actuator.anchor), 0);
    const offset = (x: number, y: number): Point => g.add(at, [x, y]);
    const support = [at, offset(-10, -18), offset(10, -18)];
    const base: Segment[] = [[offset(15, -18), offset(-15, -18)]];
    pen.fillConvex(support, palette.background);
    pen.lines([...g.segmentsOf(support, true), ...base], { colour, width: 2, halo: palette.background });
    pen.hatch(base, 6, colour);
    pen.disc(at, 6, colour);
    pen.disc(at, 3.5, palette.background);
  },
});

export const joint: ActuatorDrawable = ({ body, points: [point] }) => ({
  over({ pen, palette, nodes }) {
    const at = placePoint(point, nodes[body]);
    pen.disc(at, 8.5, palette.background);
    pen.disc(at, 7.5, palette.actuators.joint);
    pen.disc(at, 5, palette.background);
    pen.disc(at, 2.5, palette.actuators.joint);
  },
});
