import type { Field } from 'pliant-wasm';
import { expect, test } from 'vitest';
import { hostEngine } from '../../web/src/engine/host';
import type { Run } from '../../web/src/engine/protocol';
import { Camera } from '../../web/src/view/camera';
import * as g from '../../web/src/math/geometry';
import { CameraController } from '../../web/src/view/camera-controller';
import { locateProblem } from '../../web/src/view/error-marker';
import { nodeAt } from '../../web/src/view/grab';
import { itemsOf, placesOf } from '../../web/src/view/items';
import { legendOf, scaleBar } from '../../web/src/view/legend';
import { PLAIN } from '../../web/src/view/paint';
import { dark, light } from '../../web/src/view/palette';
import { Picture } from '../../web/src/view/picture';
import { beam, EVERY_KIND, loadCore, read } from '../wasm/support';

const engine = hostEngine(loadCore());
const SIZE = [800, 500] as const;

/** Plays a scene into a picture, a few steps to a frame. */
async function play(scene: string | Uint8Array, field: Field, onFrame?: (picture: Picture, run: Run) => void) {
  const picture = new Picture();
  let [run] = await engine.call('open', { id: 1, scene, variants: [{}] });
  for (;;) {
    picture.update([run], { ...PLAIN, field }, SIZE);
    picture.camera.follow([run]);
    picture.camera.ease(1 / 60);
    onFrame?.(picture, run);
    if (run.frame.statistics.steps >= run.layout.steps) return { picture, run };
    const [frame] = (await engine.call('advance', { id: 1, steps: 5 }))[0].frames;
    expect(frame.problem).toBeUndefined();
    run = { ...run, frame };
  }
}

function coloursOf({ pen }: Picture): Set<number> {
  const bytes = new DataView(pen.colours.buffer);
  return new Set(Array.from({ length: pen.vertexCount }, (_, corner) => bytes.getUint32(4 * corner) >>> 8));
}

const coloursOfPart = ({ frame }: Run, part: string) =>
  frame.parts
    .filter(({ name }) => name === part)
    .flatMap(itemsOf)
    .map((item) => item.light);

test('every kind of body, collider and actuator is drawn, in its colour', async () => {
  const { picture, run } = await play(read(EVERY_KIND), 'stress');
  expect(new Set(run.layout.colliders.map(({ shape }) => shape)).size).toBe(6);
  // The first part is the water.
  expect(run.frame.parts).toHaveLength(1 + 6 + run.layout.bodies.length + run.layout.actuators.length);
  for (const palette of [light, dark]) {
    picture.draw(palette);
    const items = run.frame.parts.flatMap(itemsOf).filter(({ layer }) => layer !== 'forces');
    const others = run.layout.skins.flatMap(({ keys }) => keys.filter(({ isSoft }) => !isSoft));
    const inks = [...items, ...others].map((item) => item[palette.theme]);
    expect([...coloursOf(picture)]).toEqual(expect.arrayContaining([...inks, ...Object.values(palette.actuators)]));
    expect(picture.pen.positions.every(Number.isFinite)).toBe(true);
  }
  for (const { name, type } of run.layout.actuators.filter((actuator) => actuator.name !== 'air'))
    expect(coloursOfPart(run, name)).toContain(light.actuators[type]);
  expect(legendOf(picture, light).keys.map(({ text }) => text)).toEqual(['kinematic', 'rigid']);
});

test('a joint is drawn', async () => {
  const { run } = await play(read('examples/double_pendulum.json'), 'stress');
  const joint = run.layout.actuators.find(({ type }) => type === 'joint');
  expect(coloursOfPart(run, joint?.name ?? '')).toContain(light.actuators.joint);
});

test('a symbol keeps its size in pixels, and a close view costs no more than a wide one', async () => {
  const colliders = [{ name: 'ground', shape: 'ground', height: -0.01 }];
  const { picture, run } = await play(beam({ colliders }), 'stress');
  const [arrow] = run.frame.parts.flatMap(itemsOf).filter(({ heads }) => heads > 0);
  const tip = placesOf([arrow])[1];
  for (const zoom of [1e4, 1e6, 1e9]) {
    picture.camera.place({ centre: tip, zoom });
    picture.draw(light);
    const { positions, colours, vertexCount } = picture.pen;
    const bytes = new DataView(colours.buffer);
    const heights = Array.from({ length: vertexCount }, (_, corner) =>
      bytes.getUint32(4 * corner) >>> 8 === light.actuators.force ? positions[3 * corner + 1] : Infinity,
    );
    expect(SIZE[1] / 2 - Math.min(...heights)).toBeCloseTo(32 + 2.5 / 2, 0);
    expect(vertexCount).toBeLessThan(10_000);
  }
});

test.each([
  ['a finger that curls', read('examples/pneunet_coarse.json')],
  ['a body that falls for ever', beam({ gravity: [0, -10], damping: 0, duration: 2, actuators: [] })],
])('%s stays in view, and large enough to see', async (_, scene) => {
  await play(scene, 'stress', ({ camera }, { frame }) => {
    const box = g.boundingBox(g.pointsOf(camera.project(frame.bodies[0].positions)));
    expect(Math.min(...box[0], ...g.subtract(SIZE, box[1]))).toBeGreaterThan(20);
    expect(Math.max(...g.sizeOf(box))).toBeGreaterThan(80);
  });
});

test('the colour scale holds nearly every element, and is symmetric for a signed field', async () => {
  const { picture, run } = await play(beam(), 'signed_stress');
  const sizes = run.frame.bodies[0].fields.signed_stress?.values.map(Math.abs) ?? new Float32Array();
  expect(legendOf(picture, light).ramp?.low).toMatch(/^≤ −/);
  expect(sizes.filter((size) => size > picture.reach).length).toBeLessThanOrEqual(0.01 * sizes.length);
  expect(picture.reach).toBeLessThan(1.4 * Math.max(...sizes));
});

