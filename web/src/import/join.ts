import type { Starter } from 'pliant-files';
import type { Layout } from 'pliant-wasm';
import type { Design } from '../design/design';
import { addPart, freeName, type Part } from '../design/parts';
import { type Body, type Scene, titleOf } from '../design/scene';
import { place } from '../edit/values';
import * as g from '../math/geometry';
import type { Box, Point } from '../math/geometry';

/** Where the material of a body that the readers made lies. */
function extentOf({ pixels, mesh }: Body, { width, height }: Starter): Box {
  if (pixels?.rows) {
    const { rows } = pixels;
    const pixel = width / rows[0].length;
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(/[^.]+/g)].map(({ 0: run, index }) => [
        [index, y],
        [index + run.length, y + 1],
      ]),
    );
    return g.boxAround(runs.flat().map(([x, y]): Point => [x * pixel - width / 2, height / 2 - y * pixel]));
  }
  const box = g.boxAround((mesh?.vertices ?? []).map(([x, y]): Point => [Number(x), Number(y)]));
  return g.boxAround(box.map((corner) => g.scale(corner, width / g.sizeOf(box)[0])));
}

/** Adds a starter's body to the design: to the right of its bodies and level with them, or else on its ground. */
export function joinBody(design: Design, layout: Layout | undefined, starter: Starter, source: Scene): void {
  const [body] = source.bodies ?? [];
  const [low, high] = extentOf(body, starter);
  const others = layout?.bodies.flatMap(({ nodes }) => g.pointsOf(nodes)) ?? [];
  const gap = 0.1 * (high[0] - low[0]);
  const [[, bottom], [right]] = others.length > 0 ? g.boxAround(others) : [[0, gap], [low[0] - gap]];
  const translation = place([right + gap - low[0], bottom - low[1]]);
  const part: Part = { section: 'bodies', name: freeName(design.scene, 'bodies', titleOf(source)) };
  const shape = body.pixels
    ? { pixels: { ...body.pixels, center: translation } }
    : { mesh: body.mesh, pose: { translation } };
  design.edit((scene) => addPart(scene, part, shape), { select: part });
}
