// Joints, depth, rubbers, feedback and order 2, in the tools and the inspector.

import { expect, test } from 'vitest';
import { inlineAndRemove, renamePart, usesFeedback } from '../../web/src/design/names';
import { setIn } from '../../web/src/design/path';
import type { Scene } from '../../web/src/design/scene';
import { bodyPart } from '../../web/src/edit/parts';
import { pickJointSite } from '../../web/src/edit/picking';
import { addJoint, addTendon, type JointKind } from '../../web/src/edit/rig';
import { duplicatePart } from '../../web/src/edit/duplicate';
import { movePart } from '../../web/src/edit/transform';
import { setField } from '../../web/src/inspector/edits';
import { fieldInfo } from '../../web/src/inspector/field-info';
import * as g from '../../web/src/math/geometry';
import { asSet, draw, EMPTY, ERASER, layoutOf, mm, placesOf, query } from './editing';

const bar = (name: string, x: number) => ({
  name,
  pixels: { grid: [10, 4], size: mm(10, 4), center: mm(x, 0) } as const,
});
const links: Scene = { ...EMPTY, bodies: [bar('a', 0), bar('b', 8)] };

function joined(kind: JointKind): Scene {
  const { spot, other } = pickJointSite(query(links), mm(4.2, 0.1), 1e-3) ?? expect.unreachable();
  return addJoint(query(links), spot, other, kind).scene;
}

test.each<JointKind>(['hinge', 'motor', 'weld'])('a %s joins the two bodies under the pointer', (kind) => {
  expect(pickJointSite(query(links), mm(-3, 0), 1e-3)).toBeUndefined();
  expect(layoutOf(joined(kind)).actuators).toMatchObject([{ type: 'joint', body: 1, toBody: 0, anchor: mm(4, 0) }]);
});

test('a joint outlasts edits of its bodies, and a weld loses its motor', () => {
  const motor = joined('motor');
  expect(layoutOf(movePart(query(motor), bodyPart('a'), mm(0, 20))).actuators[0].anchor).toEqual(mm(4, 20));
  expect(layoutOf(duplicatePart(query(motor), bodyPart('b')).scene).actuators).toHaveLength(1);
  expect(layoutOf(setField(motor, ['actuators', 0, 'kind'], 'weld')).actuators[0].commands).toEqual([]);
  expect(layoutOf(setField(motor, ['actuators', 0, 'torque'], 1)).actuators[0].commands).toEqual(['torque']);
});

test('with a depth, forces are in newtons', () => {
  const deep: Scene = { ...EMPTY, depth: '10 mm', bodies: [bar('a', 0)] };
  const pulled = (scene: Scene) => addTendon(query(scene), 'a', [mm(-5, 1), mm(5, 1)]).scene;
  const [newtons, perMetre] = [deep, { ...deep, depth: undefined }].map(
    (scene) => layoutOf(pulled(scene)).parameters[0],
  );
  expect([newtons.unit, perMetre.unit]).toEqual(['N', 'N/m']);
  expect(newtons.value).toBeCloseTo(perMetre.value / 100, 9);
  expect(fieldInfo(pulled(deep), ['actuators', 0, 'tension']).unit.symbol).toBe('N');
  expect(fieldInfo(pulled(deep), ['actuators', 0, 'stiffness']).unit.symbol).toBe('N/m');
});

test('a material goes from each law to the next', () => {
  let scene: Scene = { ...EMPTY, materials: { m: { E: '0.3 MPa' } }, bodies: [{ ...bar('a', 0), material: 'm' }] };
  const steps = [
    ['model', 'yeoh', { model: 'yeoh', C: ['0.051 MPa'] }],
    ['model', 'mooney_rivlin', { model: 'mooney_rivlin', C: ['0.051 MPa', 0] }],
    ['model', 'gent', { model: 'gent', shear_modulus: '0.102 MPa', Jm: 50 }],
    ['model', 'ogden', { model: 'ogden', moduli: ['0.102 MPa'], exponents: [2] }],
    ['model', 'neo_hookean', { model: 'neo_hookean', E: '0.306 MPa' }],
    ['preset', 'dragon_skin_10', { preset: 'dragon_skin_10' }],
    ['preset', undefined, {}],
  ] as const;
  for (const [key, value, material] of steps) {
    scene = setField(scene, ['materials', 'm', key], value);
    expect(scene.materials?.m).toEqual(material);
    expect(layoutOf(scene).materials).toEqual(['m']);
  }
});

test('feedback is read, renamed and removed like any other name', () => {
  const scene: Scene = {
    ...EMPTY,
    parameters: { x: 2 },
    states: { sum: { initial: 3, rate: 'x - tip.x' } },
    signals: { pull: 'sum + tip.x' },
    bodies: [bar('a', 0)],
    probes: [{ name: 'tip', type: 'displacement', body: 'a' }],
  };
  expect(query(scene).number('x * pull')).toBe(6);
  expect([usesFeedback(scene, '2 * pull'), usesFeedback(scene, 'x * t')]).toEqual([true, false]);
  expect(renamePart(scene, { section: 'parameters', name: 'x' }, 'goal').states?.sum.rate).toBe('goal - tip.x');
  expect(renamePart(scene, { section: 'probes', name: 'tip' }, 'end').states?.sum.rate).toBe('x - end.x');
  expect(inlineAndRemove(scene, { section: 'states', name: 'sum' }).signals).toEqual({ pull: '3 + tip.x' });
});

test('pixels of order 2 are numbered as the core numbers them, also after a stroke', () => {
  const ring = draw(draw(EMPTY, 'rectangle', [0, 0, 5, 3]), 'brush', [2, 1], { ink: ERASER });
  const [nodes, elements] = [
    [3, 40, 41, 77],
    [5, 18, 43, 100],
  ];
  const scene: Scene = {
    ...setIn(ring, ['bodies', 0, 'order'], 2),
    actuators: [
      { name: 'hold', type: 'hold', body: 'body', nodes: { indices: nodes } },
      { name: 'muscle', type: 'active', body: 'body', elements: { indices: elements }, stretch: 1 },
    ],
  };
  const [built] = layoutOf(scene).bodies;
  const shape = query(scene).pixels('body');
  expect(shape.nodes.map((node) => asSet([node]))).toEqual(g.pointsOf(built.nodes).map((node) => asSet([node])));
  shape.centres.forEach((_, t) => {
    const centroid = g.mean(Array.from(built.triangles.subarray(3 * t, 3 * t + 3), (node) => shape.nodes[node]));
    expect(shape.elementAt(centroid)).toBe(t);
  });
  const [before, after] = [scene, draw(scene, 'line', [-2, 0, 0, 0])].map((each) => placesOf(layoutOf(each)));
  expect([asSet(after.hold), asSet(after.muscle)]).toEqual([asSet(before.hold), asSet(before.muscle)]);
});
