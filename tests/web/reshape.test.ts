// However a body is moved, turned, flipped or resized, its rig and the bodies jointed to it come along.

import { describe, expect, test } from 'vitest';
import { getIn, parsePath, setIn } from '../../web/src/design/path';
import type { Real, Scene } from '../../web/src/design/scene';
import { handlesOf } from '../../web/src/edit/handles';
import { bodyPart } from '../../web/src/edit/parts';
import { rotate } from '../../web/src/edit/plane';
import { resizeGrid } from '../../web/src/edit/regrid';
import { withRig } from '../../web/src/edit/reshape';
import { bindRig } from '../../web/src/edit/slider-binding';
import { flipBody, movePart, scaleBody, turnBody } from '../../web/src/edit/transform';
import { offset } from '../../web/src/edit/values';
import * as g from '../../web/src/math/geometry';
import type { Point } from '../../web/src/math/geometry';
import { EVERY_KIND } from '../wasm/support';
import { asSet, EMPTY, example, layoutOf, mm, placesOf, query } from './editing';

const typed = (scene: Scene, path: string, value: unknown) =>
  withRig(query(scene), setIn(scene, parsePath(path), value), parsePath(path));
const near = (point: Point) => point.map((place): unknown => expect.closeTo(place, 9));
const pointAt = (scene: Scene, path: string) => query(scene).point(getIn(scene, parsePath(path)) as Point);
const turn = (about: Point, degrees: number) => (point: Point) =>
  g.add(about, rotate(g.subtract(point, about), (degrees * Math.PI) / 180));

/** As the core builds them: each body's nodes, and the places that each actuator has. */
function picture(scene: Scene, motion = (point: Point) => point) {
  const layout = layoutOf(scene);
  const anchors = layout.actuators.flatMap(({ type, anchor }) => (type === 'joint' ? [[anchor]] : []));
  const places = Object.entries(placesOf(layout)).filter((_, i) => layout.actuators[i].type !== 'joint');
  const all = [...layout.bodies.map(({ nodes }) => g.pointsOf(nodes)), ...places.map(([, at]) => at), ...anchors];
  return all.map((points) => asSet(points.map(motion)));
}

const link = (name: string, x: number) => ({
  name,
  pixels: { grid: [12, 4], size: mm(12, 4), center: mm(x, 0) } as const,
});

/** Three links in a row, whose joints are written from either side. */
const arm: Scene = {
  ...EMPTY,
  bodies: [link('a', 0), link('b', 10), link('c', 20)],
  actuators: [
    { name: 'clamp', type: 'hold', body: 'a', nodes: { side: 'left' } },
    { name: 'elbow', type: 'joint', body: 'a', to: { body: 'b' }, at: mm(5, 0), radius: '4 mm', torque: 1 },
    { name: 'wrist', type: 'joint', body: 'b', to: { body: 'c' }, at: mm(15, 0), angle: '10 deg' },
    { name: 'cable', type: 'tendon', body: 'b', through: [mm(7, 2), mm(13, 2)], tension: 1 },
    {
      name: 'band',
      type: 'spring',
      body: 'a',
      at: mm(0, 2),
      to: { body: 'c', at: mm(20, 2) },
      stiffness: 1,
      length: '10 mm',
    },
    { name: 'muscle', type: 'active', body: 'b', elements: { box: [mm(8, 0), mm(12, 2)] }, stretch: 1, fiber: 0 },
    { name: 'pull', type: 'force', body: 'c', nodes: { box: [mm(26, 0), mm(26, 2)] }, force: [1, 0] },
  ],
};

