import type { Field } from 'pliant-wasm';
import { expect, test } from 'vitest';
import { hostEngine } from '../../web/src/engine/host';
import type { Run } from '../../web/src/player/player';
import * as g from '../../web/src/view/geometry';
import { light, type Palette } from '../../web/src/view/palette';
import { Picture } from '../../web/src/view/picture';
import { beam, EVERY_KIND, loadCore, read } from '../wasm/support';

const engine = hostEngine(loadCore());
const SIZE = [800, 500] as const;

/** Plays a scene into a picture, a few steps to a frame. */
async function play(scene: string | Uint8Array, field: Field, onFrame?: (picture: Picture, run: Run) => void) {
  const picture = new Picture();
  picture.camera.size = SIZE;
  let run = { ...(await engine.call('open', { id: 1, scene, parameters: {}, field })), series: 1 };
  for (;;) {
    picture.update(run);
    picture.camera.ease(1 / 60);
    onFrame?.(picture, run);
    if (run.frame.statistics.steps >= run.layout.steps) return { picture, run };
    const { frame, problem } = await engine.call('advance', { id: 1, steps: 5, budget: Infinity, field });
    expect(problem).toBeUndefined();
    run = { ...run, frame };
  }
}

function coloursOf({ pen }: Picture): Set<number> {
  const bytes = new DataView(pen.colours.buffer);
  return new Set(Array.from({ length: pen.corners }, (_, corner) => bytes.getUint32(4 * corner) >>> 8));
}

test('every kind of body, collider and actuator is drawn, in its colour', async () => {
  const { picture, run } = await play(read(EVERY_KIND), 'stress');
  expect(new Set(run.layout.colliders.map(({ shape }) => shape)).size).toBe(6);
  const actuators = { hold: 1, pressure: 2, tendon: 3, active: 4, spring: 5, pin: 6, force: 7, magnet: 8 };
  const palette: Palette = { ...light, actuators, rigid: 9, kinematic: 10, collider: 11 };
  picture.draw(palette);
  expect([...coloursOf(picture)]).toEqual(expect.arrayContaining([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]));
  expect(picture.pen.positions.every(Number.isFinite)).toBe(true);
});

test.each([
  ['a finger that curls', read('examples/pneunet_coarse.json')],
  ['a body that falls for ever', beam({ gravity: [0, -10], damping: 0, duration: 2, actuators: [] })],
])('%s stays in view, and large enough to see', async (_, scene) => {
  await play(scene, 'stress', ({ camera }, { frame }) => {
    const box = g.boxAround(g.pointsOf(camera.project(frame.bodies[0].positions)));
    expect(Math.min(...box[0], ...g.subtract(SIZE, box[1]))).toBeGreaterThan(20);
    expect(Math.max(...g.sizeOf(box))).toBeGreaterThan(80);
  });
});

test('the colour scale holds nearly every element, and is symmetric for a signed field', async () => {
  const { picture, run } = await play(beam(), 'signed_stress');
  const { min = NaN, max = NaN } = picture.scale ?? {};
  const sizes = run.frame.bodies[0].values.map(Math.abs);
  expect(min).toBe(-max);
  expect(sizes.filter((size) => size > max).length).toBeLessThanOrEqual(0.01 * sizes.length);
  expect(max).toBeLessThan(1.4 * Math.max(...sizes));
});
