// Bodies that are given as a shape, and bodies of order 2, in the tools.

import { expect, test } from 'vitest';
import type { Scene } from '../../web/src/design/scene';
import { handlesOf } from '../../web/src/edit/handles';
import { type OutlineType, planOutline } from '../../web/src/edit/outlines';
import { bodyPart } from '../../web/src/edit/parts';
import { pickFace } from '../../web/src/edit/picking';
import { addHold } from '../../web/src/edit/rig';
import { flipBody, movePart, scaleBody, turnBody } from '../../web/src/edit/transform';
import { changeKind } from '../../web/src/inspector/edits';
import * as g from '../../web/src/math/geometry';
import type { Point } from '../../web/src/math/geometry';
import { EMPTY, layoutOf, mm, query } from './editing';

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
  expect(layoutOf(larger).bodies[0].triangles).toEqual(layoutOf(plate).bodies[0].triangles);
  expect(holeOf(flipBody(query(plate), 'rectangle'))[0]).toBeCloseTo(0.015, 5);
});

test('a clamp stays on its edge of a shape through a flip', () => {
  const face = pickFace(query(plate), mm(0, 5), 1e-3) ?? expect.unreachable();
  const flipped = flipBody(query(addHold(query(plate), face).scene), 'rectangle');
  expect(flipped.actuators?.[0]).toMatchObject({ nodes: { side: 'right' } });
});

test('the corners of a turned polygon have handles, which move them', () => {
  const turned = turnBody(query(dragged(EMPTY, 'polygon', mm(-8, -4), mm(8, 4))), 'polygon', Math.PI / 2);
  const [first] = handlesOf(query(turned), bodyPart('polygon'), { stalk: 1e-3, centre: [0, 0], cellSize: 1e-3 });
  expect(first.at).toEqual(near(mm(0, 8)));
  expect(first.drag(mm(0, 10), false).bodies?.[0].shape).toHaveProperty('vertices.0', ['10 mm', 0]);
});

test.each(['rectangle', 'polygon'])('the inspector makes a hole into a %s', (type) => {
  const changed = changeKind(plate, ['bodies', 0, 'shape', 'holes', 0], 'type', type, () => ({
    ends: [mm(0, 0), mm(1, 1)],
    box: [mm(0, 0), mm(1, 1)],
  }));
  expect(layoutOf(changed).bodies[0].chambers[0].area).toBeCloseTo(type === 'rectangle' ? 4e-6 : 2e-6, 12);
});