describe.each([
  ['a', 0],
  ['b', 10],
  ['c', 20],
])('a linkage goes with its link %s', (name, x) => {
  const body = `bodies[${x / 10}]`;
  test.each<[string, () => Scene, (point: Point) => Point]>([
    ['turned upright', () => turnBody(query(arm), name, Math.PI / 2), turn(mm(x, 0), 90)],
    ['turned askew', () => turnBody(query(arm), name, Math.PI / 6), turn(mm(x, 0), 30)],
    ['flipped', () => flipBody(query(arm), name), ([along, y]) => [0.02 - along, y]],
    ['scaled', () => scaleBody(query(arm), name, 1.5, [0, 0]), (point) => g.scale(point, 1.5)],
    ['given a centre', () => typed(arm, `${body}.pixels.center`, mm(x + 3, 9)), (point) => g.add(point, mm(3, 9))],
    ['given a translation', () => typed(arm, `${body}.pose.translation`, mm(3, 9)), (point) => g.add(point, mm(3, 9))],
    ['given an angle', () => typed(arm, `${body}.pose.angle`, '30 deg'), turn(mm(x, 0), 30)],
  ])('when that is %s', (_, edit, motion) => expect(picture(edit())).toEqual(picture(arm, motion)));
});

test('a flip mirrors the motors, and a scaling scales the lengths', () => {
  expect(flipBody(query(arm), 'c').actuators).toMatchObject([
    {},
    { torque: -1 },
    { angle: '-10 deg' },
    {},
    {},
    {},
    { force: [-1, 0] },
  ]);
  expect(scaleBody(query(arm), 'c', 2, [0, 0]).actuators).toMatchObject([
    {},
    { radius: '8 mm' },
    {},
    {},
    { length: '20 mm' },
    {},
    {},
  ]);
});

test('a link that is made longer pushes its neighbours apart', () => {
  const longer = typed(arm, 'bodies[1].pixels.size', mm(24, 4));
  const { actuators } = layoutOf(longer);
  expect([actuators[1].anchor, actuators[2].anchor]).toEqual([near(mm(0, 0)), near(mm(20, 0))]);
  expect(['a', 'c'].map((name) => query(longer).shape(name).centroid)).toEqual([near(mm(-5, 0)), near(mm(25, 0))]);
  expect(asSet(placesOf(layoutOf(longer)).cable)).toEqual(asSet([mm(4, 2), mm(16, 2)]));
  expect(longer.actuators?.[4]).toMatchObject({ length: '15 mm' });
});

test.each([0, 1])(
  'the double pendulum’s bar %i turns and flips, and four turns or two flips bring it back',
  (index) => {
    const pendulum = example('examples/double_pendulum.json');
    const { name } = layoutOf(pendulum).bodies[index];
    const times = (count: number, edit: (scene: Scene) => Scene) =>
      Array.from({ length: count }).reduce<Scene>((scene) => (layoutOf(scene), edit(scene)), pendulum);
    expect(picture(times(4, (scene) => turnBody(query(scene), name, Math.PI / 2)))).toEqual(picture(pendulum));
    expect(times(2, (scene) => flipBody(query(scene), name))).toEqual(pendulum);
  },
);

describe('a spring to the world', () => {
  const muscleArm = example('examples/muscle_arm.json');
  const unpinned = setIn(muscleArm, ['actuators', 0], undefined);
  const anchorOf = (scene: Scene) => pointAt(scene, `actuators[${(scene.actuators?.length ?? 0) - 1}].to.at`);

  test.each<[string, (scene: Scene) => Scene, Point]>([
    ['dragged', (scene) => movePart(query(scene), bodyPart('forearm'), mm(3, 9)), mm(3, 39)],
    ['turned', (scene) => turnBody(query(scene), 'forearm', Math.PI / 2), mm(-10, -20)],
    ['flipped', (scene) => flipBody(query(scene), 'forearm'), mm(40, 30)],
    ['given a centre', (scene) => typed(scene, 'bodies[0].pixels.center[0]', '25 mm'), mm(5, 30)],
    ['given an angle', (scene) => typed(scene, 'bodies[0].pose.angle', '90 deg'), mm(-10, -20)],
    ['made thicker', (scene) => typed(scene, 'bodies[0].pixels.size[1]', '8 mm'), mm(0, 30)],
  ])('keeps its place beside a pinned arm that is %s, and stays if the arm is free', (_, edit, anchor) => {
    expect(anchorOf(edit(muscleArm))).toEqual(near(anchor));
    expect(anchorOf(edit(unpinned))).toEqual(near(mm(0, 30)));
  });
});

