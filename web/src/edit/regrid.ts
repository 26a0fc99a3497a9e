// Giving a body other pixels, so that what stays does not move and keeps its stiffness and its selections.

import { partAt } from '../design/parts';
import { setIn } from '../design/path';
import type { ElementMap, Pixels, Real, Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Box, Point } from '../math/geometry';
import { carryPoints } from './attachments';
import { type Cell, keyOf, Picture, PLAIN } from './grid';
import { bodyPart, deletePart, setInPart } from './parts';
import { distance, indexOfLeast } from './plane';
import { selected, selectionsIn } from './selections';
import type { PixelShape } from './shape';
import { flood } from './strokes';
import { checkPixelCount, Refusal, type Survey } from './survey';
import { scaled, shifted } from './values';

/** Where a point of the new shape was on the old one. */
type Back = (point: Point) => Point;

function followElements(before: PixelShape, after: PixelShape, back: Back): (number | undefined)[] {
  return after.centres.map((_, element) => before.elementAt(back(after.pointIn(element))));
}

/** A node that is new is chosen if it lies between chosen ones. */
function followNodes(before: PixelShape, after: PixelShape, back: Back, nodes: number[]): number[] {
  const chosen = new Set<number | undefined>(nodes);
  const { order } = before;
  const around = (value: number) => [Math.floor(order * value + 1e-6) / order, Math.ceil(order * value - 1e-6) / order];
  const kept = after.nodes.flatMap((point, node) => {
    const [xs, ys] = before.fine.fromWorld(back(point)).map(around);
    return xs.every((x) => ys.every((y) => chosen.has(before.nodeAt([x, y])))) ? [node] : [];
  });
  if (kept.length > 0 || nodes.length === 0 || after.fine.pixel[0] < 1.001 * before.fine.pixel[0]) return kept;
  // They all fell between the nodes of a coarser grid.
  return [indexOfLeast(after.nodes, (point) => distance(back(point), before.nodes[nodes[0]]))];
}

/** The new numbers of old nodes or elements. */
export function follow(before: PixelShape, after: PixelShape, back: Back, kind: string, indices: number[]): number[] {
  if (kind === 'nodes') return followNodes(before, after, back, indices);
  const chosen = new Set<number | undefined>(indices);
  return followElements(before, after, back).flatMap((old, element) => (chosen.has(old) ? [element] : []));
}

/** New material has the value 1. */
function followMap(before: PixelShape, after: PixelShape, back: Back, map: ElementMap): ElementMap {
  if (!Array.isArray(map[0])) {
    return followElements(before, after, back).map((old) => (old === undefined ? 1 : ((map as Real[]).at(old) ?? 1)));
  }
  const { columns, rows } = after.picture;
  const valueAt = (cell: Cell) => {
    const old = before.lattice.cellAt(back(after.lattice.centreOf(cell)));
    const isNew = !before.picture.has(old) || (after.picture.isSolid(cell) && !before.picture.isSolid(old));
    return isNew ? 1 : ((map as Real[][]).at(-1 - old[1])?.at(old[0]) ?? 1);
  };
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => valueAt([x, rows - 1 - y])));
}

export function followMaps(survey: Survey, name: string, before: PixelShape, back: Back): Scene {
  const [body, after] = [survey.body(name), survey.pixels(name)];
  return (['E_scale', 'fill'] as const).reduce((scene, key) => {
    const map = body[key];
    return map ? setInPart(scene, bodyPart(name), [key], followMap(before, after, back, map)) : scene;
  }, survey.scene);
}

/** Renumbers lists of indices, and removes the regions and parts whose paint or indices are gone. */
function followSelections(survey: Survey, name: string, before: PixelShape): Scene {
  const after = survey.pixels(name);
  const [had, has] = [before, after].map(({ picture }) => picture.paintsInUse());
  let { scene } = survey;
  const gone = [];
  for (const { path, kind, selection } of selectionsIn(scene, name)) {
    if (selection?.paint && had.has(selection.paint) && !has.has(selection.paint)) gone.push(path.slice(0, -1));
    if (!selection?.indices) continue;
    const indices = follow(before, after, (point) => point, kind, selected(survey, before, kind, selection));
    scene = setIn(scene, [...path, 'indices'], indices);
    if (indices.length === 0) gone.push(path.slice(0, -1));
  }
  const parts = gone.flatMap((owner) => (owner[0] === 'bodies' ? [] : (partAt(scene, owner) ?? [])));
  for (const owner of gone.reverse()) if (owner[0] === 'bodies') scene = setIn(scene, owner, undefined);
  if (survey.of(scene).body(name).regions?.length === 0)
    scene = setInPart(scene, bodyPart(name), ['regions'], undefined);
  return parts.reduce(deletePart, scene);
}

/** A pressure whose point was painted over moves to what is left of its chamber, or goes with the last of it. */
function followChambers(survey: Survey, name: string, before: PixelShape): Scene {
  const after = survey.pixels(name);
  let { scene } = survey;
  for (const entry of scene.actuators ?? []) {
    if (entry.type !== 'pressure' || entry.body !== name || !entry.at) continue;
    const [at, part] = [survey.point(entry.at), { section: 'actuators', name: entry.name } as const];
    if (before.contains(at) || !after.contains(at)) continue;
    const chamber = flood(before.picture, before.lattice.cellAt(at)).map((cell) => before.lattice.centreOf(cell));
    const left = chamber.filter((point) => !after.contains(point));
    const nearest = left.at(indexOfLeast(left, (point) => distance(point, at)));
    if (nearest) scene = setInPart(scene, part, ['at'], shifted(entry.at, g.subtract(nearest, at)));
    else if (chamber.length > 0) scene = deletePart(scene, part);
  }
  return scene;
}

