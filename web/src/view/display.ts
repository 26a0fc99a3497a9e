import type { Colour } from './palette';
import type { Picture } from './picture';

/** Puts a Picture's triangles on a canvas. Its constructor throws NO_WEBGL if it must. */
export interface Display {
  show(picture: Picture, background: Colour, pixelRatio: number): void;
  dispose(): void;
}

export const NO_WEBGL = 'This browser has no WebGL2, so the scene cannot be drawn. The numbers still work.';

/** For a Pen's vertices, in a pane of this size. */
export const VERTEX_SHADER = `
  uniform vec2 size;
  attribute vec3 corner;
  attribute vec4 colour;
  varying vec4 shade;
  varying float place;
  void main() {
    shade = colour;
    place = 8.0 * corner.z;
    gl_Position = vec4(2.0 * corner.xy / size - 1.0, 0.0, 1.0);
  }`;

/** A colour map is straight only between its nine stops, so it is looked up for each pixel. */
export const FRAGMENT_SHADER = `
  precision mediump float;
  uniform vec3 stops[9];
  varying vec4 shade;
  varying float place;
  void main() {
    vec3 mapped = stops[0];
    for (int i = 1; i < 9; i++) mapped = mix(mapped, stops[i], clamp(place - float(i - 1), 0.0, 1.0));
    gl_FragColor = vec4(mix(shade.rgb, mapped, shade.a), 1.0);
  }`;

/** Red, green and blue, each from 0 to 1. */
export function channelsOf(colour: Colour): number[] {
  return [16, 8, 0].map((bit) => ((colour >> bit) & 255) / 255);
}
