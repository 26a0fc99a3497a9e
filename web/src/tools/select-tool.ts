import { attempt } from '../attempt';
import { type Part, samePart } from '../design/parts';
import type { Scene } from '../design/scene';
import { type Handle, handlesOf } from '../edit/handles';
import { partsAt } from '../edit/hit-test';
import { bodyPart } from '../edit/parts';
import { argMin, cornersOf, distance, snapPoint } from '../edit/plane';
import { windowOf } from '../edit/regrid';
import { PixelShape } from '../edit/shape';
import { movePart } from '../edit/transform';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { drawHitShape } from './guides';
import type { Painter } from './painter';
import type { EditTool, Input } from './tool';
import type { Workbench } from './workbench';

const STALK = 32;

interface Drag {
  from: Point;
  /** The scene for a place of the pointer. It always starts from the scene before the drag. */
  result: (input: Input) => Scene;
  started: boolean;
  /** What a click with no drag selects: the next of the parts that lie there. */
  next?: Part;
}

export class SelectTool implements EditTool {
  private drag: Drag | undefined;
  private hovered: Handle | Part | undefined;

  constructor(private readonly bench: Workbench) {}

  get hint(): string {
    const { hovered } = this;
    if (hovered && 'role' in hovered) return hovered.label;
    const travel = this.handles().find(({ role }) => role === 'travel');
    if (travel) return travel.label;
    return this.bench.design.selection
      ? 'Drag it or its handles. Click again for what lies beneath.'
      : 'Click a part to select it, or drag it to move it.';
  }

  get cursor(): string {
    return !this.hovered ? 'default' : 'role' in this.hovered ? 'pointer' : 'move';
  }

  hover(input: Input): void {
    this.hovered = this.handleAt(input) ?? partsAt(this.bench.hitShapes, input.at, input.reach).at(0);
  }

  down(input: Input): boolean {
    const { design, query, hitShapes } = this.bench;
    const from = input.at;
    const handle = this.handleAt(input);
    if (handle) {
      const grip = g.subtract(handle.at, from);
      this.drag = { from, started: false, result: ({ at, shift }) => handle.drag(g.add(at, grip), shift) };
      return true;
    }
    const parts = partsAt(hitShapes, from, input.reach);
    const index = parts.findIndex((part) => samePart(part, design.selection));
    // A tendon or a hold can be picked through the selected body that it lies on.
    const isOnTop = index === 0 || (index > 0 && hitShapes.find(({ part }) => part === parts[0])?.contains);
    const part = parts.at(isOnTop ? index : 0);
    design.select(part);
    if (!part) return false;
    const { cellSize } = this.bench;
    const result = ({ at, shift }: Input) =>
      movePart(query, part, snapPoint(g.subtract(at, from), shift ? cellSize / 10 : cellSize));
    this.drag = { from, started: false, result, next: isOnTop ? parts[(index + 1) % parts.length] : undefined };
    return true;
  }

  move(input: Input): void {
    const { drag } = this;
    if (!drag) return;
    drag.started ||= distance(input.at, drag.from) > input.reach / 2;
    if (drag.started) this.bench.apply(() => ({ scene: drag.result(input) }), drag);
  }

  up(): void {
    const { drag } = this;
    this.drag = undefined;
    this.bench.design.endGesture();
    if (drag?.next && !drag.started) this.bench.design.select(drag.next);
  }

  cancel(): boolean {
    const { drag } = this;
    this.drag = this.hovered = undefined;
    this.bench.design.cancelGesture(drag);
    return drag !== undefined;
  }

  draw(painter: Painter, pointer: Input | undefined): void {
    const hovered = pointer && !this.drag && this.bench.hitShapes.find(({ part }) => part === this.hovered);
    const selected = this.bench.hitShapes.find(({ part }) => samePart(part, this.bench.design.selection));
    if (hovered) drawHitShape(painter, hovered, { alpha: 0.45 });
    if (selected) drawHitShape(painter, selected);
    this.drawGridFrame(painter);
    const handles = this.handles();
    const corners = handles.filter(({ role }) => role === 'size').map(({ at }) => at);
    if (corners.length > 1 && this.bench.design.selection?.section !== 'colliders')
      painter.box(g.boundingBox(corners), { alpha: 0.6 });
    for (const { role, at, from } of handles) {
      if (from && role === 'travel') {
        painter.knob(at, 10, 10);
        painter.arrow([from, g.shift(at, g.unit(g.subtract(at, from)), 5 / painter.stage.zoom)]);
        continue;
      }
      if (from) painter.lines([[from, at]], { width: 1 });
      painter.knob(at, role === 'size' ? 4.5 : 5.5, role === 'size' ? 2 : 6);
    }
  }

  /** Empty rows and columns of the selected body have nothing else to show them. */
  private drawGridFrame(painter: Painter): void {
    const { query, design } = this.bench;
    const shape = query.shapes().find(({ name }) => samePart(bodyPart(name), design.selection))?.shape;
    if (!(shape instanceof PixelShape)) return;
    const corners = cornersOf(windowOf(shape.bitmap)).map((corner) => shape.lattice.toWorld(corner));
    painter.lines(g.segmentsOf(corners, true), { width: 1, alpha: 0.5, dashed: true });
  }

  private handles(): Handle[] {
    const { query, design, stage, centre, cellSize } = this.bench;
    const [part, view] = [design.selection, { stalk: STALK / stage.zoom, centre, cellSize }];
    return attempt(() => part && handlesOf(query, part, view)) ?? [];
  }

  private handleAt({ at, reach }: Input): Handle | undefined {
    const near = this.handles().filter((handle) => distance(handle.at, at) <= 1.3 * reach);
    return near[argMin(near, (handle) => distance(handle.at, at))];
  }
}
