// What a button and a key both do.

import type { Scene } from '../design/scene';
import { duplicatePart } from '../edit/duplicate';
import { deletePart } from '../edit/parts';
import { inBox, snapPoint } from '../edit/plane';
import { Refusal, type Survey } from '../edit/survey';
import { movePart, turnBody } from '../edit/transform';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Workbench } from './workbench';

export const WIDEST = 24;

/** Fits the view if the selected body has gone out of it. */
function reveal({ stage, survey, body }: Workbench): void {
  const shapes = survey.shapes();
  const corners = shapes.find(({ name }) => name === body)?.shape.bounds ?? [];
  if (corners.every((corner) => inBox([[0, 0], stage.size], stage.toScreen(corner)))) return;
  stage.fit(g.boxAround(shapes.flatMap(({ shape }) => shape.bounds)));
}

export function deleteSelection(bench: Workbench): void {
  const { selection } = bench.design;
  if (selection) bench.apply(({ scene }) => ({ scene: deletePart(scene, selection) }));
}

export function duplicateSelection(bench: Workbench): void {
  const { selection } = bench.design;
  if (!selection || !bench.apply((survey) => duplicatePart(survey, selection))) return;
  bench.choose('select');
  reveal(bench);
}

export function turnSelection(bench: Workbench, angle: number): void {
  changeBody(bench, (survey, name) => turnBody(survey, name, angle));
  reveal(bench);
}

export function nudgeSelection(bench: Workbench, steps: Point): void {
  const { selection } = bench.design;
  if (selection)
    bench.apply((survey) => ({ scene: movePart(survey, selection, g.scale(steps, bench.grain)) }), nudgeSelection);
}

export function changeBody(bench: Workbench, change: (survey: Survey, name: string) => Scene): void {
  const { selection } = bench.design;
  bench.apply((survey) => {
    if (selection?.section !== 'bodies') throw new Refusal('Select a body first.');
    return { scene: change(survey, selection.name) };
  });
}

/** A new mirror stands in the middle of the selected body, or of the view. */
export function toggleMirror(bench: Workbench, axis: 'leftRight' | 'upDown'): void {
  const bounds = bench.survey.shapes().find(({ name }) => name === bench.body)?.shape.bounds;
  const at = bounds ? g.centreOf(bounds) : snapPoint(bench.centre, bench.grain);
  const old = bench.settings.mirror ?? { at, leftRight: false, upDown: false };
  const mirror = { ...old, [axis]: !old[axis] };
  bench.configure({ mirror: mirror.leftRight || mirror.upDown ? mirror : undefined });
}

export function widen(bench: Workbench, change: number): void {
  const key = bench.tool === 'rectangle' || bench.tool === 'ellipse' ? 'wallWidth' : 'brushWidth';
  bench.configure({ [key]: Math.min(Math.max(bench.settings[key] + change, 1), WIDEST) });
}