test('every kind of rig follows a typed place', () => {
  const scene = { ...example(EVERY_KIND), colliders: [], probes: [], states: {}, contact: { bodies: 'off' } } as const;
  const moved = (scene.bodies ?? []).reduce<Scene>((each, { name }, i) => {
    const to = g.subtract(g.add(query(scene).shape(name).centroid, mm(3, 9)), query(each).shape(name).centroid);
    const [x, y] = query(each).body(name).pose?.translation ?? [0, 0];
    return typed(each, `bodies[${i}].pose.translation`, [offset(x, to[0], 'mm'), offset(y, to[1], 'mm')]);
  }, scene);
  expect(picture(moved)).toEqual(picture(scene, (point) => g.add(point, mm(3, 9))));
});

test('a rig waits out a mistyped number', () => {
  const spoilt = ['wide', '-1 mm'].reduce((scene, text) => typed(scene, 'bodies[1].pixels.size[0]', text), arm);
  expect(spoilt.actuators).toBe(arm.actuators);
  expect(typed(spoilt, 'bodies[1].pixels.size[0]', 0.024)).toEqual(typed(arm, 'bodies[1].pixels.size[0]', 0.024));
});

describe('pixels', () => {
  const bar: Scene = {
    ...EMPTY,
    bodies: [{ name: 'bar', pixels: { grid: [2, 1], size: mm(4, 2) }, E_scale: [[1, 5]] }],
    actuators: [
      { name: 'hold', type: 'hold', body: 'bar', nodes: { indices: [4, 5] } },
      { name: 'pin', type: 'pin', body: 'bar', at: mm(2, 1) },
    ],
  };

  test.each<[string, unknown, unknown]>([
    ['pixels.grid', [4, 1], [[1, 1, 5, 5]]],
    ['pixels.refine', 2, [[1, 5]]],
    ['order', 2, [[1, 5]]],
  ])('keep their lists and maps when their %s is typed', (key, value, map) => {
    const cut = typed(bar, `bodies[0].${key}`, value);
    expect(g.boundingBox(placesOf(layoutOf(cut)).hold)).toEqual([near(mm(2, -1)), near(mm(2, 1))]);
    expect(cut.bodies?.[0].E_scale).toEqual(map);
  });

  test('that are cut off hand their points to those that are left', () => {
    const beam = resizeGrid(query(example('examples/tendon_beam.json')), 'beam', [40, 8]);
    expect(g.boundingBox(placesOf(layoutOf(beam)).cable)).toEqual([near(mm(-20, 1)), near(mm(0, 1))]);
  });
});

test('a mesh’s rig and element size follow its scale', () => {
  const mesh = {
    vertices: g.pointsOf([1, 1, 3, 1, 1, 2]),
    triangles: [[0, 1, 2]],
    scale: '1 mm',
    element_size: '1 mm',
  } as const;
  const scene: Scene = {
    ...EMPTY,
    bodies: [{ name: 'tile', mesh, pose: { angle: '90 deg' } }],
    actuators: [{ name: 'pin', type: 'pin', body: 'tile', at: mm(2, 8 / 3) }],
  };
  const larger = typed(scene, 'bodies[0].mesh.scale', '3 mm');
  expect(pointAt(larger, 'actuators[0].at')).toEqual(near(mm(6, 8)));
  expect(larger.bodies?.[0].mesh?.element_size).toBe('3 mm');
});

