// Not from 'three' itself, which an embedded demo does without.
import { Earcut } from 'three/src/extras/Earcut.js';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import type { Colour } from './palette';

export interface Stroke {
  colour: Colour;
  width: number;
  /** A rim of this colour sets the stroke off from whatever lies under it. */
  halo?: Colour;
}

const HALO = 1;
/** Thinner strokes need no round joints. */
const THIN = 1.5;

/** Collects a picture as flat triangles in screen pixels. Later ones cover earlier ones. */
export class Pen {
  /** x and y of each vertex. */
  positions = new Float32Array(2 * 3 * 1024);
  /** RGBA of each vertex. */
  colours = new Uint8Array(4 * 3 * 1024);
  vertexCount = 0;

  clear(): void {
    this.vertexCount = 0;
  }

  vertex(x: number, y: number, colour: Colour): void {
    if (2 * this.vertexCount === this.positions.length) this.grow();
    const index = this.vertexCount++;
    this.positions[2 * index] = x;
    this.positions[2 * index + 1] = y;
    this.colours[4 * index] = colour >> 16;
    this.colours[4 * index + 1] = colour >> 8;
    this.colours[4 * index + 2] = colour;
    this.colours[4 * index + 3] = 255;
  }

  fillConvex(polygon: readonly Point[], colour: Colour): void {
    for (let i = 2; i < polygon.length; i++) {
      for (const [x, y] of [polygon[0], polygon[i - 1], polygon[i]]) this.vertex(x, y, colour);
    }
  }

  fill(polygon: readonly Point[], colour: Colour): void {
    for (const index of Earcut.triangulate(polygon.flat())) this.vertex(...polygon[index], colour);
  }

  disc(centre: Point, radius: number, colour: Colour): void {
    const sides = Math.ceil(6 + 2 * radius);
    const rim = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
    this.fillConvex(
      rim.map((angle) => g.shift(centre, [Math.cos(angle), Math.sin(angle)], radius)),
      colour,
    );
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

  lines(segments: readonly Segment[], { colour, width, halo }: Stroke): void {
    if (halo !== undefined) this.lines(segments, { colour: halo, width: width + 2 * HALO });
    for (const [from, to] of segments) {
      this.line(from[0], from[1], to[0], to[1], width, colour);
      if (width > THIN) for (const end of [from, to]) this.disc(end, width / 2, colour);
    }
  }

  /** With a head at each end that is listed in `heads`. */
  arrow(from: Point, to: Point, stroke: Stroke, heads: readonly Point[] = [to]): void {
    const size = Math.min(2 + 2.5 * stroke.width, 0.4 * g.length(g.subtract(to, from)));
    const barbs = heads.flatMap((tip): Segment[] => {
      const back = g.scale(g.unit(g.subtract(g.mix(from, to, 0.5), tip)), size);
      return [-0.6, 0.6].map((side) => [tip, g.shift(g.add(tip, back), g.perp(back), side)]);
    });
    this.lines([[from, to], ...barbs], stroke);
  }

  /** Slanted ticks on the left of the segments, as engineers mark a fixed support. */
  hatch(segments: readonly Segment[], depth: number, colour: Colour): void {
    const ticks = g
      .sampleAlong(segments, depth)
      .map(({ at, tangent }): Segment => [at, g.shift(g.shift(at, g.perp(tangent), depth), tangent, 0.7 * depth)]);
    this.lines(ticks, { colour, width: 1.1 });
  }

  private grow(): void {
    const { positions, colours } = this;
    this.positions = new Float32Array(2 * positions.length);
    this.positions.set(positions);
    this.colours = new Uint8Array(2 * colours.length);
    this.colours.set(colours);
  }
}
