// Selections of nodes and elements: where a body has them, and the simplest one for given indices.

import type { Path } from '../design/path';
import type { ElementSelection, NodeSelection, Scene } from '../design/scene';
import { keysIn } from '../design/schema';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { bodyPath, rigOf } from './parts';
import { PixelShape, type Shape } from './shape';
import { boxInMm, pointInMm } from './values';

export type Selection = NodeSelection & ElementSelection;
export type Kind = 'nodes' | 'elements';

export const SIDES = { left: [-1, 0], right: [1, 0], top: [0, 1], bottom: [0, -1] } as const;
export type Side = keyof typeof SIDES;

export function pointsOf(shape: Shape, kind: Kind): readonly Point[] {
  return kind === 'nodes' ? shape.nodes : shape.centres;
}

function sameIndices(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((index, i) => index === b[i]);
}

/** What a box adds to the centres of whole pixels. None will fit slanted ones, so it then only names the centres. */
function halfPixel({ lattice, refine }: PixelShape): Point {
  const [x, y] = g.subtract(lattice.centreOf([0, 0]), lattice.origin);
  const isSlanted = Math.abs(Math.sin(2 * lattice.angle)) > 1e-6;
  return isSlanted ? [0, 0] : [Math.abs(x) / refine, Math.abs(y) / refine];
}

/** The plainest selection of just these indices, which ascend: one of those offered, a box, or a list. */
export function selectionFor(shape: Shape, kind: Kind, indices: number[], offers: Selection[] = []) {
  const points = indices.map((index) => pointsOf(shape, kind)[index]);
  const margin = kind === 'elements' && shape instanceof PixelShape ? halfPixel(shape) : ([0, 0] as const);
  const bounds = g.boundingBox(points);
  const [low, high] = [g.subtract(bounds[0], margin), g.add(bounds[1], margin)];
  const choices: Selection[] = [...offers];
  if (points.length === 1 && kind === 'nodes') choices.push({ near: pointInMm(low) });
  if (points.length > 0) choices.push({ box: boxInMm([low, high]) });
  return choices.find((choice) => sameIndices(shape.select(kind, choice), indices)) ?? { indices };
}

/** The new selection, with the old one's `x-` keys. */
export function replaced(old: Selection | undefined, selection: Selection): Selection {
  const notes = Object.entries(old ?? {}).filter(([key]) => key.startsWith('x-'));
  return { ...selection, ...Object.fromEntries(notes) };
}

export interface Selecting {
  path: Path;
  kind: Kind;
  /** None for all. */
  selection?: Selection;
}

/** The keys of a part that take a selection, whether it is given or not. */
export function selectionsOf(scene: Scene, owner: Path): Selecting[] {
  return keysIn(scene, owner).flatMap(({ path, schema: { 'x-role': kind }, value }) =>
    kind === 'nodes' || kind === 'elements' ? [{ path, kind, selection: value as Selection | undefined }] : [],
  );
}

/** Those of a body's regions, and of its actuators and probes. */
export function selectionsIn(scene: Scene, body: string): Selecting[] {
  const regions = [...bodyPath(scene, body), 'regions'];
  return [regions, ...rigOf(scene, body)].flatMap((owner) => selectionsOf(scene, owner));
}
