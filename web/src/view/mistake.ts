import type { Problem } from '../engine/problem';
import type { Run } from '../engine/protocol';
import * as g from './geometry';
import type { Point } from './geometry';
import { cssColour } from './palette';
import type { Stage } from './stage';

const RING = 13;

/** Where a problem is: the core's point, or else the middle of the body or actuator that its message names. */
export function placeOf({ point, path, message }: Problem, { layout, frame }: Run): Point | undefined {
  if (point) return point;
  const named = ({ name }: { name: string }) => message.includes(`"${name}"`);
  const [, list, index] = /^(bodies|actuators)\[(\d+)]/.exec(path) ?? [];
  // A scene that could not be built is shown without its faulty parts, so its indices cannot be trusted.
  const actuator = frame.problem && (list === 'actuators' ? layout.actuators[+index] : layout.actuators.find(named));
  const body = actuator?.body ?? layout.bodies.findIndex(named);
  if (body >= 0) return g.mean(g.pointsOf(frame.bodies[body].positions));
  return list === 'bodies' && layout.bodies.length === 1 && index === '0'
    ? g.mean(g.pointsOf(frame.bodies[0].positions))
    : undefined;
}

/** A ring round the place, with a leader to the message at the foot of the stage. */
export function markMistake(context: CanvasRenderingContext2D, stage: Stage, place: Point): void {
  const centre = stage.toScreen(place);
  const foot: Point = [stage.size[0] / 2, stage.size[1] - 30];
  const mark = new Path2D();
  mark.arc(...centre, RING, 0, 2 * Math.PI);
  const leader = new Path2D(`M${String(g.shift(centre, g.unit(g.subtract(foot, centre)), RING))}L${String(foot)}`);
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
