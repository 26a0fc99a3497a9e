// Painting. A stroke goes into the body that it touches, joins those that it bridges, and elsewhere starts a new one.

import { setIn } from '../design/path';
import type { Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { type ColliderOutline, outlineOf } from './colliders';
import { among, Bitmap, type Cell, EMPTY, Lattice, NEIGHBOURHOOD, PLAIN } from './grid';
import { type Ink, paintableMaterials, paintFor, withMaterial } from './inks';
import { canMerge, isPlain, mergeBody } from './merge';
import { bodyPart, create } from './parts';
import { cornersOf, principalAxis } from './plane';
import { setPixels, windowAround } from './regrid';
import { addMuscle } from './rig';
import { checkPixelCount, type Edit, EditError, type SceneQuery, tryMap } from './scene-query';
import { PixelShape } from './shape';
import { cellsOf, floodFill, type Mirror, mirrored, type Stroke } from './strokes';
import { pointInMm } from './values';

export interface BrushOptions {
  ink: Ink;
  /** Changes only pixels that have material. */
  inside?: boolean;
  /** The body whose pixels a new one copies. */
  body?: string;
  /** Of a new body's pixels, in metres, if there is none to copy. */
  pixel: number;
}

const withPaint = (cells: readonly Cell[], paint: string) => cells.map((cell) => [cell, paint] as const);

function drawnBodies(query: SceneQuery, first: string | undefined): { name: string; shape: PixelShape }[] {
  const drawn = query.shapes().flatMap(({ name, shape }) => (shape instanceof PixelShape ? [{ name, shape }] : []));
  return drawn.sort((a, b) => Number(b.name === first) - Number(a.name === first));
}

/** New bodies line up with the old, so that a later stroke can join them. */
function blankLattice(query: SceneQuery, { body, pixel }: BrushOptions): Lattice {
  const lattices = drawnBodies(query, body).map(({ shape }) => shape.lattice);
  const [first = new Lattice([0, 0], [pixel, pixel])] = lattices;
  return lattices.find(({ angle }) => angle === 0) ?? new Lattice(first.origin, first.pixel);
}

function touched(query: SceneQuery, stroke: Stroke, { body, ink, inside }: BrushOptions) {
  const reach: Cell[] = ink.kind === 'empty' || inside ? [[0, 0]] : NEIGHBOURHOOD;
  const covered = tryMap(drawnBodies(query, body), (entry) => ({
    ...entry,
    cells: cellsOf(entry.shape.lattice, stroke),
  }));
  const met = covered.filter(({ shape, cells }) =>
    cells.some((cell) => reach.some((step) => shape.bitmap.isSolid(g.add(cell, step)))),
  );
  // The others are merged into the first, so put first the body that would lose most by being merged.
  const plain = (name: string) => Number(isPlain(query.body(name)));
  return met.sort((a, b) => plain(a.name) - plain(b.name) || b.shape.area - a.shape.area);
}

/** The pixels that a stroke would go on. */
export function latticeFor(query: SceneQuery, stroke: Stroke | undefined, work: BrushOptions): Lattice {
  const target = stroke && touched(query, stroke, { ...work, inside: false }).at(0);
  return target?.shape.lattice ?? blankLattice(query, work);
}

/** A pixel's middle and its corners, moved out by a share of it. */
function samplesOf(margin: number): Point[] {
  return [...cornersOf(g.inflate(g.pairOf(0, 0, 1, 1), margin)), [0.5, 0.5]];
}

/** Paint goes right up to a ground or a wall. It stops short of other outlines, which samples could miss a little of. */
function clearOfOthers(query: SceneQuery, name: string | undefined, lattice: Lattice): (cell: Cell) => boolean {
  const others: Pick<ColliderOutline, 'contains' | 'normal'>[] = [
    ...query.shapes().flatMap((other) => (other.name === name ? [] : [other.shape])),
    ...tryMap(query.scene.colliders, (collider) => outlineOf(query, collider)),
  ];
  const [flush, clear] = [samplesOf(-1e-7), samplesOf(0.01)];
  return (cell) =>
    !others.some((other) =>
      (other.normal ? flush : clear).some((step) => other.contains(lattice.toWorld(g.add(cell, step)))),
    );
}

/** Default damping and friction for a first body, so that it settles and grips like rubber. */
export function withDefaults(scene: Scene): Scene {
  if (scene.bodies?.length) return scene;
  const damped = setIn(scene, ['damping'], scene.damping ?? 20);
  return setIn(damped, ['contact', 'body_friction'], scene.contact?.body_friction ?? 0.8);
}

function startBody(query: SceneQuery, lattice: Lattice, cells: readonly Cell[], ink: Ink): Required<Edit> {
  const window = windowAround(cells);
  const [columns, rows] = g.sizeOf(window);
  checkPixelCount(columns * rows);
  const isSolid = among(cells);
  const bitmap = Bitmap.of(columns, rows, (cell) => (isSolid(g.add(cell, window[0])) ? PLAIN : EMPTY));
  const soft = ink.kind === 'material' ? ink.name : paintableMaterials(query.scene)[0];
  const material = ink.kind === 'rigid' ? 'plastic' : soft;
  return create(withMaterial(withDefaults(query.scene), material), 'bodies', ink.kind === 'rigid' ? 'block' : 'body', {
    ...(ink.kind === 'rigid' && { kind: 'rigid' }),
    material,
    pixels: {
      size: pointInMm([columns * lattice.pixel[0], rows * lattice.pixel[1]]),
      center: pointInMm(lattice.toWorld(g.centreOf(window))),
      rows: bitmap.write(),
    },
  });
}

/** Muscle that is painted onto muscle extends it. Elsewhere it is a new one, with fibres along the stroke. */
function paintMuscle(query: SceneQuery, name: string, cells: readonly Cell[], along: readonly Point[]): Edit {
  const { bitmap } = query.pixels(name);
  const under = new Set(cells.map((cell) => bitmap.at(cell)));
  for (const entry of query.scene.actuators ?? []) {
    const paint = entry.type === 'active' && entry.body === name && entry.elements?.paint;
    if (!paint || !under.has(paint)) continue;
    const scene = setPixels(query, name, withPaint(cells, paint));
    return { scene, select: { section: 'actuators', name: entry.name } };
  }
  const body = query.body(name);
  const material = body.kind === 'rigid' ? paintableMaterials(query.scene)[0] : body.material;
  const { scene, paint } = paintFor(query, name, { material, rigid: false }, 'M');
  const painted = setPixels(query.of(scene), name, withPaint(cells, paint));
  return addMuscle(query.of(painted), name, paint, principalAxis(along).angle);
}

function paintCells(
  query: SceneQuery,
  name: string,
  all: readonly Cell[],
  { ink, inside }: BrushOptions,
  along: readonly Point[],
): Edit {
  const { bitmap, lattice } = query.pixels(name);
  const isClear = clearOfOthers(query, name, lattice);
  const cells = all.filter((cell) => bitmap.isSolid(cell) || (!inside && isClear(cell)));
  if (cells.length === 0) return { scene: query.scene };
  if (ink.kind === 'muscle') return paintMuscle(query, name, cells, along);
  const wanted = {
    material: ink.kind === 'material' ? ink.name : query.body(name).material,
    rigid: ink.kind === 'rigid',
  };
  const { scene, paint } = ink.kind === 'empty' ? { scene: query.scene, paint: EMPTY } : paintFor(query, name, wanted);
  return { scene: setPixels(query.of(scene), name, withPaint(cells, paint)), select: bodyPart(name) };
}

export function paintStroke(query: SceneQuery, stroke: Stroke, work: BrushOptions): Edit {
  const targets = touched(query, stroke, work);
  const centres = (lattice: Lattice) =>
    cellsOf(lattice, { ...stroke, mirror: undefined }).map((cell) => lattice.centreOf(cell));
  if (work.ink.kind === 'empty' || work.inside) {
    return targets.reduceRight<Edit>(
      ({ scene }, { name, shape, cells }) => paintCells(query.of(scene), name, cells, work, centres(shape.lattice)),
      { scene: query.scene },
    );
  }

  let name = targets.at(0)?.name;
  let { scene } = query;
  if (name === undefined) {
    const lattice = blankLattice(query, work);
    const cells = cellsOf(lattice, stroke).filter(clearOfOthers(query, undefined, lattice));
    if (cells.length === 0)
      throw new EditError('There is no room to draw there. Meshes and obstacles cannot be painted.');
    const started = startBody(query, lattice, cells, work.ink);
    if (work.ink.kind !== 'muscle') return started;
    [scene, name] = [started.scene, started.select.name];
  }
  for (const other of targets.slice(1)) {
    if (canMerge(query.of(scene), name, other.name)) scene = mergeBody(query.of(scene), name, other.name);
  }
  const { lattice } = query.of(scene).pixels(name);
  return paintCells(query.of(scene), name, cellsOf(lattice, stroke), work, centres(lattice));
}

/** The patch of one paint, or the closed void, at a point. */
export function patchAt(query: SceneQuery, point: Point, mirror?: Mirror) {
  const bodies = drawnBodies(query, undefined).sort(
    (a, b) => Number(b.shape.contains(point)) - Number(a.shape.contains(point)),
  );
  for (const { name, shape } of bodies) {
    const { bitmap, lattice } = shape;
    const [own, ...images] = mirrored(lattice, [lattice.cellAt(point)], mirror).map((seed) => floodFill(bitmap, seed));
    if (own.length > 0) return { name, lattice, own, cells: own.concat(...images) };
  }
  return undefined;
}

export function fillAt(query: SceneQuery, point: Point, work: BrushOptions, mirror?: Mirror): Edit {
  const patch = patchAt(query, point, mirror);
  if (!patch) throw new EditError('Fill works on a drawn body, or in a hole that is closed all round.');
  const along = patch.own.map((cell) => patch.lattice.centreOf(cell));
  return paintCells(query, patch.name, patch.cells, { ...work, inside: false }, along);
}
