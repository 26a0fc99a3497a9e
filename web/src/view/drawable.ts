import type { Field } from 'pliant-wasm';
import type { Frame } from '../engine/protocol';
import type { Camera } from './camera';
import type { ColourScale } from './colour-scale';
import type { Palette } from './palette';
import type { Pen } from './pen';

/** What a picture shows. */
export interface Options {
  /** Without one, bodies are coloured by material. */
  field: Field | undefined;
  mesh: boolean;
  contacts: boolean;
  restShape: boolean;
}

export const PLAIN: Readonly<Options> = { field: undefined, mesh: false, contacts: false, restShape: false };

/** All that a drawable needs to draw one frame. */
export interface DrawContext {
  pen: Pen;
  camera: Camera;
  palette: Palette;
  options: Options;
  frame: Frame;
  /** Each body's nodes on the screen. */
  nodes: Float64Array[];
  scale: ColourScale | undefined;
  /** The contact force that the longest arrow stands for; 0 if none are drawn. */
  largestForce: number;
}

/** From the bottom up. */
export const LAYERS = ['backdrop', 'rest', 'colliders', 'under', 'bodies', 'regions', 'over', 'forces'] as const;

/** The drawing of one body, collider or actuator. It is made once for a Layout, and draws every frame. */
export type Drawable = Partial<Record<(typeof LAYERS)[number], (context: DrawContext) => void>>;
