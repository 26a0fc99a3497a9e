// The tools that take several clicks: air for one chamber after another, and a tendon's route.

import type { Scene } from '../design/scene';
import { type Chamber, chamberAt, pressureIn } from '../edit/chambers';
import { type BodyPoint, nearestPlace, pickBody, pickPlace } from '../edit/picking';
import { distance } from '../edit/plane';
import { addPressure, addTendon } from '../edit/rig';
import { EditError, type SceneQuery } from '../edit/scene-query';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Painter } from './painter';
import type { EditTool, Input } from './tool';
import type { Workbench } from './workbench';

export class PressureTool implements EditTool {
  readonly clicks = true;
  /** The last place of a drag, which fills each chamber that it crosses. */
  private sweep: { at: Point; before: Scene } | undefined;

  constructor(private readonly bench: Workbench) {}

  get hint(): string {
    const { chambers, settings } = this.bench;
    if (chambers.length === 0)
      return 'There is no chamber yet. Erase a hole inside a body, with material all round it.';
    if (settings.wholeBody) return 'Click a body to fill all its chambers with air.';
    return chambers.length > 1
      ? 'Click a chamber to fill it with air, or drag across several.'
      : 'Click the chamber to fill it with air.';
  }

  down(input: Input): boolean {
    this.sweep = { at: input.at, before: this.bench.design.scene };
    this.move(input);
    return true;
  }

  move({ at, reach }: Input): void {
    const { bench, sweep } = this;
    if (!sweep || bench.settings.wholeBody) return;
    const points = [...g.sampleAlong([[sweep.at, at]], reach / 4).map((station) => station.at), at];
    sweep.at = at;
    for (const point of points) {
      const chamber = chamberAt(bench.chambers, point);
      if (chamber && !pressureIn(bench.query, chamber))
        bench.apply((query) => addPressure(query, [chamber], point), sweep);
    }
  }

  up(input: Input): void {
    const { bench } = this;
    const chambers = this.aimedAt(input);
    const isSwept = !bench.settings.wholeBody && bench.design.scene !== this.sweep?.before;
    this.sweep = undefined;
    bench.design.endGesture();
    const place = (query: SceneQuery) => {
      const cure = bench.chambers.length > 0 ? 'Those are lit in blue.' : 'Close every gap to the outside.';
      if (chambers.length === 0) throw new EditError(`That is not inside a sealed chamber. ${cure}`);
      return addPressure(query, chambers, bench.settings.wholeBody ? undefined : input.at);
    };
    if (!isSwept && !bench.apply(place)) return;
    if (bench.chambers.every((chamber) => pressureIn(bench.query, chamber))) bench.showResult();
  }

  cancel(): boolean {
    const { sweep } = this;
    this.sweep = undefined;
    this.bench.design.cancelGesture(sweep);
    return sweep !== undefined;
  }

  draw(painter: Painter, pointer: Input | undefined): void {
    const colour = painter.stage.palette.actuators.pressure;
    for (const { edges } of pointer ? this.aimedAt(pointer) : []) painter.inside(edges, { colour, alpha: 0.4 });
  }

  private aimedAt({ at, reach }: Input): Chamber[] {
    const { chambers, settings, query } = this.bench;
    const chamber = chamberAt(chambers, at);
    if (!settings.wholeBody) return chamber ? [chamber] : [];
    const name = chamber?.body ?? pickBody(query, at, reach);
    return chambers.filter(({ body }) => body === name);
  }
}

export class TendonTool implements EditTool {
  readonly clicks = true;
  private route: BodyPoint[] = [];
  private pressed: Point | undefined;

  constructor(private readonly bench: Workbench) {}

  get hint(): string {
    if (this.route.length === 0)
      return 'Click points along one side of a body, or drag. It will bend towards that side.';
    const next = this.route.length === 1 ? '' : ', or the last one again to finish';
    return `Click the next point${next}. Backspace takes one back.`;
  }

  get clickCount(): number {
    return this.route.length;
  }

  get finish(): (() => void) | undefined {
    return this.route.length > 1 ? () => this.complete() : undefined;
  }

  down({ at }: Input): boolean {
    this.pressed = at;
    return true;
  }

  up(input: Input): void {
    const { pressed, route } = this;
    this.pressed = undefined;
    if (!pressed) return;
    const isDrag = route.length === 0 && distance(pressed, input.at) > 2 * input.reach;
    if (isDrag) this.extend({ ...input, at: pressed });
    if (!isDrag || route.length > 0) this.extend(input);
    if (isDrag) this.finish?.();
  }

  back(): void {
    this.route.pop();
    this.bench.notify();
  }

  cancel(): boolean {
    const started = this.route.length > 0;
    this.route = [];
    this.pressed = undefined;
    return started;
  }

  draw(painter: Painter, pointer: Input | undefined): void {
    const colour = painter.stage.palette.actuators.tendon;
    const dragged = pointer && this.pressed && this.route.length === 0 && this.spot({ ...pointer, at: this.pressed });
    const points = (dragged ? [dragged] : this.route).map(({ at }) => at);
    const next = pointer && (this.spot(pointer) ?? pointer).at;
    painter.lines(g.segmentsOf(points), { colour, width: 2.5 });
    if (next) painter.lines(g.segmentsOf([...points.slice(-1), next]), { colour, dashed: true });
    for (const point of next ? [...points, next] : points) painter.knob(point, 4, 4, { colour });
  }

  /** The whole route is on the body of its first point, and goes if an undo takes that away. */
  private spot({ at, reach, shift }: Input): BodyPoint | undefined {
    const { query } = this.bench;
    if (!query.shapes().some(({ name }) => name === this.route.at(0)?.body)) this.route.length = 0;
    return this.route.length > 0
      ? nearestPlace(query, this.route[0].body, at, shift)
      : pickPlace(query, at, 2 * reach, shift);
  }

  private extend(input: Input): void {
    const [spot, last] = [this.spot(input), this.route.at(-1)];
    this.bench.notice = spot ? '' : 'Start the tendon on a body.';
    if (spot && last && distance(last.at, spot.at) < input.reach) this.finish?.();
    else if (spot) this.route.push(spot);
    this.bench.notify();
  }

  private complete(): void {
    const { route, bench } = this;
    this.cancel();
    const path = route.map(({ at }) => at);
    if (bench.apply((query) => addTendon(query, route[0].body, path))) bench.showResult();
  }
}
