import type { Frame } from '../engine/protocol';
import type { Camera } from './camera';
import type { ColourScale } from './colour-scale';
import type { Palette } from './palette';
import type { Pen } from './pen';

/** All that a figure needs to draw one frame. */
export interface Sheet {
  pen: Pen;
  camera: Camera;
  palette: Palette;
  frame: Frame;
  /** Each body's nodes on the screen. */
  nodes: Float64Array[];
  /** Without one, bodies are coloured by material. */
  scale: ColourScale | undefined;
}

/** From the bottom up. */
export const LAYERS = ['backdrop', 'colliders', 'under', 'bodies', 'regions', 'over'] as const;

/** The drawing of one body, collider or actuator. It is made once for a Layout, and draws every frame. */
export type Figure = Partial<Record<(typeof LAYERS)[number], (sheet: Sheet) => void>>;