describe('a shape', () => {
  const plate: Scene = {
    ...EMPTY,
    bodies: [
      {
        name: 'plate',
        shape: { type: 'rectangle', size: mm(20, 10), holes: [{ type: 'disc', radius: '2 mm', center: mm(5, 0) }] },
      },
    ],
    actuators: [
      { name: 'clamp', type: 'hold', body: 'plate', nodes: { box: [mm(-10, -5), mm(-10, 5)] } },
      { name: 'syringe', type: 'pressure', body: 'plate', at: mm(6, 0), area: 2e-5 },
      { name: 'pin', type: 'pin', body: 'plate', at: mm(10, 5) },
    ],
  };
  const heldSpan = (scene: Scene) => g.boundingBox(placesOf(layoutOf(scene)).clamp);

  test('takes what is on its outline to a new size, and leaves what is in its hole', () => {
    const wide = typed(plate, 'bodies[0].shape.size', mm(60, 12));
    expect(heldSpan(wide)).toEqual([near(mm(-30, -6)), near(mm(-30, 6))]);
    expect(wide.actuators?.[1]).toEqual(plate.actuators?.[1]);
    expect(pointAt(wide, 'actuators[2].at')).toEqual(near(mm(30, 6)));
  });

  test('takes a syringe along with its hole', () => {
    const moved = typed(
      typed(plate, 'bodies[0].shape.holes[0].center', mm(-4, 1)),
      'bodies[0].shape.holes[0].radius',
      '1 mm',
    );
    expect(layoutOf(moved).actuators).toHaveLength(3);
    expect(pointAt(moved, 'actuators[1].at')).toEqual(near(mm(-3.5, 1)));
    expect(moved.actuators?.[1]).toMatchObject({ area: 5e-6 });
  });

  test('keeps a list of nodes on its edge when it is meshed anew', () => {
    const withList = (indices: number[]) => setIn(plate, ['actuators', 0, 'nodes'], { indices });
    const nodes = g.pointsOf(layoutOf(withList([0])).bodies[0].nodes);
    const listed = withList([...nodes.keys()].filter((node) => nodes[node][0] < -0.01 + 1e-9));
    expect(heldSpan(typed(listed, 'bodies[0].shape.element_size', '0.7 mm'))).toEqual([
      near(mm(-10, -5)),
      near(mm(-10, 5)),
    ]);
    expect(heldSpan(flipBody(query(listed), 'plate'))).toEqual([near(mm(10, -5)), near(mm(10, 5))]);
  });

  test('keeps its points on its material when it becomes a disc', () => {
    const disc = typed(plate, 'bodies[0].shape', {
      type: 'disc',
      radius: '10 mm',
      holes: plate.bodies?.[0].shape?.holes,
    });
    expect(g.length(placesOf(layoutOf(disc)).pin[0])).toBeCloseTo(0.01, 9);
  });

  test('takes its rig along with a dragged corner', () => {
    const vertices = [mm(-10, -5), mm(10, -5), mm(10, 5), mm(-10, 5)];
    const polygon: Scene = {
      ...EMPTY,
      bodies: [{ name: 'plate', shape: { type: 'polygon', vertices, element_size: '1 mm' } }],
      actuators: [
        { name: 'clamp', type: 'hold', body: 'plate', nodes: { side: 'left' } },
        { name: 'cable', type: 'tendon', body: 'plate', through: [mm(-10, 5), mm(0, 5), mm(10, 5)], tension: 0 },
      ],
    };
    const corner = handlesOf(query(polygon), bodyPart('plate'), { stalk: 1e-3, centre: [0, 0], cellSize: 1e-3 })[3];
    const dragged = corner.drag(mm(-16, 13), false);
    const route = [0, 1, 2].map((i) => pointAt(dragged, `actuators[1].through[${i}]`));
    expect(route).toEqual([mm(-16, 13), mm(-3, 9), mm(10, 5)].map(near));
    expect(heldSpan(dragged)).toEqual([near(mm(-16, -5)), near(mm(-10, 13))]);
  });
});

test.each<[string, Real, number]>([
  ['bodies[1].pixels.center[0]', '10 mm', 0.017],
  ['bodies[1].pixels.center[1]', 0, -0.02],
  ['bodies[1].pixels.size[0]', '12 mm', 0.018],
  ['bodies[1].pose.angle', 0, 0.7],
])('a slider that is made of %s moves the rig as typing does, and goes when it is typed over', (path, value, si) => {
  const made = setIn({ ...arm, parameters: { p: { value } } }, parsePath(path), 'p');
  const tied = bindRig(query(made), parsePath(path), 'p');
  expect(picture(tied)).toEqual(picture(arm));
  expect(picture(setIn(tied, ['parameters', 'p', 'value'], si))).toEqual(picture(typed(arm, path, si)));
  const untied = typed(tied, path, si);
  expect([untied.parameters, picture(untied)]).toEqual([{}, picture(typed(arm, path, si))]);
});
