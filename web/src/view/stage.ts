import type { Layout } from 'pliant-wasm';
import type { Box, Point } from '../math/geometry';
import type { Palette } from './palette';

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

/** All that an editor needs of the view. Functions that it returns undo the call. */
export interface Stage {
  /** Holds the canvases, takes the focus, and is the offset parent of what is put in it. */
  readonly element: HTMLElement;
  readonly palette: Palette;
  /** The core's layout of the scene. If the scene has a mistake, it holds the parts that can be built. */
  readonly layout: Layout | undefined;
  /** In CSS pixels. */
  readonly size: Point;
  /** CSS pixels a metre. */
  readonly zoom: number;
  /** Without one, a drag grabs a body, or pans. */
  tool: Tool | undefined;
  /** Shows the rest shape, by material, under a camera that only the user moves. The run goes on as an outline. */
  atRest: boolean;

  toScreen(world: Point): Point;
  toWorld(screen: Point): Point;
  /** Frames a box of the world, or else the bodies. */
  fit(box?: Box): void;
  /** Overlays are drawn with every picture, in the order of adding. They are left out of exports. */
  addOverlay(overlay: Overlay): () => void;
  /** Asks for a new picture at the next animation frame. */
  redraw(): void;
  /** After each picture, so after any change of the mapping, the layout or the frame. */
  subscribe(listener: () => void): () => void;
}
