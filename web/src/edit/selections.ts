// Selections of nodes and elements: resolving one to indices, and finding the simplest one for given indices.

import { pathOf } from '../design/parts';
import { getIn, type Path } from '../design/path';
import type { Actuator, Elements, Nodes, Probe, Scene } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { bodyPart, rigOf } from './parts';
import { argMin, distance, inBox } from './plane';
import type { SceneQuery } from './scene-query';
import { PixelShape, type Shape } from './shape';
import { pointInMm } from './values';

export type Selection = Nodes & Elements;
export type Kind = 'nodes' | 'elements';

export const SIDES = { left: [-1, 0], right: [1, 0], top: [0, 1], bottom: [0, -1] } as const;
export type Side = keyof typeof SIDES;

export function pointsOf(shape: Shape, kind: Kind): readonly Point[] {
  return kind === 'nodes' ? shape.nodes : shape.centres;
}

/** Ascending. */
export function selected(query: SceneQuery, shape: Shape, kind: Kind, selection: Selection = {}): number[] {
  const points = pointsOf(shape, kind);
  const where = (test: (point: Point) => boolean) => [...points.keys()].filter((index) => test(points[index]));
  const allowance = 1e-6 * shape.cellSize;
  const { side, box, near, paint, group } = selection;
  const indices = group === undefined ? selection.indices : (shape.members?.(group, kind) ?? []);
  if (side) {
    const reach = (point: Point) => g.dot(point, SIDES[side]);
    const furthest = reach(points[argMin(points, (point) => -reach(point))]);
    return where((point) => reach(point) >= furthest - allowance);
  }
  if (box) {
    const bounds = g.inflate(g.boundingBox(box.map((corner) => query.point(corner))), allowance);
    return where((point) => inBox(bounds, point));
  }
  if (near) {
    const target = query.point(near);
    return [argMin(points, (point) => distance(point, target))];
  }
  if (indices) {
    const numbers = new Set(indices.map((index) => query.number(index)));
    return [...points.keys()].filter((index) => numbers.has(index));
  }
  return where((point) => paint === undefined || (shape instanceof PixelShape && shape.paintAt(point) === paint));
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
export function selectionFor(query: SceneQuery, shape: Shape, kind: Kind, indices: number[], offers: Selection[] = []) {
  const points = indices.map((index) => pointsOf(shape, kind)[index]);
  const margin = kind === 'elements' && shape instanceof PixelShape ? halfPixel(shape) : ([0, 0] as const);
  const bounds = g.boundingBox(points);
  const [low, high] = [g.subtract(bounds[0], margin), g.add(bounds[1], margin)];
  const choices: Selection[] = [...offers];
  if (points.length === 1 && kind === 'nodes') choices.push({ near: pointInMm(low) });
  if (points.length > 0) choices.push({ box: [pointInMm(low), pointInMm(high)] });
  return choices.find((choice) => sameIndices(selected(query, shape, kind, choice), indices)) ?? { indices };
}

/** The new selection, with the old one's `x-` keys. */
export function replaced(old: Selection | undefined, selection: Selection): Selection {
  const notes = Object.entries(old ?? {}).filter(([key]) => key.startsWith('x-'));
  return { ...selection, ...Object.fromEntries(notes) };
}

const SELECTING = {
  nodes: ['hold', 'force', 'position', 'displacement', 'velocity', 'angle', 'contact_force'],
  elements: ['active', 'magnet', 'max_stress', 'max_strain'],
};

function kindSelectedBy(type: unknown): Kind | undefined {
  return (['nodes', 'elements'] as const).find((kind) => SELECTING[kind].includes(String(type)));
}

/** An actuator's or a probe's selection, unless it is of the whole body. */
export function selectionOf(entry: Actuator | Probe): { body: string; kind: Kind; selection: Selection } | undefined {
  const [{ body }, kind] = [entry, kindSelectedBy(entry.type)];
  const selection = kind && (getIn(entry, [kind]) as Selection | undefined);
  return selection && body !== undefined ? { body, kind, selection } : undefined;
}

/** The place of each selection in a body, whether it is given or left out for all. */
export function selectionsIn(scene: Scene, body: string): { path: Path; kind: Kind; selection?: Selection }[] {
  const regions = [...(pathOf(scene, bodyPart(body)) ?? []), 'regions'];
  const listed = getIn(scene, regions);
  const owners = [
    ...(Array.isArray(listed) ? listed : []).map((_, i) => ({ owner: [...regions, i], kind: 'elements' as const })),
    ...rigOf(scene, body).map((owner) => ({ owner, kind: kindSelectedBy(getIn(scene, [...owner, 'type'])) })),
  ];
  return owners.flatMap(({ owner, kind }) => {
    const path = kind && [...owner, kind];
    return path ? [{ path, kind, selection: getIn(scene, path) as Selection | undefined }] : [];
  });
}
