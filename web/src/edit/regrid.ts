// Changes a body's pixels. The material that remains keeps its position, stiffness and selections.

import { partAt } from '../design/parts';
import { setIn } from '../design/path';
import type { ElementMap, Pixels, Real, Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Box, Point } from '../math/geometry';
import { remapPoints } from './attachments';
import { Bitmap, type Cell, keyOf, PLAIN } from './grid';
import { bodyPart, deletePart, setInPart } from './parts';
import { argMin, distance, nearest } from './plane';
import { checkPixelCount, EditError, type SceneQuery } from './scene-query';
import { selectionsIn } from './selections';
import type { PixelShape } from './shape';
import { floodFill } from './strokes';
import { scaled, shifted } from './values';

/** Where a point of the new shape was on the old one. */
type InverseMap = (point: Point) => Point;

function remapElements(before: PixelShape, after: PixelShape, back: InverseMap): (number | undefined)[] {
  return after.numbering.centroids.map((point) => before.elementAt(back(point)));
}

/** A node that is new is chosen if it lies between chosen ones. */
function remapNodes(before: PixelShape, after: PixelShape, back: InverseMap, nodes: number[]): number[] {
  const chosen = new Set<number | undefined>(nodes);
  const order = before.nodeAt(g.add(before.fine.cellAt(before.centres[0]), [0.5, 0])) === undefined ? 1 : 2;
  const around = (value: number) => [Math.floor(order * value + 1e-6) / order, Math.ceil(order * value - 1e-6) / order];
  const kept = after.nodes.flatMap((point, node) => {
    const [xs, ys] = before.fine.fromWorld(back(point)).map(around);
    return xs.every((x) => ys.every((y) => chosen.has(before.nodeAt([x, y])))) ? [node] : [];
  });
  if (kept.length > 0 || nodes.length === 0 || after.fine.pixel[0] < 1.001 * before.fine.pixel[0]) return kept;
  // They all fell between the nodes of a coarser grid.
  return [argMin(after.nodes, (point) => distance(back(point), before.nodes[nodes[0]]))];
}

/** The new numbers of old nodes or elements. */
export function remapIndices(
  before: PixelShape,
  after: PixelShape,
  back: InverseMap,
  kind: string,
  indices: number[],
): number[] {
  if (kind === 'nodes') return remapNodes(before, after, back, indices);
  const chosen = new Set<number | undefined>(indices);
  return remapElements(before, after, back).flatMap((old, element) => (chosen.has(old) ? [element] : []));
}

/** New material has the value 1. */
function remapMap(before: PixelShape, after: PixelShape, back: InverseMap, map: ElementMap): ElementMap {
  if (!Array.isArray(map[0])) {
    return remapElements(before, after, back).map((old) => (old === undefined ? 1 : ((map as Real[]).at(old) ?? 1)));
  }
  const { columns, rows } = after.bitmap;
  const valueAt = (cell: Cell) => {
    const old = before.lattice.cellAt(back(after.lattice.centreOf(cell)));
    const isNew = !before.bitmap.has(old) || (after.bitmap.isSolid(cell) && !before.bitmap.isSolid(old));
    return isNew ? 1 : ((map as Real[][]).at(-1 - old[1])?.at(old[0]) ?? 1);
  };
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => valueAt([x, rows - 1 - y])));
}

export function remapMaps(query: SceneQuery, name: string, before: PixelShape, back: InverseMap): Scene {
  const [body, after] = [query.body(name), query.pixels(name)];
  return (['E_scale', 'fill'] as const).reduce((scene, key) => {
    const map = body[key];
    return map ? setInPart(scene, bodyPart(name), [key], remapMap(before, after, back, map)) : scene;
  }, query.scene);
}

/** Renumbers lists of indices, and removes the regions and parts whose paint or indices are gone. */
function renumberSelections(query: SceneQuery, name: string, before: PixelShape): Scene {
  const after = query.pixels(name);
  const [had, has] = [before, after].map(({ bitmap }) => bitmap.paintsInUse());
  let { scene } = query;
  const gone = [];
  for (const { path, kind, selection } of selectionsIn(scene, name)) {
    if (selection?.paint && had.has(selection.paint) && !has.has(selection.paint)) gone.push(path.slice(0, -1));
    const old = selection?.indices ? before.select(kind, selection) : [];
    if (old.length === 0) continue;
    const indices = remapIndices(before, after, (point) => point, kind, old);
    scene = setIn(scene, [...path, 'indices'], indices);
    if (indices.length === 0) gone.push(path.slice(0, -1));
  }
  const parts = gone.flatMap((owner) => (owner[0] === 'bodies' ? [] : (partAt(scene, owner) ?? [])));
  for (const owner of gone.reverse()) if (owner[0] === 'bodies') scene = setIn(scene, owner, undefined);
  if (query.of(scene).body(name).regions?.length === 0)
    scene = setInPart(scene, bodyPart(name), ['regions'], undefined);
  return parts.reduce(deletePart, scene);
}

/** A pressure whose point was painted over moves to what is left of its chamber, or goes with the last of it. */
function remapChambers(query: SceneQuery, name: string, before: PixelShape): Scene {
  const after = query.pixels(name);
  let { scene } = query;
  for (const entry of scene.actuators ?? []) {
    if (entry.type !== 'pressure' || entry.body !== name || !entry.at) continue;
    const [at, part] = [query.point(entry.at), { section: 'actuators', name: entry.name } as const];
    if (before.contains(at) || !after.contains(at)) continue;
    const chamber = floodFill(before.bitmap, before.lattice.cellAt(at)).map((cell) => before.lattice.centreOf(cell));
    const left = chamber.filter((point) => !after.contains(point));
    const moved = left.at(nearest(left, at));
    if (moved) scene = setInPart(scene, part, ['at'], shifted(entry.at, g.subtract(moved, at)));
    else if (chamber.length > 0) scene = deletePart(scene, part);
  }
  return scene;
}

