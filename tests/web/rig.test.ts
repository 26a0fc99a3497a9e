// Whatever is placed on a drawing must move it plainly, and the run must get to its end.

import { describe, expect, test } from 'vitest';
import type { Scene } from '../../web/src/design/scene';
import { chambersOf } from '../../web/src/edit/chambers';
import { handlesOf } from '../../web/src/edit/handles';
import { bodyPart } from '../../web/src/edit/parts';
import { nearestNode, pickFace } from '../../web/src/edit/picking';
import { distance } from '../../web/src/edit/plane';
import type { ProbeType } from '../../web/src/edit/rig';
import {
  addForce,
  addHold,
  addMagnet,
  addPin,
  addPressure,
  addProbe,
  addSpring,
  addTendon,
  PROBES,
} from '../../web/src/edit/rig';
import type { Edit, SceneQuery } from '../../web/src/edit/scene-query';
import { flipBody, movePart, scaleBody } from '../../web/src/edit/transform';
import { orThrow } from '../../web/src/engine/core';
import * as g from '../../web/src/math/geometry';
import type { Point } from '../../web/src/math/geometry';
import { draw, EMPTY, ERASER, layoutOf, mm, query, simulated } from './editing';

function clamp(scene: Scene, at: Point): Scene {
  const face = pickFace(query(scene), at, 1e-3);
  if (!face) throw new Error('no face');
  return addHold(query(scene), face).scene;
}

/** The furthest that a node ends up from its start, as a share of the body's size. */
function travel(scene: Scene): number {
  const { nodes, bounds } = query(scene).shape('body');
  return simulated(scene, (simulation) => {
    orThrow(simulation.run());
    expect(simulation.statistics().unconvergedSteps).toBe(0);
    const end = orThrow(simulation.positions('body'));
    return Math.max(...nodes.map((node, i) => distance(node, g.pointAt(end, i)))) / Math.max(...g.sizeOf(bounds));
  });
}

function inflate(scene: Scene): Scene {
  return addPressure(query(scene), chambersOf(layoutOf(scene))).scene;
}

function cut(scene: Scene, ...boxes: number[][]): Scene {
  return boxes.reduce((rest, box) => draw(rest, 'rectangle', box, { ink: ERASER }), scene);
}

describe.each([
  [40, 6, 1],
  [24, 10, 1],
  [50, 4, 1],
  [40, 6, 4],
  [40, 6, 0.1],
])('on a clamped bar of %i × %i pixels of %d mm', (length, depth, size) => {
  const drawn = clamp(draw(EMPTY, 'rectangle', [0, 0, length - 1, depth - 1]), mm(0, depth / 2));
  const bar = query(scaleBody(query(drawn), 'body', size, [0, 0]));
  const at = (x: number, y: number) => mm(x * length * size, y * depth * size);
  const tip = nearestNode(bar, 'body', at(1, 1));

  test.each<[string, (bar: SceneQuery) => Edit]>([
    ['tendon', () => addTendon(bar, 'body', [at(0, 0), at(1, 0)])],
    ['force', () => addForce(bar, tip, [0, -1])],
    ['spring', () => addSpring(bar, tip, { at: g.add(tip.at, [0, 0.6 * tip.at[0]]) }, true)],
    ['magnet', () => addMagnet(bar, 'body')],
  ])('a %s bends it', (_, place) => {
    const share = travel(place(bar).scene);
    expect(share).toBeGreaterThan(0.1);
    expect(share).toBeLessThan(1);
  });
});