test('contact forces carry the weight, and have arrows and a key', async () => {
  const colliders = [{ name: 'ground', shape: 'ground', height: -0.0042 }];
  const { picture, run } = await play(beam({ gravity: [0, -10], damping: 0, actuators: [], colliders }), 'stress');
  const arrows = run.frame.parts.flatMap(itemsOf).filter(({ layer, heads }) => layer === 'forces' && heads > 0);
  const upwards = arrows.flatMap(({ paths }) => paths.map(([, [, force]]) => force[1]));
  expect(upwards.reduce((sum, force) => sum + force)).toBeCloseTo(1000 * 0.016 * 0.008 * 10, 2);

  picture.draw(light);
  expect(coloursOf(picture)).not.toContain(light.contact);
  picture.update([run], { ...PLAIN, contacts: true }, SIZE);
  picture.draw(light);
  expect(coloursOf(picture)).toContain(light.contact);
  expect(picture.largestForce / Math.max(...upwards)).toBeGreaterThanOrEqual(1);
  expect(legendOf(picture, light).force).toMatch(/^0\.\d+ N\/m a node$/);
});

test('variants share one colour scale, in panes that tile the picture', async () => {
  const starts = await engine.call('open', { id: 1, scene: beam(), variants: [1, 2, 3, 4].map((load) => ({ load })) });
  const [{ frames }] = await engine.call('advance', { id: 1, steps: 20 });
  const runs = starts.map(({ layout }, index) => ({ layout, frame: frames[index] }));
  const [together, heaviest] = [runs, runs.slice(3)].map((shown) => {
    const picture = new Picture();
    picture.frameAll([shown], { ...PLAIN, field: 'stress' }, SIZE);
    picture.draw(light);
    return picture;
  });
  expect(together.reach).toBe(heaviest.reach);
  expect(together.panes.map(({ origin }) => String(origin))).toEqual(['0,0', '400,0', '0,232', '400,232']);
});

test('zooming keeps the point under the pointer', () => {
  const camera = new Camera();
  camera.size = SIZE;
  const point = camera.unproject([100, 400]);
  const { zoom } = camera;
  camera.move([100, 400], [130, 390], 3);
  expect([...camera.project(point)]).toEqual([expect.closeTo(130), expect.closeTo(390)]);
  expect(camera.zoom).toBe(3 * zoom);
});

test('the camera stands still for editing, follows the run after it, and comes back', async () => {
  const { run: fallen } = await play(beam({ gravity: [0, -10], damping: 0, actuators: [] }), 'stress');
  const rest = await engine.call('open', { id: 1, scene: beam(), variants: [{}] });
  const camera = new Camera();
  camera.size = SIZE;
  const controller = new CameraController(camera);
  controller.restart(rest);
  controller.update(rest, true, false);
  const editing = camera.view;
  controller.update([fallen], true, false);
  expect(camera.view).toEqual(editing);
  controller.update([fallen], false, false);
  expect(camera.view.centre[1]).toBeLessThan(-0.1);
  controller.update(rest, true, false);
  expect(camera.view).toEqual(editing);
});

test('a body is taken by its material, its chambers or from near by', async () => {
  const rows = ['#######', '#.....#', '#.....#', '#.....#', '#######'];
  const scene = beam({ bodies: [{ name: 'beam', pixels: { rows, size: [7, 5], center: [0, 0] } }] });
  const [run] = await engine.call('open', { id: 1, scene, variants: [{}] });
  const taken = (x: number, y: number) => {
    const found = nodeAt(run, [x, y], 0.2);
    return found && g.pointAt(run.layout.bodies[0].nodes, found.node);
  };
  expect(taken(3.1, 0.1)).toEqual([3.5, 0.5]);
  expect(taken(0.4, 0.3)).toEqual([0.5, 1.5]);
  expect(taken(3.6, 2.6)).toEqual([3.5, 2.5]);
  expect(taken(4, 0)).toBeUndefined();
});

test.each([
  [10_000, '10 mm', 100],
  [4000, '20 mm', 80],
  [2e6, '50 µm', 100],
  [30, '2 m', 60],
])('at %d pixels a metre the scale bar is %s', (zoom, text, pixels) => {
  expect(scaleBar(zoom, 110)).toEqual({ text, pixels: expect.closeTo(pixels) as number });
});

test('the layout gives each chamber with its islands, whether or not it is under pressure', async () => {
  const rows = ['#########', '#...#...#', '#.#.#...#', '#...#....', '#########'];
  const scene = beam({ bodies: [{ name: 'beam', pixels: { rows, size: [9, 5] } }] });
  const [{ layout }] = await engine.call('open', { id: 1, scene, variants: [{}] });
  const [{ chambers, nodes }] = layout.bodies;
  const areaOf = (loop: Int32Array) => g.signedArea(Array.from(loop, (node) => g.pointAt(nodes, node)));
  expect(chambers.map(({ loops, area }) => [loops.map(areaOf), area])).toEqual([[[-9, 1], 8]]);
});

test('a failed solve is marked on the body that its words lead to', async () => {
  const [{ layout }] = await engine.call('open', { id: 1, scene: read('examples/ring.json'), variants: [{ P: 1e7 }] });
  const [frame] = (await engine.call('advance', { id: 1, steps: layout.steps }))[0].frames;
  const ring = layout.actuators.find(({ type }) => type === 'pressure')?.body ?? NaN;
  const place = frame.problem && locateProblem(frame.problem, { layout, frame });
  expect(place).toEqual(g.mean(g.pointsOf(frame.bodies[ring].positions)));
});
