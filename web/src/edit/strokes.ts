// Which pixels a gesture covers.

import * as g from '../math/geometry';
import type { Box, Point } from '../math/geometry';
import { type Bitmap, type Cell, keyOf, type Lattice, NEIGHBOURHOOD } from './grid';
import { checkPixelCount } from './scene-query';

export type StrokeKind = 'brush' | 'line' | 'rectangle' | 'ellipse';

export interface Mirror {
  /** A point of the world that the axes pass through. They run along the lattice. */
  at: Point;
  leftRight: boolean;
  upDown: boolean;
}

export interface Stroke {
  figure: StrokeKind;
  /** The pointer's path in the world. Only a brush uses more than its ends. */
  path: readonly Point[];
  /** In pixels: of the brush, or of a hollow figure's wall. */
  width: number;
  hollow?: boolean;
  mirror?: Mirror;
}

/** The steps to the four cells that share an edge with one. */
const SIDEWAYS = g.pointsOf([-1, 0, 1, 0, 0, -1, 0, 1]);

function cellsIn([low, high]: Box, test: (cell: Cell) => boolean): Cell[] {
  const cells: Cell[] = [];
  for (let x = low[0]; x <= high[0]; x++) for (let y = low[1]; y <= high[1]; y++) if (test([x, y])) cells.push([x, y]);
  return cells;
}

/** A 4-connected line, since pixels that met only at a corner would act as a hinge. */
function rasteriseLine(from: Cell, to: Cell): Cell[] {
  const [dx, dy] = g.subtract(to, from);
  const [across, up] = [Math.abs(dx), Math.abs(dy)];
  const cells = [from];
  for (let [i, j] = [0, 0]; i < across || j < up;) {
    if ((i + 0.5) * up < (j + 0.5) * across) i++;
    else j++;
    cells.push([from[0] + i * Math.sign(dx), from[1] + j * Math.sign(dy)]);
  }
  return cells;
}

function brushCells(path: readonly Point[], width: number): Cell[] {
  const middle = (width - 1) / 2;
  const isInTip = ([x, y]: Cell) => Math.hypot(x - middle, y - middle) <= width / 2;
  const tip = cellsIn(g.pairOf(0, 0, width - 1, width - 1), isInTip);
  const stops = path.map(([x, y]): Cell => [Math.floor(x - middle), Math.floor(y - middle)]);
  const track = stops.flatMap((stop, i) => rasteriseLine(stops[Math.max(i - 1, 0)], stop));
  // After the first stamp, only the tip's rim can reach new cells.
  const rim = tip.filter((cell) => NEIGHBOURHOOD.some((step) => !isInTip(g.add(cell, step))));
  return track.flatMap((corner, i) => (i === 0 ? tip : rim).map((cell) => g.add(corner, cell)));
}

function figureCells(ends: readonly Point[], { figure, width, hollow }: Stroke): Cell[] {
  const box = g.boundingBox(ends.map(([x, y]): Cell => [Math.floor(x), Math.floor(y)]));
  const [centre, size] = [g.centreOf(box), g.add(g.sizeOf(box), [1, 1])];
  const norm = figure === 'ellipse' ? Math.hypot : Math.max;
  const inside = ([x, y]: Cell, inset = 0) =>
    Math.min(...size) > 2 * inset &&
    norm(Math.abs(x - centre[0]) / (size[0] - 2 * inset), Math.abs(y - centre[1]) / (size[1] - 2 * inset)) <= 0.5;
  // The wall covers the hole on the diagonals too, so that it has no hinge.
  const inHole = (cell: Cell) => inside(cell, width) && NEIGHBOURHOOD.every((step) => inside(g.add(cell, step)));
  return cellsIn(box, (cell) => inside(cell) && !(hollow && inHole(cell)));
}

function distinct(cells: readonly Cell[]): Cell[] {
  return [...new Map(cells.map((cell) => [keyOf(cell), cell])).values()];
}

/** Where the axes lie in a lattice: on the edges or through the middles of pixels. */
export function axesIn(lattice: Lattice, { at }: Mirror): Point {
  const [x, y] = lattice.fromWorld(at);
  return [Math.round(2 * x) / 2, Math.round(2 * y) / 2];
}

export function mirrored(lattice: Lattice, cells: readonly Cell[], mirror: Mirror | undefined): Cell[] {
  if (!mirror) return distinct(cells);
  const [x0, y0] = axesIn(lattice, mirror);
  const both = mirror.leftRight ? cells.concat(cells.map(([x, y]) => [2 * x0 - 1 - x, y])) : cells;
  return distinct(mirror.upDown ? both.concat(both.map(([x, y]) => [x, 2 * y0 - 1 - y])) : both);
}

export function cellsOf(lattice: Lattice, stroke: Stroke): Cell[] {
  const path = stroke.path.map((point) => lattice.fromWorld(point));
  const [width, height] = g.sizeOf(g.boundingBox(path));
  checkPixelCount((width + stroke.width) * (height + stroke.width));
  const ends = [path[0], path[path.length - 1]];
  const isFigure = stroke.figure === 'rectangle' || stroke.figure === 'ellipse';
  const cells = isFigure ? figureCells(ends, stroke) : brushCells(stroke.figure === 'line' ? ends : path, stroke.width);
  return mirrored(lattice, cells, stroke.mirror);
}

/** The connected pixels of one paint, or of one void. A void that is open to the outside has none. */
export function floodFill(bitmap: Bitmap, start: Cell): Cell[] {
  const paint = bitmap.at(start);
  const found = new Map([[keyOf(start), start]]);
  for (const cell of found.values()) {
    if (!bitmap.has(cell)) return [];
    for (const next of SIDEWAYS.map((step) => g.add(cell, step)))
      if (bitmap.at(next) === paint) found.set(keyOf(next), next);
  }
  return [...found.values()];
}
