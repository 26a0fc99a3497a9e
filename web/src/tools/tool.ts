import type { Point } from '../math/geometry';
import type { Painter } from './painter';

/** A pointer, or the keyboard's cursor. */
export interface Input {
  /** In the world. */
  at: Point;
  /** How far off it may be and still hit, in metres. A finger gets more than a mouse. */
  reach: number;
  shift: boolean;
  /** The right button. */
  secondary: boolean;
}

export interface EditTool {
  /** What to do next, in a line. */
  readonly hint: string;
  /** A crosshair, unless it says otherwise. */
  readonly cursor?: string;
  /** A press and its release need no motion between them, so one key does both. */
  readonly clicks?: boolean;
  hover?(input: Input): void;
  /** Returning false leaves the drag to pan the view. */
  down(input: Input): boolean;
  move?(input: Input): void;
  up?(input: Input): void;
  /** Drops what is half done. Returns whether there was anything. */
  cancel(): boolean;
  /** Of a tool that takes several clicks: how many it has had, and the way to take back the last. */
  readonly clickCount?: number;
  back?(): void;
  /** Present while there is something half done that can be completed as it stands. */
  readonly finish?: () => void;
  /** `pointer` is where it hovers or drags. */
  draw(painter: Painter, pointer: Input | undefined): void;
}
