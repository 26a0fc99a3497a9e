// Not from 'three' itself, which an embedded demo does without.
import { Earcut } from 'three/src/extras/Earcut.js';
import type { Point } from '../math/geometry';
import type { Colour } from './palette';

/** Thinner strokes need no round joints. */
const THIN = 1.5;

/** Collects a picture as flat triangles in screen pixels. Later ones cover earlier ones. */
export class Pen {
  /** x and y of each vertex, and its place on the colour map, from 0 to 1. */
  positions = new Float32Array(3 * 3 * 1024);
  /** Red, green and blue of each vertex, and how far the colour map covers them. */
  colours = new Uint8Array(4 * 3 * 1024);
  vertexCount = 0;

  clear(): void {
    this.vertexCount = 0;
  }

  vertex(x: number, y: number, colour: Colour, cover = 0, place = 0): void {
    if (3 * this.vertexCount === this.positions.length) this.grow();
    const index = this.vertexCount++;
    this.positions[3 * index] = x;
    this.positions[3 * index + 1] = y;
    this.positions[3 * index + 2] = place;
    this.colours[4 * index] = colour >> 16;
    this.colours[4 * index + 1] = colour >> 8;
    this.colours[4 * index + 2] = colour;
    this.colours[4 * index + 3] = Math.round(255 * cover);
  }

  /** The first polygon, less the others. */
  fill(polygons: readonly (readonly Point[])[], colour: Colour): void {
    const corners = polygons.flat();
    let before = 0;
    const holes = polygons.slice(0, -1).map(({ length }) => (before += length));
    for (const index of Earcut.triangulate(corners.flat(), holes)) this.vertex(...corners[index], colour);
  }

  disc([x, y]: Point, radius: number, colour: Colour): void {
    const step = (2 * Math.PI) / Math.ceil(6 + 2 * radius);
    for (let angle = step / 2; angle < 2 * Math.PI; angle += step) {
      this.vertex(x, y, colour);
      for (const end of [angle, angle + step])
        this.vertex(x + radius * Math.cos(end), y + radius * Math.sin(end), colour);
    }
  }

  /** No joins and no allocation, for the many edges of a mesh. */
  line(x0: number, y0: number, x1: number, y1: number, width: number, colour: Colour): void {
    const reach = width / 2 / (Math.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2) || 1);
    const x = (y0 - y1) * reach;
    const y = (x1 - x0) * reach;
    this.vertex(x0 - x, y0 - y, colour);
    this.vertex(x1 - x, y1 - y, colour);
    this.vertex(x1 + x, y1 + y, colour);
    this.vertex(x0 - x, y0 - y, colour);
    this.vertex(x1 + x, y1 + y, colour);
    this.vertex(x0 + x, y0 + y, colour);
  }

  /** A path of one point is a dot. */
  lines(paths: readonly (readonly Point[])[], width: number, colour: Colour): void {
    for (const path of paths) {
      for (let i = 1; i < path.length; i++) this.line(...path[i - 1], ...path[i], width, colour);
      if (width > THIN || path.length === 1) for (const point of path) this.disc(point, width / 2, colour);
    }
  }

  private grow(): void {
    const { positions, colours } = this;
    this.positions = new Float32Array(2 * positions.length);
    this.positions.set(positions);
    this.colours = new Uint8Array(2 * colours.length);
    this.colours.set(colours);
  }
}
