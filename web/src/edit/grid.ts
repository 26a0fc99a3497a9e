import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { fromAngle } from './plane';

export const EMPTY = '.';
export const PLAIN = '#';

/** A pixel's column and row, from the bottom left. It may lie outside the picture. */
export type Cell = Point;

/** The steps to a cell's eight neighbours, and to itself. */
export const NEIGHBOURHOOD = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Cell => [x, y]));

/** A body's pixels: a paint for each, bottom row first. */
export class Bitmap {
  constructor(
    readonly columns: number,
    readonly rows: number,
    private readonly paints: readonly string[],
  ) {}

  static of(columns: number, rows: number, paintAt: (cell: Cell) => string): Bitmap {
    const paints = [];
    for (let y = 0; y < rows; y++) for (let x = 0; x < columns; x++) paints.push(paintAt([x, y]));
    return new Bitmap(columns, rows, paints);
  }

  /** Short rows are filled with empty pixels. */
  static read(text: readonly string[]): Bitmap {
    const rows = text.map((row) => Array.from(row)).reverse();
    const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
    return Bitmap.of(columns, rows.length, ([x, y]) => rows[y].at(x) ?? EMPTY);
  }

  write(): string[] {
    const row = (y: number) => this.paints.slice(y * this.columns, (y + 1) * this.columns).join('');
    return Array.from({ length: this.rows }, (_, y) => row(y)).reverse();
  }

  has([x, y]: Cell): boolean {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows;
  }

  at(cell: Cell): string {
    return this.has(cell) ? this.paints[cell[1] * this.columns + cell[0]] : EMPTY;
  }

  isSolid(cell: Cell): boolean {
    return this.at(cell) !== EMPTY;
  }

  solidCells(): Cell[] {
    const cells: Cell[] = [];
    this.paints.forEach((paint, i) => paint !== EMPTY && cells.push([i % this.columns, Math.floor(i / this.columns)]));
    return cells;
  }

  paintsInUse(): Set<string> {
    return new Set(this.paints.filter((paint) => paint !== EMPTY));
  }
}

/** An infinite pixel grid in the world. Its coordinates count pixels from `origin`. */
export class Lattice {
  private readonly cos: number;
  private readonly sin: number;

  constructor(
    readonly origin: Point,
    readonly pixel: Point,
    readonly angle = 0,
  ) {
    [this.cos, this.sin] = fromAngle(angle);
  }

  toWorld(point: Point): Point {
    const { origin, pixel, cos, sin } = this;
    const x = point[0] * pixel[0];
    const y = point[1] * pixel[1];
    return [origin[0] + cos * x - sin * y, origin[1] + sin * x + cos * y];
  }

  fromWorld(point: Point): Point {
    const { origin, pixel, cos, sin } = this;
    const x = point[0] - origin[0];
    const y = point[1] - origin[1];
    return [(cos * x + sin * y) / pixel[0], (cos * y - sin * x) / pixel[1]];
  }

  cellAt(point: Point): Cell {
    const [x, y] = this.fromWorld(point);
    return [Math.floor(x), Math.floor(y)];
  }

  centreOf([x, y]: Cell): Point {
    return this.toWorld([x + 0.5, y + 0.5]);
  }

  nearestCorner(point: Point): Point {
    const [x, y] = this.fromWorld(point);
    return this.toWorld([Math.round(x), Math.round(y)]);
  }

  /** Whether the two have the same pixels, wherever their origins are and whichever way up. */
  matches(other: Lattice): boolean {
    const origin = this.fromWorld(other.origin);
    const isWhole = (point: Point) => point.every((place) => Math.abs(place - Math.round(place)) < 1e-6);
    const isUnit = (axis: Point) => {
      const step = g.subtract(this.fromWorld(other.toWorld(axis)), origin);
      return isWhole(step) && Math.abs(g.length(step) - 1) < 0.1;
    };
    return isWhole(origin) && isUnit([1, 0]) && isUnit([0, 1]);
  }

  refined(parts: number): Lattice {
    return new Lattice(this.origin, g.scale(this.pixel, 1 / parts), this.angle);
  }
}

/** The edges round some cells, in the world, with the cells on their left. `has` may know them faster than a search. */
export function edgesOf(lattice: Lattice, cells: readonly Cell[], has = among(cells)): Segment[] {
  const edges: Segment[] = [];
  const add = (from: Point, to: Point) => edges.push([lattice.toWorld(from), lattice.toWorld(to)]);
  for (const [x, y] of cells) {
    if (!has([x, y - 1])) add([x, y], [x + 1, y]);
    if (!has([x + 1, y])) add([x + 1, y], [x + 1, y + 1]);
    if (!has([x, y + 1])) add([x + 1, y + 1], [x, y + 1]);
    if (!has([x - 1, y])) add([x, y + 1], [x, y]);
  }
  return edges;
}

/** The test of whether a cell is one of these. */
export function among(cells: readonly Cell[]): (cell: Cell) => boolean {
  const keys = new Set(cells.map(keyOf));
  return (cell) => keys.has(keyOf(cell));
}

/** A number for each cell within a million pixels of the origin, which ascends up each column from the left. */
export function keyOf([x, y]: Cell): number {
  return x * 2 ** 21 + y;
}