describe('air', () => {
  const slab = draw(EMPTY, 'rectangle', [0, 0, 49, 11]);
  const cells = [0, 1, 2, 3, 4].map((i) => [2 + 10 * i, 4, 7 + 10 * i, 9]);
  test.each<[string, Scene]>([
    ['one long chamber', cut(slab, [3, 6, 46, 9])],
    ['a slit under a thin skin', cut(slab, [3, 9, 46, 10])],
    ['a row of chambers', cut(slab, ...cells)],
    [
      'a PneuNet',
      cut(
        slab,
        ...[0, 1, 2, 3, 4].flatMap((i) => [
          [1 + 10 * i, 3, 7 + 10 * i, 10],
          [9 + 10 * i, 3, 9 + 10 * i, 11],
        ]),
      ),
    ],
    ['a thin ring', draw(EMPTY, 'ellipse', [0, -6, 23, 17], { hollow: true, width: 1 })],
    ['a thick box', draw(EMPTY, 'rectangle', [0, -4, 19, 15], { hollow: true, width: 5 })],
  ])('swells %s without bursting it', (_, drawn) => {
    const share = travel(inflate(clamp(drawn, mm(0, 6))));
    expect(share).toBeGreaterThan(0.1);
    expect(share).toBeLessThan(1.2);
  });

  test('stays in a chamber whose point is painted over, and goes when it is filled', () => {
    const drawn = cut(slab, cells[0]);
    const aired = addPressure(query(drawn), chambersOf(layoutOf(drawn)), mm(2.5, 6.5)).scene;
    expect(draw(aired, 'line', [2, 0, 2, 11]).actuators).toMatchObject([{ at: ['3.5 mm', '6.5 mm'] }]);
    expect(draw(aired, 'rectangle', cells[0]).actuators).toEqual([]);
  });

  test('goes into the chamber that is clicked, and chambers of a body share one slider', () => {
    const drawn = cut(slab, ...cells);
    const chambers = chambersOf(layoutOf(drawn));
    const one = addPressure(query(drawn), [chambers[0]], mm(4.2, 6.3)).scene;
    const two = addPressure(query(one), [chambers[1]], mm(14.2, 6.3)).scene;
    expect(addPressure(query(two), [chambers[0]], mm(5, 5))).toEqual({
      scene: two,
      select: { section: 'actuators', name: 'air' },
    });
    const { actuators, parameters } = layoutOf(movePart(query(two), bodyPart('body'), mm(20, 20)));
    expect(actuators.map(({ loops }) => loops.length)).toEqual([1, 1]);
    expect(parameters).toMatchObject([{ name: 'P', live: true, unit: 'kPa' }]);
  });
});

describe('placing', () => {
  const bar = draw(EMPTY, 'rectangle', [0, 0, 39, 5]);

  test('a muscle along one side bends a bar', () => {
    expect(travel(draw(clamp(bar, mm(0, 3)), 'rectangle', [0, 0, 39, 1], { ink: { kind: 'muscle' } }))).toBeGreaterThan(
      0.3,
    );
  });

  test('a spring swings a pinned rigid bar, and a force carries a free one', () => {
    const rigid = query(draw(bar, 'rectangle', [0, 0, 39, 5], { ink: { kind: 'rigid' } }));
    const pinned = query(addPin(rigid, nearestNode(rigid, 'body', mm(0, 3))).scene);
    const middle = nearestNode(pinned, 'body', mm(20, 6));
    expect(travel(addSpring(pinned, middle, { at: mm(20, 26) }, true).scene)).toBeGreaterThan(0.15);
    expect(travel(addForce(rigid, middle, [0, 1]).scene)).toBeCloseTo(0.5, 0);
  });

  test('a force can be turned by its handle, also after a flip', () => {
    const pulled = addForce(query(bar), nearestNode(query(bar), 'body', mm(40, 3)), [3, -4]).scene;
    const flipped = flipBody(query(pulled), 'body');
    expect(flipped.actuators).toMatchObject([
      { force: ['-(0.6 * F) * ease(t, 0, 0.5)', '(-0.8 * F) * ease(t, 0, 0.5)'] },
    ]);
    const view = { stalk: 1e-3, centre: mm(0, 0), cellSize: 1e-3 };
    const turn = handlesOf(query(flipped), { section: 'actuators', name: 'force' }, view).at(-1);
    expect(turn?.at).toEqual([expect.closeTo(-0.4e-3, 9), expect.closeTo(1.8e-3, 9)]);
    expect(turn?.drag(mm(0.5, 30), false).actuators).toMatchObject([{ force: [0, 'F * ease(t, 0, 0.5)'] }]);
  });

  test('a click holds one face, and a second hold leaves out the corner that they share', () => {
    const scene = clamp(clamp(bar, mm(-0.2, 3)), mm(20, 6.2));
    expect(scene.actuators).toMatchObject([
      { nodes: { side: 'left' } },
      {
        nodes: {
          box: [
            ['1 mm', '6 mm'],
            ['40 mm', '6 mm'],
          ],
        },
      },
    ]);
    expect(clamp(scene, mm(0, 2))).toBe(scene);
    expect(layoutOf(scene).actuators.map(({ nodes }) => nodes.length)).toEqual([7, 40]);
  });

  test.each(Object.keys(PROBES) as ProbeType[])('a %s probe works on one node and on many', (type) => {
    const one = addProbe(query(bar), type, { body: 'body', indices: [3] }).scene;
    const two = addProbe(query(one), type, { body: 'body', indices: [0, 1, 9] }).scene;
    expect(layoutOf(two).probes.map(({ name }) => name)).toEqual([type, `${type}2`]);
  });
});
