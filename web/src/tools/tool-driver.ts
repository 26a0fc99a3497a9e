import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { ARROWS } from '../ui/shortcuts';
import type { Pointer, Tool } from '../view/stage';
import { nudgeSelection } from './commands';
import type { Painter } from './painter';
import type { EditTool, Input } from './tool';
import type { Workbench } from './workbench';

/** In CSS pixels. */
const REACH = { fine: 7, coarse: 14 };

/** Drives a tool from the stage's pointers, or from a cursor that the arrow keys move and Enter presses. */
export class ToolDriver implements Tool {
  private input: Input | undefined;
  private pressed = false;
  private byKeys = false;

  constructor(
    private readonly bench: Workbench,
    readonly tool: EditTool,
  ) {}

  get cursor(): string {
    return this.tool.cursor ?? 'crosshair';
  }

  get hint(): string {
    if (!this.byKeys) return this.tool.hint;
    return `${this.tool.hint} Arrows move the cursor; Enter ${this.pressed ? 'lets go' : 'presses'}.`;
  }

  /** Whether something is half done: a drag, or a row of clicks. */
  get busy(): boolean {
    return this.pressed || Boolean(this.tool.clickCount);
  }

  down(pointer: Pointer): boolean {
    if (this.pressed) this.cancel();
    this.input = undefined;
    return this.press(this.read(pointer));
  }

  move(pointer: Pointer): void {
    this.slide(this.read(pointer));
  }

  up(pointer: Pointer): void {
    this.release(this.read(pointer));
    // A finger that has lifted does not hover.
    if (pointer.event.pointerType === 'touch') this.hover(undefined);
  }

  hover(pointer: Pointer | undefined): void {
    if (this.pressed) return;
    if (pointer) this.slide(this.read(pointer));
    else if (!this.byKeys) this.show(undefined);
  }

  /** A tendon's route survives a pinch, since the user may need to pan to its far end. */
  cancel(): void {
    if (this.pressed && !this.tool.back) this.tool.cancel();
    this.pressed = false;
    this.show(undefined);
  }

  /** Returns whether there was anything to drop. */
  escape(): boolean {
    const wasBusy = this.tool.cancel() || this.byKeys;
    this.pressed = this.byKeys = false;
    this.input = undefined;
    this.bench.notify();
    return wasBusy;
  }

  /** Backspace, Delete and Undo act on the gesture in progress. Returns whether the key was used. */
  takeBack(key: string): boolean {
    const { tool, busy } = this;
    // Even with no click left, so that one Backspace too many does not delete the selected body.
    if (tool.back && (key === 'Backspace' || (busy && (key === 'Delete' || key === 'Mod+Z')))) tool.back();
    else if (busy && key === 'Mod+Z') this.escape();
    else return false;
    return true;
  }

  /** Returns whether it had a use for the key. */
  key({ key, shiftKey }: KeyboardEvent): boolean {
    const { bench, input, tool } = this;
    const arrow = ARROWS[key];
    const steps = arrow && g.scale(arrow, shiftKey ? 5 : 1);
    if (this.byKeys && input) {
      if (steps) this.slide({ ...input, at: this.onStage(g.shift(input.at, steps, bench.cellSize)) });
      else if (key !== 'Enter') return false;
      else if (this.pressed || (this.press(input) && tool.clicks)) this.release(input);
    } else if (steps && !this.pressed && bench.tool === 'select' && bench.design.selection) {
      nudgeSelection(bench, steps);
    } else if (key !== 'Enter' || this.pressed) {
      return false;
    } else if (tool.finish) {
      tool.finish();
    } else {
      const { cellSize, centre } = bench;
      const [x, y] = centre.map((place) => (Math.floor(place / cellSize) + 0.45) * cellSize);
      this.byKeys = true;
      this.slide({ at: [x, y], reach: 0.9 * cellSize, shift: false, secondary: false });
    }
    return true;
  }

  draw(painter: Painter): void {
    this.tool.draw(painter, this.input);
    if (this.byKeys && this.input) painter.cross(this.input.at, 12, { colour: painter.stage.palette.outline });
  }

  private onStage(point: Point): Point {
    const { stage } = this.bench;
    return g.clampTo(g.boundingBox([stage.toWorld([0, 0]), stage.toWorld(stage.size)]), point);
  }

  private read({ world, event }: Pointer): Input {
    this.byKeys = false;
    const reach = (event.pointerType === 'touch' ? REACH.coarse : REACH.fine) / this.bench.stage.zoom;
    return { at: world, reach, shift: event.shiftKey, secondary: event.button === 2 };
  }

  private press(input: Input): boolean {
    this.bench.setNotice('');
    this.pressed = this.tool.down(input);
    this.show(input);
    return this.pressed;
  }

  private slide(input: Input): void {
    if (this.pressed) this.tool.move?.(input);
    else this.tool.hover?.(input);
    this.show(input);
  }

  private release(input: Input): void {
    const wasPressed = this.pressed;
    this.pressed = false;
    if (wasPressed) this.tool.up?.(input);
    this.show(input);
  }

  private show(input: Input | undefined): void {
    this.input = input;
    this.bench.stage.redraw();
  }
}