/** A `grid` stays one for as long as it is plain and full. */
export function withPicture(survey: Survey, pixels: Pixels, picture: Picture): Pixels {
  const rows = picture.write();
  if (!pixels.grid || rows.some((row) => row !== PLAIN.repeat(picture.columns))) {
    return setIn(setIn(pixels, ['grid'], undefined), ['rows'], rows);
  }
  const [columns, count] = survey.point(pixels.grid);
  return {
    ...pixels,
    grid: [scaled(pixels.grid[0], picture.columns / columns), scaled(pixels.grid[1], picture.rows / count)],
  };
}

/** Gives a body a new picture, which covers `window` of its present lattice. With no material left, the body goes. */
export function regrid(survey: Survey, name: string, window: Box, picture: Picture, refine?: number): Scene {
  const [body, before, part] = [survey.body(name), survey.pixels(name), bodyPart(name)];
  if (!body.pixels || picture.paintsInUse().size === 0) return deletePart(survey.scene, part);
  const old: Point = [before.picture.columns, before.picture.rows];
  const [width, height] = g.sizeOf(window);
  const [dx, dy] = g.shift(g.centreOf(window), old, -0.5);

  let pixels = withPicture(survey, body.pixels, picture);
  pixels = { ...pixels, size: [scaled(pixels.size[0], width / old[0]), scaled(pixels.size[1], height / old[1])] };
  if (dx || dy) pixels.center = shifted(pixels.center, [dx * before.lattice.pixel[0], dy * before.lattice.pixel[1]]);
  if (refine) pixels = setIn(pixels, ['refine'], refine > 1 ? refine : undefined);
  let next = survey.of(setInPart(survey.scene, part, ['pixels'], pixels));

  // A pose turns about the centroid, which has moved.
  const drift = g.subtract(before.lattice.toWorld(window[0]), next.pixels(name).lattice.origin);
  if (before.lattice.angle !== 0 && g.length(drift) > 1e-12) {
    next = next.of(setInPart(next.scene, part, ['pose', 'translation'], shifted(body.pose?.translation, drift)));
  }
  next = next.of(followChambers(next, name, before));
  return followSelections(next.of(followMaps(next, name, before, (point) => point)), name, before);
}

export function windowOf({ columns, rows }: Picture): Box {
  return [
    [0, 0],
    [columns, rows],
  ];
}

export function windowAround(cells: readonly Cell[]): Box {
  const [low, high] = g.boxAround(cells);
  return [low, g.add(high, [1, 1])];
}

/** Sets pixels of a body, whose grid grows to hold them. */
export function setPixels(survey: Survey, name: string, pixels: readonly (readonly [Cell, string])[]): Scene {
  const { picture } = survey.pixels(name);
  const changed = pixels.filter(([cell, paint]) => picture.at(cell) !== paint);
  if (changed.length === 0) return survey.scene;
  const paints = new Map(changed.map(([cell, paint]) => [keyOf(cell), paint]));
  const window = g.boxAround([...windowOf(picture), ...windowAround(changed.map(([cell]) => cell))]);
  const [columns, rows] = g.sizeOf(window);
  checkPixelCount(columns * rows);
  const paintAt = (cell: Cell) => paints.get(keyOf(cell)) ?? picture.at(cell);
  return regrid(
    survey,
    name,
    window,
    Picture.of(columns, rows, (cell) => paintAt(g.add(cell, window[0]))),
  );
}

function crop(survey: Survey, name: string, window: Box): Scene {
  const { picture } = survey.pixels(name);
  const [columns, rows] = g.sizeOf(window);
  checkPixelCount(columns * rows);
  const cropped = Picture.of(columns, rows, (cell) => picture.at(g.add(cell, window[0])));
  if (cropped.paintsInUse().size === 0) throw new Refusal('That would leave no material.');
  return carryPoints(survey, survey.of(regrid(survey, name, window, cropped)), name, (point) => point);
}

/** Adds or cuts columns at the right and rows at the top. */
export function resizeGrid(survey: Survey, name: string, size: Point): Scene {
  return crop(survey, name, [[0, 0], size]);
}

export function trimGrid(survey: Survey, name: string): Scene {
  return crop(survey, name, windowAround(survey.pixels(name).picture.solidCells()));
}

/** The same drawing, with refine × refine squares of the mesh to a pixel. */
export function refineGrid(survey: Survey, name: string, refine: number): Scene {
  const { picture } = survey.pixels(name);
  return regrid(survey, name, windowOf(picture), picture, refine);
}

/** Makes each pixel four, to draw finer detail. An even `refine` is halved, so that the mesh stays as it is. */
export function splitPixels(survey: Survey, name: string): Scene {
  const { picture, refine } = survey.pixels(name);
  checkPixelCount(4 * picture.columns * picture.rows);
  const split = Picture.of(2 * picture.columns, 2 * picture.rows, ([x, y]) => picture.at([x >> 1, y >> 1]));
  return regrid(survey, name, windowOf(picture), split, refine % 2 === 0 ? refine / 2 : undefined);
}
