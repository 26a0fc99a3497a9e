// What tools and overlays exchange with the stage.

import type { Point } from '../math/geometry';

/** A mouse, a pen or one finger on the stage. */
export interface Pointer {
  /** In metres, with y up. */
  world: Point;
  /** In CSS pixels from the stage's top left corner. */
  screen: Point;
  /** For its keys, button and pointer type. */
  event: PointerEvent;
}

/** What a drag does. Two fingers, the wheel and the middle button pan and zoom whatever the tool. */
export interface Tool {
  /** A CSS cursor. It is read again after each call below. */
  readonly cursor?: string;
  /** The left or right button, or a finger. Returning false leaves this drag to pan the view. */
  down(pointer: Pointer): boolean;
  move?(pointer: Pointer): void;
  up?(pointer: Pointer): void;
  /** In place of `up`: a second finger came down, the tool was changed, or the browser took the pointer. */
  cancel?(): void;
  /** A move with no button down; undefined when the pointer leaves. */
  hover?(pointer: Pointer | undefined): void;
}

/** Draws over the scene, in CSS pixels from the top left corner. The context's state is restored afterwards. */
export type Overlay = (context: CanvasRenderingContext2D) => void;
