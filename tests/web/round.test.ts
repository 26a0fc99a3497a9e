// Editing in an axisymmetric scene.

import { describe, expect, test } from 'vitest';
import type { Scene } from '../../web/src/design/scene';
import { duplicatePart } from '../../web/src/edit/duplicate';
import { bodyPart } from '../../web/src/edit/parts';
import { flipBody, movePart, scaleBody, turnBody } from '../../web/src/edit/transform';
import * as g from '../../web/src/math/geometry';
import { draw, EMPTY, example, layoutOf, mm, query } from './editing';

describe('a round part', () => {
  const balloon = example('examples/balloon.json');
  const boundsOf = (scene: Scene, body = 0) => g.boundingBox(g.pointsOf(layoutOf(scene).bodies[body].nodes));

  test('has its copy further up the axis', () => {
    const [[, top], [bottom]] = [0, 1].map((body) =>
      boundsOf(duplicatePart(query(balloon), bodyPart('balloon')).scene, body),
    );
    expect(bottom[0]).toBeCloseTo(0, 9);
    expect(bottom[1]).toBeGreaterThan(top[1]);
  });

  test('that is clear of the axis moves freely, and the core says when it is moved or turned across', () => {
    const ring: Scene = { ...draw(EMPTY, 'rectangle', [2, 0, 4, 20]), plane: 'axisymmetric' };
    const name = ring.bodies?.[0].name ?? '';
    expect(boundsOf(movePart(query(ring), bodyPart(name), mm(3, 0)))[0][0]).toBeCloseTo(5e-3, 9);
    for (const crossing of [movePart(query(ring), bodyPart(name), mm(-3, 0)), turnBody(query(ring), name, Math.PI / 2)])
      expect(() => layoutOf(crossing)).toThrow('crosses the axis');
  });

  test('takes its load and its syringe along when it is flipped or scaled', () => {
    const drum = query(example('examples/membrane.json'));
    expect(flipBody(drum, 'drum').actuators?.[2]).toMatchObject({ force: [0, 'load * ramp(t, 0, 0.1)'] });
    expect(scaleBody(drum, 'drum', 2, [0, 0]).actuators?.[1]).toMatchObject({
      volume: '(pi * (70 mm)^2 * 9 mm + 1300 mL * t) * 8',
    });
  });
});
