// Bodies that are given as a shape, and bodies of order 2, in the tools.

import { expect, test } from 'vitest';
import { Design } from '../../web/src/design/design';
import { renamePart } from '../../web/src/design/names';
import type { Scene } from '../../web/src/design/scene';
import { handlesOf } from '../../web/src/edit/handles';
import { type OutlineType, planOutline } from '../../web/src/edit/outlines';
import { bodyPart } from '../../web/src/edit/parts';
import { withListsInPlace } from '../../web/src/edit/lists';
import { pickFace, pickInBox, pickPoint } from '../../web/src/edit/picking';
import { addHold, addMagnet, addProbe } from '../../web/src/edit/rig';
import { flipBody, movePart, scaleBody, turnBody } from '../../web/src/edit/transform';
import { changeKind } from '../../web/src/inspector/edits';
import * as g from '../../web/src/math/geometry';
import type { Point } from '../../web/src/math/geometry';
import { EMPTY, layoutOf, mm, placesOf, query } from './editing';

const dragged = (scene: Scene, type: OutlineType, from: Point, to: Point) =>
  planOutline(query(scene), type, [from, to], 1e-3).make().scene;
const near = (point: Point) => point.map((place): unknown => expect.closeTo(place, 8));
const holeOf = (scene: Scene) => {
  const [{ chambers, nodes }] = layoutOf(scene).bodies;
  return g.centreOf(g.boundingBox(Array.from(chambers[0].loops[0], (node) => g.pointAt(nodes, node))));
};
const plate = dragged(dragged(EMPTY, 'rectangle', mm(0, 0), mm(20, 10)), 'disc', mm(3, 3), mm(7, 7));

test.each<[OutlineType, number]>([
  ['disc', 100 * Math.PI],
  ['rectangle', 200],
  ['polygon', 150],
])('a dragged %s is a body of that size', (type, area) => {
  const [body] = layoutOf(dragged(EMPTY, type, mm(0, 0), mm(20, 10))).bodies;
  expect((1e6 * body.area) / area).toBeCloseTo(1, 2);
});

test('a drag on a shape cuts a hole, which moves, scales and flips with it', () => {
  expect(plate.bodies).toHaveLength(1);
  expect(holeOf(plate)).toEqual(near(mm(5, 5)));
  const moved = movePart(query(plate), bodyPart('rectangle'), mm(3, 1));
  expect(moved.bodies?.[0].shape?.center).toEqual(['13 mm', '6 mm']);
  expect(holeOf(moved)).toEqual(near(mm(8, 6)));
  const larger = scaleBody(query(plate), 'rectangle', 1.5, mm(0, 0));
  expect(holeOf(larger)).toEqual(near(mm(7.5, 7.5)));
  const doubled = scaleBody(query(plate), 'rectangle', 2, mm(0, 0));
  expect(layoutOf(doubled).bodies[0].triangles).toEqual(layoutOf(plate).bodies[0].triangles);
  expect(holeOf(flipBody(query(plate), 'rectangle'))[0]).toBeCloseTo(0.015, 5);
});

test('a clamp stays on its edge of a shape through a flip', () => {
  const face = pickFace(query(plate), mm(0, 5), 1e-3) ?? expect.unreachable();
  const flipped = flipBody(query(addHold(query(plate), face).scene), 'rectangle');
  expect(flipped.actuators?.[0]).toMatchObject({ nodes: { side: 'right' } });
});

test('a box or a point on a shape is where it was put, between the nodes', () => {
  const patch = pickInBox(query(plate), [mm(12.3, -5), mm(12.7, 15)], 'elements') ?? expect.unreachable();
  const striped = addMagnet(query(plate), patch.body, patch.indices, patch.exact).scene;
  const { bodies, actuators } = layoutOf(striped);
  const corners = Array.from(actuators[0].elements).flatMap((t) => [...bodies[0].triangles.subarray(3 * t, 3 * t + 3)]);
  const box = g.boundingBox(corners.map((node) => g.pointAt(bodies[0].nodes, node)));
  expect(box).toEqual([near(mm(12.3, 0)), near(mm(12.7, 10))]);

  const spot = pickPoint(query(plate), mm(14.3, 6.1), 1e-3) ?? expect.unreachable();
  expect(addProbe(query(plate), 'position', spot).scene.probes?.[0]).toHaveProperty('nodes', {
    near: ['14.3 mm', '6.1 mm'],
  });
});

