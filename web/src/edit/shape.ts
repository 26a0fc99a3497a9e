// A body's rest geometry. Painting needs only the outline of its pixels, so those are meshed only when that is asked for.

import * as g from '../math/geometry';
import type { Box, Point, Segment } from '../math/geometry';
import { type Bitmap, edgesOf, keyOf, type Lattice } from './grid';
import type { Numbering } from './numbering';
import { argMin, inBox } from './plane';

export interface Shape {
  readonly nodes: readonly Point[];
  /** For each element, the point that a box must hold to select it. */
  readonly centres: readonly Point[];
  /** With the material on their left. */
  readonly edges: readonly Segment[];
  readonly bounds: Box;
  /** What its pose turns it about. */
  readonly centroid: Point;
  readonly area: number;
  /** The length of a pixel, or of a typical edge. */
  readonly cellSize: number;
  contains(point: Point): boolean;
  readonly select: Numbering['select'];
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
  private centred?: Point[];
  private nodesByPlace?: Map<number, number>;
  private elementsByCell?: Map<number, number[]>;

  constructor(
    readonly bitmap: Bitmap,
    readonly lattice: Lattice,
    readonly refine: number,
    private readonly number: () => Numbering,
  ) {
    const cells = bitmap.solidCells();
    this.edges = edgesOf(lattice, cells, (cell) => bitmap.isSolid(cell));
    this.bounds = g.boundingBox(this.edges.map(([from]) => from));
    this.centroid = lattice.centreOf(g.mean(cells));
    this.area = cells.length * lattice.pixel[0] * lattice.pixel[1];
    this.cellSize = Math.min(...lattice.pixel);
    this.fine = lattice.refined(refine);
  }

  get numbering(): Numbering {
    return (this.numbered ??= this.number());
  }

  get nodes(): Point[] {
    return this.numbering.nodes;
  }

  get centres(): Point[] {
    return (this.centred ??= this.numbering.centroids.map((point) => this.fine.centreOf(this.fine.cellAt(point))));
  }

  readonly select: Shape['select'] = (kind, selection) => this.numbering.select(kind, selection);

  contains(point: Point): boolean {
    return this.bitmap.isSolid(this.lattice.cellAt(point));
  }

  /** The node at a corner of the fine lattice, or at order 2 halfway between corners. */
  nodeAt(place: Point): number | undefined {
    const key = ([x, y]: Point) => keyOf([Math.round(2 * x), Math.round(2 * y)]);
    this.nodesByPlace ??= new Map(this.nodes.map((point, node) => [key(this.fine.fromWorld(point)), node]));
    return this.nodesByPlace.get(key(place));
  }

  /** Of the elements of the pixel there, the one with the nearest centroid. */
  elementAt(point: Point): number | undefined {
    const [{ fine }, { centroids }] = [this, this.numbering];
    this.elementsByCell ??= centroids.reduce((cells, centroid, element) => {
      const key = keyOf(fine.cellAt(centroid));
      return cells.set(key, [...(cells.get(key) ?? []), element]);
    }, new Map<number, number[]>());
    const near = this.elementsByCell.get(keyOf(fine.cellAt(point))) ?? [];
    const gaps = near.map((element) => g.subtract(fine.fromWorld(centroids[element]), fine.fromWorld(point)));
    // Height breaks a tie, so that a lower half stays one when its pixel's diagonal changes.
    return near.at(argMin(gaps, ([x, y]) => Math.hypot(0.999 * x, y)));
  }
}

export function meshShape({ body, nodes, centroids, select }: Numbering, cellSize: number): Shape {
  const edges = g.pointsOf(body.boundary).map(([from, to]): Segment => [nodes[from], nodes[to]]);
  const [bounds, centroid] = [g.boundingBox(nodes), g.pointAt(body.pivot, 0)];
  const contains = (point: Point) => inBox(bounds, point) && g.encloses(edges, point);
  return { nodes, centres: centroids, edges, bounds, centroid, area: body.area, cellSize, contains, select };
}
