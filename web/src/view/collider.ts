import type { Collider } from 'pliant-wasm';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Drawable } from './drawable';

const HATCH = 8;

/** The part of a half-plane that can reach the screen: its surface, with the solid on the left, and then the rest. */
function halfPlane(origin: Point, normal: Point, screen: Point): Point[] {
  const reach = g.length(screen);
  const tangent = g.perp(normal);
  const offset = g.subtract(g.scale(screen, 0.5), origin);
  // Whole periods from the origin, so that the hatching slides with the plane.
  const start = g.shift(origin, tangent, HATCH * Math.round((g.dot(offset, tangent) - reach) / HATCH));
  const end = g.shift(start, tangent, 2 * reach);
  const depth = Math.max(reach - g.dot(offset, normal), 0);
  return [start, end, g.shift(end, normal, -depth), g.shift(start, normal, -depth)];
}

export function colliderDrawable({ outline, normal }: Collider, index: number): Drawable {
  const closed = outline.length > 0;
  const points = g.pointsOf(outline);

  return {
    colliders({ pen, camera, palette, frame }) {
      const origin = g.pointAt(camera.project(frame.colliders[index]), 0);
      const polygon = closed
        ? points.map((point) => g.shift(origin, point, camera.zoom))
        : halfPlane(origin, normal, camera.size);
      const surface = closed ? g.segmentsOf(polygon, true) : g.segmentsOf(polygon.slice(0, 2));
      pen.fillConvex(polygon, palette.collider);
      if (!closed) pen.hatch(surface, HATCH, palette.colliderEdge);
      pen.lines(surface, { colour: palette.colliderEdge, width: 1.5 });
    },
  };
}
