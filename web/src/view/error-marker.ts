import type { Problem } from '../engine/problem';
import type { Run } from '../engine/protocol';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { cssColour } from './palette';
import type { Viewer } from './viewer';

const RING = 13;

/** Where a problem is: the core's point, or else the middle of the body that its words or its path lead to. */
export function locateProblem({ point, path, message }: Problem, { layout, frame }: Run): Point | undefined {
  if (point) return point;
  const named = ({ name }: { name: string }) => message.includes(`"${name}"`);
  const index = /^actuators\[(\d+)]/.exec(path)?.[1];
  // A scene that could not be built is shown without its faulty parts, so its lists have other indices.
  const actuator = frame.problem && (index ? layout.actuators[Number(index)] : layout.actuators.find(named));
  const body = actuator?.body ?? layout.bodies.findIndex(named);
  return body < 0 ? undefined : g.mean(g.pointsOf(frame.bodies[body].positions));
}

/** The message stands at the top of the stage if at the foot it would hide the place. */
export function messageIsAbove(stage: Viewer, place: Point | undefined): boolean {
  return place !== undefined && stage.toScreen(place)[1] > Math.max(stage.size[1] - 170, stage.size[1] / 2);
}

/** A ring round the place, with a leader to the message. */
export function drawErrorMarker(context: CanvasRenderingContext2D, stage: Viewer, place: Point): void {
  const centre = stage.toScreen(place);
  const message: Point = [stage.size[0] / 2, messageIsAbove(stage, place) ? 70 : stage.size[1] - 60];
  const mark = new Path2D();
  mark.arc(...centre, RING, 0, 2 * Math.PI);
  const leader = new Path2D(
    `M${String(g.shift(centre, g.unit(g.subtract(message, centre)), RING))}L${String(message)}`,
  );
  context.strokeStyle = cssColour(stage.palette.background);
  context.lineWidth = 6;
  context.stroke(mark);
  context.strokeStyle = cssColour(stage.palette.error);
  context.lineWidth = 3;
  context.stroke(mark);
  context.lineWidth = 1.5;
  context.setLineDash([4, 4]);
  context.stroke(leader);
}