test('a slanted clamp stays on its edge while a new probe, and then its drag, mesh the shape anew', () => {
  const face = pickFace(query(plate), mm(0, 5), 1e-3) ?? expect.unreachable();
  const design = new Design();
  design.complete = (earlier, changed) => withListsInPlace(query(earlier), changed);
  design.load(turnBody(query(addHold(query(plate), face).scene), 'rectangle', Math.PI / 6));
  const counts = new Set<number>();
  const expectHeldEdge = () => {
    const layout = layoutOf(design.scene);
    const held = placesOf(layout).clamp.sort((a, b) => a[1] - b[1]);
    const along = held.map((node) => g.subtract(node, held[0]));
    for (const arm of along) expect(arm).toEqual(near(g.scale([-0.5, Math.sqrt(0.75)], g.length(arm))));
    expect(g.length(along[along.length - 1])).toBeCloseTo(0.01, 8);
    counts.add(layout.bodies[0].nodes.length);
  };
  expectHeldEdge();
  const patch = pickInBox(query(design.scene), [mm(11, 4), mm(14, 8)], 'nodes') ?? expect.unreachable();
  design.edit((scene) => addProbe(query(scene), 'position', patch).scene);
  expectHeldEdge();
  const start = query(design.scene);
  for (const x of [1, 3]) {
    design.edit(() => movePart(start, { section: 'probes', name: 'position' }, mm(x, 0)), { gesture: 'drag' });
    expectHeldEdge();
  }
  expect(counts.size).toBeGreaterThan(2);
});

test('a peak probe follows its material’s new name, and its box follows the body', () => {
  const elements = { box: [mm(10, 0), mm(20, 10)] } as const;
  const probes = [{ name: 'peak', type: 'max_stress', body: 'rectangle', material: 'silicone', elements }] as const;
  const renamed = renamePart({ ...plate, probes }, { section: 'materials', name: 'silicone' }, 'rubber');
  const moved = movePart(query(renamed), bodyPart('rectangle'), mm(30, 0));
  expect(layoutOf(moved).probes).toHaveLength(1);
  const [peak] = moved.probes as typeof probes;
  expect(peak.material).toBe('rubber');
  expect(peak.elements.box.map((at) => query(moved).point(at))).toEqual([near(mm(40, 0)), near(mm(50, 10))]);
});

test('the corners of a turned polygon have handles, which move them', () => {
  const turned = turnBody(query(dragged(EMPTY, 'polygon', mm(-8, -4), mm(8, 4))), 'polygon', Math.PI / 2);
  const [first] = handlesOf(query(turned), bodyPart('polygon'), { stalk: 1e-3, centre: [0, 0], cellSize: 1e-3 });
  expect(first.at).toEqual(near(mm(0, 8)));
  expect(first.drag(mm(0, 10), false).bodies?.[0].shape).toHaveProperty('vertices.0', ['10 mm', 0]);
});

test.each(['rectangle', 'polygon'])('the inspector makes a hole into a %s', (type) => {
  const changed = changeKind(query(plate), ['bodies', 0, 'shape', 'holes', 0], 'type', type);
  expect(layoutOf(changed).bodies[0].chambers[0].area).toBeCloseTo(type === 'rectangle' ? 4e-6 : 2e-6, 12);
});

test('the tools number a shape as the core does, when a peak probe makes its holes finer', () => {
  const scene: Scene = {
    pliant: 2,
    bodies: [{ name: 'b', shape: { type: 'disc', radius: 0.01, holes: [{ type: 'disc', radius: 0.003 }] } }],
    actuators: [{ name: 'grip', type: 'hold', body: 'b', nodes: { indices: [0] } }],
  };
  const probed: Scene = { ...scene, probes: [{ name: 'peak', type: 'max_stress', body: 'b' }] };
  const nodeCount = (of: Scene) => layoutOf(of).bodies[0].nodes.length / 2;
  expect(nodeCount(probed)).toBeGreaterThan(nodeCount(scene));
  expect(query(probed).shape('b').nodes).toHaveLength(nodeCount(probed));
});
