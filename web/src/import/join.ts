import type { Starter } from 'pliant-files';
import type { Layout } from 'pliant-wasm';
import type { Design } from '../design/design';
import { addPart, freeName, type Part } from '../design/parts';
import { type Scene, titleOf } from '../design/scene';
import { pointInMm } from '../edit/values';
import * as g from '../math/geometry';

/** Adds a starter's body to the design: to the right of its bodies and level with them, or else on its ground. */
export function joinBody(design: Design, layout: Layout | undefined, starter: Starter, source: Scene): void {
  const [body] = source.bodies ?? [];
  const others = layout?.bodies.flatMap(({ nodes }) => g.pointsOf(nodes)) ?? [];
  const gap = 0.1 * starter.width;
  const [[, bottom], [right]] = others.length > 0 ? g.boundingBox(others) : [[0, gap], [starter.left - gap]];
  const translation = pointInMm([right + gap - starter.left, bottom - starter.bottom]);
  const part: Part = { section: 'bodies', name: freeName(design.scene, 'bodies', titleOf(source)) };
  const shape = body.pixels
    ? { pixels: { ...body.pixels, center: translation } }
    : { mesh: body.mesh, pose: { translation } };
  design.edit((scene) => addPart(scene, part, shape), { select: part });
}
