// What a button and a key both do.

import type { Scene } from '../design/scene';
import { duplicatePart } from '../edit/duplicate';
import { deletePart } from '../edit/parts';
import { inBox, snapPoint } from '../edit/plane';
import { EditError, type SceneQuery } from '../edit/scene-query';
import { movePart, turnBody } from '../edit/transform';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Workbench } from './workbench';

export const MAX_WIDTH = 24;

/** Fits the view if the selected body has gone out of it. */
function reveal({ stage, query, body }: Workbench): void {
  const shapes = query.shapes();
  const corners = shapes.find(({ name }) => name === body)?.shape.bounds ?? [];
  if (corners.every((corner) => inBox([[0, 0], stage.size], stage.toScreen(corner)))) return;
  stage.fit(g.boundingBox(shapes.flatMap(({ shape }) => shape.bounds)));
}

export function deleteSelection(bench: Workbench): void {
  const { selection } = bench.design;
  if (selection) bench.apply(({ scene }) => ({ scene: deletePart(scene, selection) }));
}

export function duplicateSelection(bench: Workbench): void {
  const { selection } = bench.design;
  if (!selection || !bench.apply((query) => duplicatePart(query, selection))) return;
  bench.choose('select');
  reveal(bench);
}

export function turnSelection(bench: Workbench, angle: number): void {
  changeBody(bench, (query, name) => turnBody(query, name, angle));
  reveal(bench);
}

export function nudgeSelection(bench: Workbench, steps: Point): void {
  const { selection } = bench.design;
  if (selection)
    bench.apply((query) => ({ scene: movePart(query, selection, g.scale(steps, bench.cellSize)) }), nudgeSelection);
}

export function changeBody(bench: Workbench, change: (query: SceneQuery, name: string) => Scene): void {
  const { selection } = bench.design;
  bench.apply((query) => {
    if (selection?.section !== 'bodies') throw new EditError('Select a body first.');
    return { scene: change(query, selection.name) };
  });
}

/** A new mirror stands in the middle of the selected body, or of the view. */
export function toggleMirror(bench: Workbench, axis: 'leftRight' | 'upDown'): void {
  const bounds = bench.query.shapes().find(({ name }) => name === bench.body)?.shape.bounds;
  const at = bounds ? g.centreOf(bounds) : snapPoint(bench.centre, bench.cellSize);
  const old = bench.settings.mirror ?? { at, leftRight: false, upDown: false };
  const mirror = { ...old, [axis]: !old[axis] };
  bench.configure({ mirror: mirror.leftRight || mirror.upDown ? mirror : undefined });
}

export function widen(bench: Workbench, change: number): void {
  const key = bench.tool === 'rectangle' || bench.tool === 'ellipse' ? 'wallWidth' : 'brushWidth';
  bench.configure({ [key]: Math.min(Math.max(bench.settings[key] + change, 1), MAX_WIDTH) });
}
