import type { Colour } from './palette';
import type { Picture } from './picture';

/** Puts a Picture's triangles on a canvas. Its constructor throws NO_WEBGL if it must. */
export interface Display {
  show(picture: Picture, background: Colour, pixelRatio: number): void;
  dispose(): void;
}

export const NO_WEBGL = 'This browser has no WebGL2, so the scene cannot be drawn. The numbers still work.';
