import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Pointer, Tool } from './stage';

/** Pixels of scrolling that double the zoom, for a wheel and for a pinch on a touchpad. */
const WHEEL = 400;
const PINCH = 70;
const MIDDLE_BUTTON = 1;

/** In CSS pixels from the top left corner. */
export interface Surface {
  readonly activeTool: Tool;
  toWorld(screen: Point): Point;
  /** Zooms by a factor, and carries what is at one point to another. */
  moveView(from: Point, to: Point, factor?: number): void;
}

/** How much a transform enlarges an element, as in a slide deck. */
export function magnification(element: HTMLElement): number {
  const ratio = element.getBoundingClientRect().width / element.offsetWidth;
  // offsetWidth is rounded.
  return Math.abs(ratio - 1) * element.offsetWidth > 1 ? ratio : 1;
}

/** Chromium takes a quick stroke for a fling even where nothing scrolls, and spends the next tap on stopping it. */
export function preventFling(event: TouchEvent): void {
  event.preventDefault();
}

/**
 * Hands the pointers on an element to a tool, or pans and zooms. When embedded, it leaves the wheel to the page unless
 * Ctrl is down, and a finger unless the tool takes it.
 */
export class Gestures {
  private readonly down = new Map<number, Point>();
  /** The tool that has the one pointer that is down. */
  private dragTool: Tool | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly surface: Surface,
    signal: AbortSignal,
    private readonly embedded: boolean,
  ) {
    const on = <Type extends keyof HTMLElementEventMap>(type: Type, act: (event: HTMLElementEventMap[Type]) => void) =>
      element.addEventListener(
        type,
        (event) => {
          act(event);
          this.showCursor();
        },
        { signal, passive: false },
      );
    on('pointerdown', (event) => this.press(event));
    on('pointermove', (event) => this.move(event));
    on('pointerup', (event) => this.lift(event));
    on('lostpointercapture', (event) => this.down.delete(event.pointerId) && this.cancel());
    on('pointerleave', () => surface.activeTool.hover?.(undefined));
    on('wheel', (event) => this.scroll(event));
    if (embedded) {
      on('touchstart', (event) => this.dragTool && event.preventDefault());
      on('mousedown', (event) => event.preventDefault()); // The page keeps the focus, and so its keys.
    } else {
      on('contextmenu', (event) => event.preventDefault());
      on('touchmove', preventFling);
      element.style.touchAction = 'none';
    }
  }

  /** Takes the drag in progress away from its tool. */
  cancel(): void {
    const { dragTool } = this;
    this.dragTool = undefined;
    dragTool?.cancel?.();
  }

  showCursor(): void {
    const panning = this.down.size > 0 && !this.dragTool;
    this.element.style.cursor = panning ? 'move' : (this.surface.activeTool.cursor ?? '');
  }

  private place({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return g.scale([clientX - left, clientY - top], 1 / magnification(this.element));
  }

  private pointer(event: PointerEvent): Pointer {
    const screen = this.place(event);
    return { screen, world: this.surface.toWorld(screen), event };
  }

  private press(event: PointerEvent): void {
    if (this.embedded && event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, this.place(event));
    const tool = this.surface.activeTool;
    if (this.down.size > 1) this.cancel();
    else if (event.button === MIDDLE_BUTTON) event.preventDefault();
    else if (tool.down(this.pointer(event))) this.dragTool = tool;
    if (this.embedded && !this.dragTool && event.pointerType !== 'mouse') this.down.clear();
  }

  private move(event: PointerEvent): void {
    if (this.down.size === 0) this.surface.activeTool.hover?.(this.pointer(event));
    if (!this.down.has(event.pointerId)) return;
    const before = [...this.down.values()];
    this.down.set(event.pointerId, this.place(event));
    if (this.dragTool) return this.dragTool.move?.(this.pointer(event));

    const after = [...this.down.values()];
    const spread = (points: Point[]) => Math.max(g.length(g.subtract(points[0], g.mean(points))), 1);
    this.surface.moveView(g.mean(before), g.mean(after), spread(after) / spread(before));
  }

  private lift(event: PointerEvent): void {
    if (!this.down.delete(event.pointerId)) return;
    const { dragTool } = this;
    this.dragTool = undefined;
    dragTool?.up?.(this.pointer(event));
  }

  private scroll(event: WheelEvent): void {
    if (this.embedded && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const doublings = Math.min(Math.max(-pixels / (event.ctrlKey ? PINCH : WHEEL), -0.5), 0.5);
    this.surface.moveView(this.place(event), this.place(event), 2 ** doublings);
  }
}
