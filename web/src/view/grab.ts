import type { Grab, Run } from '../engine/protocol';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { cssColour } from './palette';
import type { Pointer, Tool } from './stage';
import type { Viewer } from './viewer';

/** A body can be taken from this many pixels away. */
const REACH = { mouse: 8, touch: 22 };

/** The node to take at a point: the nearest, if it is within reach or the point is on or in its body. */
export function nodeAt({ layout, frame }: Run, point: Point, reach: number): Omit<Grab, 'target'> | undefined {
  let found;
  let least = Infinity;
  for (const [body, { kind, boundary, chambers }] of layout.bodies.entries()) {
    if (kind === 'kinematic') continue;
    const { positions } = frame.bodies[body];
    const place = (node: number) => g.pointAt(positions, node);
    const walls = chambers.flatMap(({ loops }) => g.segmentsOf(Array.from(loops[0], place), true));
    const outline = g.pointsOf(boundary).map(([a, b]): g.Segment => [place(a), place(b)]);
    const inside = g.encloses(outline, point) || g.encloses(walls, point);
    for (let node = 0; 2 * node < positions.length; node++) {
      const distance = Math.hypot(positions[2 * node] - point[0], positions[2 * node + 1] - point[1]);
      if (distance >= least || (distance > reach && !inside)) continue;
      least = distance;
      found = { body, node };
    }
  }
  return found;
}

/** Pulls bodies about while they run. Elsewhere it leaves the drag to pan. */
export class GrabTool implements Tool {
  cursor = 'default';
  /** From the pointer to the node, so that taking hold does not tug. */
  private offset: Point = [0, 0];

  constructor(private readonly viewer: Viewer) {}

  hover(pointer: Pointer | undefined): void {
    this.cursor = pointer && this.find(pointer) ? 'grab' : 'default';
  }

  down(pointer: Pointer): boolean {
    const grab = this.find(pointer);
    if (!grab) return false;
    this.offset = g.subtract(grab.target, pointer.world);
    this.cursor = 'grabbing';
    this.viewer.player.grab(grab);
    return true;
  }

  move({ world }: Pointer): void {
    const { grabbed } = this.viewer.player;
    if (grabbed) this.viewer.player.grab({ ...grabbed, target: g.add(world, this.offset) });
  }

  up(): void {
    this.cancel();
  }

  cancel(): void {
    this.cursor = 'default';
    this.viewer.player.grab(undefined);
  }

  /** The band between the node and the pointer. */
  draw(context: CanvasRenderingContext2D): void {
    const { grabbed, run } = this.viewer.player;
    if (!grabbed || !run) return;
    const { palette } = this.viewer;
    const node = this.viewer.toScreen(g.pointAt(run.frame.bodies[grabbed.body].positions, grabbed.node));
    const hand = this.viewer.toScreen(g.subtract(grabbed.target, this.offset));
    const band = new Path2D(`M${String(node)}L${String(hand)}`);
    for (const [end, radius] of [[node, 2.5] as const, [hand, 5] as const]) {
      band.moveTo(end[0] + radius, end[1]);
      band.arc(...end, radius, 0, 2 * Math.PI);
    }
    for (const [colour, width] of [[palette.background, 5] as const, [palette.accent, 2.5] as const]) {
      context.strokeStyle = cssColour(colour);
      context.lineWidth = width;
      context.stroke(band);
    }
  }

  private find({ world, event }: Pointer): Grab | undefined {
    const { runs, reviewing, problem } = this.viewer.player;
    if (runs.length !== 1 || reviewing || problem || this.viewer.atRest) return undefined;
    const reach = event.pointerType === 'touch' ? REACH.touch : REACH.mouse;
    const found = nodeAt(runs[0], world, reach / this.viewer.zoom);
    return found && { ...found, target: g.pointAt(runs[0].frame.bodies[found.body].positions, found.node) };
  }
}
