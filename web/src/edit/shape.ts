// A body's rest geometry, computed here because tools need it synchronously, even for a scene that the core rejects.

import type { Real } from '../design/scene';
import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';
import { type Bitmap, type Cell, edgesOf, keyOf, type Lattice } from './grid';
import { inBox } from './plane';

/** Nodes and elements are numbered as docs/scene-format.md says. */
export interface Shape {
  readonly nodes: readonly Point[];
  /** For each element, the point that a box must hold to select it. */
  readonly centres: readonly Point[];
  /** With the material on their left. */
  readonly edges: readonly Segment[];
  readonly bounds: Box;
  readonly centroid: Point;
  readonly area: number;
  /** The length of a pixel, or of a typical edge. */
  readonly cellSize: number;
  contains(point: Point): boolean;
  /** What a group of a mesh holds. */
  members?(group: string, kind: 'nodes' | 'elements'): readonly Real[];
}

interface Numbering {
  /** Refined pixels and their corners, in the order of their numbers. */
  pixels: Cell[];
  corners: Cell[];
  /** At order 2: the mid-edge points, and their node indices keyed by doubled lattice coordinates. */
  middles: Point[];
  middleNodes: Map<number, number>;
}

/** Binary search, since cells are numbered in the order of their keys. */
function numberOf(cells: readonly Cell[], cell: Cell): number | undefined {
  const key = keyOf(cell);
  let [low, high] = [0, cells.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(cells[middle]) < key) low = middle + 1;
    else high = middle;
  }
  return keyOf(cells[low]) === key ? low : undefined;
}

export class PixelShape implements Shape {
  readonly edges: Segment[];
  readonly bounds: Box;
  readonly centroid: Point;
  readonly area: number;
  readonly cellSize: number;
  /** The lattice after `refine`. */
  readonly fine: Lattice;
  private numbered?: Numbering;
  private placed: { nodes?: Point[]; centres?: Point[] } = {};

  constructor(
    readonly bitmap: Bitmap,
    readonly lattice: Lattice,
    readonly refine: number,
    private readonly rising: boolean,
    /** At 2, each element is four and has a node in the middle of each side. */
    readonly order = 1,
  ) {
    const cells = bitmap.solidCells();
    const edges = edgesOf(cells, (cell) => bitmap.isSolid(cell));
    this.edges = edges.map(([from, to]) => [lattice.toWorld(from), lattice.toWorld(to)]);
    this.bounds = g.boundingBox(this.edges.map(([from]) => from));
    this.centroid = lattice.centreOf(g.mean(cells));
    this.area = cells.length * lattice.pixel[0] * lattice.pixel[1];
    this.cellSize = Math.min(...lattice.pixel);
    this.fine = lattice.refined(refine);
  }

  get nodes(): Point[] {
    const { corners, middles } = this.numbering;
    return (this.placed.nodes ??= [...corners, ...middles].map((place) => this.fine.toWorld(place)));
  }

  get centres(): Point[] {
    const forEach = (centre: Point) => Array<Point>(2 * this.order ** 2).fill(centre);
    return (this.placed.centres ??= this.numbering.pixels.flatMap((pixel) => forEach(this.fine.centreOf(pixel))));
  }

  paintAt(point: Point): string {
    return this.bitmap.at(this.lattice.cellAt(point));
  }

  contains(point: Point): boolean {
    return this.bitmap.isSolid(this.lattice.cellAt(point));
  }

  /** The node at a corner of the fine lattice, or at order 2 halfway between corners. */
  nodeAt(place: Point): number | undefined {
    const { corners, middleNodes } = this.numbering;
    return place.every(Number.isInteger) ? numberOf(corners, place) : middleNodes.get(keyOf(g.scale(place, 2)));
  }

  elementAt(point: Point): number | undefined {
    const cell = this.fine.cellAt(point);
    const pixel = numberOf(this.numbering.pixels, cell);
    if (pixel === undefined) return undefined;
    const [x, y] = g.subtract(this.fine.fromWorld(point), cell);
    const upper = y > (this.rises(cell) ? x : 1 - x);
    const whole = 2 * pixel + Number(upper);
    if (this.order === 1) return whole;
    // A point is in a corner's sub-triangle if its barycentric coordinate for that corner exceeds 1/2.
    const corners = this.cornersOf(cell, upper);
    const quarter = corners.findIndex(
      (_, k) => g.signedArea([[x, y], corners[(k + 1) % 3], corners[(k + 2) % 3]]) > 0.25,
    );
    return 4 * whole + (quarter < 0 ? 3 : quarter);
  }