/** A `grid` stays one for as long as it is plain and full. */
export function withBitmap(query: SceneQuery, pixels: Pixels, bitmap: Bitmap): Pixels {
  const rows = bitmap.write();
  if (!pixels.grid || rows.some((row) => row !== PLAIN.repeat(bitmap.columns))) {
    return setIn(setIn(pixels, ['grid'], undefined), ['rows'], rows);
  }
  const [columns, count] = query.point(pixels.grid);
  return {
    ...pixels,
    grid: [scaled(pixels.grid[0], bitmap.columns / columns), scaled(pixels.grid[1], bitmap.rows / count)],
  };
}

/** Gives a body a new picture, which covers `window` of its present lattice. With no material left, the body goes. */
export function regrid(query: SceneQuery, name: string, window: Box, bitmap: Bitmap, refine?: number): Scene {
  const [body, before, part] = [query.body(name), query.pixels(name), bodyPart(name)];
  if (!body.pixels || bitmap.paintsInUse().size === 0) return deletePart(query.scene, part);
  const old: Point = [before.bitmap.columns, before.bitmap.rows];
  const [width, height] = g.sizeOf(window);
  const [dx, dy] = g.shift(g.centreOf(window), old, -0.5);

  let pixels = withBitmap(query, body.pixels, bitmap);
  pixels = { ...pixels, size: [scaled(pixels.size[0], width / old[0]), scaled(pixels.size[1], height / old[1])] };
  if (dx || dy) pixels.center = shifted(pixels.center, [dx * before.lattice.pixel[0], dy * before.lattice.pixel[1]]);
  if (refine) pixels = setIn(pixels, ['refine'], refine > 1 ? refine : undefined);
  let next = query.of(setInPart(query.scene, part, ['pixels'], pixels));

  // A pose turns about the centroid, which has moved.
  const drift = g.subtract(before.lattice.toWorld(window[0]), next.pixels(name).lattice.origin);
  if (before.lattice.angle !== 0 && g.length(drift) > 1e-12) {
    next = next.of(setInPart(next.scene, part, ['pose', 'translation'], shifted(body.pose?.translation, drift)));
  }
  next = next.of(remapChambers(next, name, before));
  return renumberSelections(next.of(remapMaps(next, name, before, (point) => point)), name, before);
}

export function windowOf({ columns, rows }: Bitmap): Box {
  return g.pairOf(0, 0, columns, rows);
}

export function windowAround(cells: readonly Cell[]): Box {
  const [low, high] = g.boundingBox(cells);
  return [low, g.add(high, [1, 1])];
}

/** Sets pixels of a body, whose grid grows to hold them. */
export function setPixels(query: SceneQuery, name: string, pixels: readonly (readonly [Cell, string])[]): Scene {
  const { bitmap } = query.pixels(name);
  const changed = pixels.filter(([cell, paint]) => bitmap.at(cell) !== paint);
  if (changed.length === 0) return query.scene;
  const paints = new Map(changed.map(([cell, paint]) => [keyOf(cell), paint]));
  const window = g.boundingBox([...windowOf(bitmap), ...windowAround(changed.map(([cell]) => cell))]);
  const [columns, rows] = g.sizeOf(window);
  checkPixelCount(columns * rows);
  const paintAt = (cell: Cell) => paints.get(keyOf(cell)) ?? bitmap.at(cell);
  const painted = Bitmap.of(columns, rows, (cell) => paintAt(g.add(cell, window[0])));
  return regrid(query, name, window, painted);
}

function crop(query: SceneQuery, name: string, window: Box): Scene {
  const { bitmap } = query.pixels(name);
  const [columns, rows] = g.sizeOf(window);
  checkPixelCount(columns * rows);
  const cropped = Bitmap.of(columns, rows, (cell) => bitmap.at(g.add(cell, window[0])));
  if (cropped.paintsInUse().size === 0) throw new EditError('That would leave no material.');
  return remapPoints(query, query.of(regrid(query, name, window, cropped)), name, (point) => point);
}

/** Adds or cuts columns at the right and rows at the top. */
export function resizeGrid(query: SceneQuery, name: string, size: Point): Scene {
  return crop(query, name, [[0, 0], size]);
}

export function trimGrid(query: SceneQuery, name: string): Scene {
  return crop(query, name, windowAround(query.pixels(name).bitmap.solidCells()));
}

/** The same drawing, with refine × refine squares of the mesh to a pixel. */
export function refineGrid(query: SceneQuery, name: string, refine: number): Scene {
  const { bitmap } = query.pixels(name);
  return regrid(query, name, windowOf(bitmap), bitmap, refine);
}

/** Makes each pixel four, to draw finer detail. An even `refine` is halved, so that the mesh stays as it is. */
export function splitPixels(query: SceneQuery, name: string): Scene {
  const { bitmap, refine } = query.pixels(name);
  checkPixelCount(4 * bitmap.columns * bitmap.rows);
  const split = Bitmap.of(2 * bitmap.columns, 2 * bitmap.rows, ([x, y]) => bitmap.at([x >> 1, y >> 1]));
  return regrid(query, name, windowOf(bitmap), split, refine % 2 === 0 ? refine / 2 : undefined);
}