  /** Near its centroid, and in the same half of the pixel whichever way the diagonal runs. */
  pointIn(element: number): Point {
    const [whole, quarter] = this.order === 1 ? [element, 3] : [element >> 2, element % 4];
    const cell = this.numbering.pixels[whole >> 1];
    const upper = whole % 2 === 1;
    const middle: Point = [this.rises(cell) === upper ? 0.35 : 0.65, upper ? 0.7 : 0.3];
    return this.fine.toWorld(g.add(cell, g.mix(middle, this.cornersOf(cell, upper).at(quarter) ?? middle, 0.5)));
  }

  /** Of one of a pixel's triangles, within that pixel. */
  private cornersOf(cell: Cell, upper: boolean): Point[] {
    const rise = Number(this.rises(cell));
    return g.pointsOf(upper ? [1 - rise, 0, 1, 1, 0, 1] : [0, 0, 1, 0, rise, 1]);
  }

  private rises([x, y]: Cell): boolean {
    return this.rising || (x + y) % 2 === 0;
  }

  private get numbering(): Numbering {
    if (this.numbered) return this.numbered;
    const { bitmap, refine } = this;
    const isSolid = (x: number, y: number) => bitmap.isSolid([Math.floor(x / refine), Math.floor(y / refine)]);
    const [pixels, corners]: Cell[][] = [[], []];
    for (let x = 0; x <= bitmap.columns * refine; x++) {
      for (let y = 0; y <= bitmap.rows * refine; y++) {
        if (isSolid(x, y)) pixels.push([x, y]);
        if (isSolid(x, y) || isSolid(x - 1, y) || isSolid(x, y - 1) || isSolid(x - 1, y - 1)) corners.push([x, y]);
      }
    }
    // Sides are numbered by their lower node, and then by the other.
    const middlesFrom = ([x, y]: Cell): Point[] => [
      ...(isSolid(x, y) || isSolid(x - 1, y) ? [[x, y + 0.5] as const] : []),
      ...(isSolid(x, y - 1) && !this.rises([x, y - 1]) ? [[x + 0.5, y - 0.5] as const] : []),
      ...(isSolid(x, y) || isSolid(x, y - 1) ? [[x + 0.5, y] as const] : []),
      ...(isSolid(x, y) && this.rises([x, y]) ? [[x + 0.5, y + 0.5] as const] : []),
    ];
    const middles = this.order === 1 ? [] : corners.flatMap(middlesFrom);
    const middleNodes = new Map(middles.map((middle, i) => [keyOf(g.scale(middle, 2)), corners.length + i]));
    return (this.numbered = { pixels, corners, middles, middleNodes });
  }
}

export function meshShape(nodes: readonly Point[], triangles: readonly (readonly number[])[]): Shape {
  const cornersOf = (triangle: readonly number[]) => triangle.map((node) => nodes[node]);
  const areas = triangles.map((triangle) => g.signedArea(cornersOf(triangle)));
  const centres = triangles.map((triangle) => g.mean(cornersOf(triangle)));
  const area = areas.reduce((sum, part) => sum + Math.abs(part), 0);
  const centroid = centres.reduce((sum, centre, i) => g.shift(sum, centre, Math.abs(areas[i]) / area), [0, 0]);

  // An inner edge comes twice, once each way.
  const open = new Map<number, Segment>();
  triangles.forEach(([a, b, c], i) => {
    const turn = areas[i] > 0 ? [a, b, c] : [a, c, b];
    turn.forEach((from, k) => {
      const to = turn[(k + 1) % 3];
      if (!open.delete(to * nodes.length + from)) open.set(from * nodes.length + to, [nodes[from], nodes[to]]);
    });
  });
  const edges = [...open.values()];
  const bounds = g.boundingBox(nodes);
  const cellSize = Number(Math.sqrt((2 * area) / triangles.length).toPrecision(1));
  const contains = (point: Point) => inBox(bounds, point) && g.encloses(edges, point);
  return { nodes, centres, edges, bounds, centroid, area, cellSize, contains };
}
