// An actuator that is only described needs no line in the page. This one is the tether of CONTRIBUTING.md, with more keys.

import { expect, test } from 'vitest';
import document from '../../docs/scene.schema.json';
import { renamePart } from '../../web/src/design/names';
import { getIn, setIn } from '../../web/src/design/path';
import type { Scene } from '../../web/src/design/scene';
import { duplicatePart } from '../../web/src/edit/duplicate';
import { handlesOf } from '../../web/src/edit/handles';
import { hitShapesOf, partsAt } from '../../web/src/edit/hit-test';
import { bodyPart, deletePart } from '../../web/src/edit/parts';
import { bindRig } from '../../web/src/edit/slider-binding';
import { flipBody, movePart, scaleBody, turnBody } from '../../web/src/edit/transform';
import { withDepth } from '../../web/src/inspector/depth';
import { newPart } from '../../web/src/inspector/edits';
import { EMPTY, mm, query } from './editing';

const forms: { properties: Partial<Record<string, object>> }[] = document.definitions.Actuator.oneOf;
/** As the schema has a key of that name. */
const like = (key: string) => forms.find(({ properties }) => properties[key])?.properties[key];
const properties = {
  name: like('name'),
  type: { enum: ['tether'] },
  body: like('body'),
  knot: { ...like('about'), 'x-role': 'place' },
  target: { ...like('translation'), 'x-role': 'place' },
  grain: like('magnetization'),
  tug: like('force'),
  reach: like('radius'),
};
forms.push({ properties, ...{ required: Object.keys(properties) } });

const bar: Scene = { ...EMPTY, bodies: [{ name: 'bar', pixels: { grid: [8, 2], size: mm(8, 2), center: [0, 0] } }] };
const { scene, select } = newPart(query(bar), 'actuators', 'tether');
const tetherOf = (of: Scene, index = 0) => getIn(of, ['actuators', index]);

test('the inspector adds it', () => {
  expect(tetherOf(scene)).toEqual({
    name: 'tether',
    type: 'tether',
    body: 'bar',
    knot: ['4 mm', '1 mm'],
    target: ['6 mm', '3 mm'],
    grain: ['100 kA/m', 0],
    tug: [0, -1],
    reach: '1 mm',
  });
  expect(tetherOf(withDepth(query(scene), '10 mm'))).toMatchObject({ tug: [0, -0.01] });
});

test('it is picked on the stage, and dragged whole or by its handles', () => {
  expect(partsAt(hitShapesOf(query(scene), []), mm(5, 2), 1e-4)).toEqual([select]);
  expect(tetherOf(movePart(query(scene), select, mm(-1, 0)))).toMatchObject({
    knot: ['3 mm', '1 mm'],
    target: ['5 mm', '3 mm'],
  });
  const handles = handlesOf(query(scene), select, { stalk: 1e-3, centre: [0, 0], cellSize: 1e-3 });
  expect(handles.map((handle) => tetherOf(handle.drag(mm(0, 9), false)))).toMatchObject([
    { knot: [0, '1 mm'] },
    { target: [0, '9 mm'] },
    { grain: [0, '100 kA/m'] },
  ]);
});

test.each<[string, Scene, object]>([
  ['moved', movePart(query(scene), bodyPart('bar'), mm(1, 2)), { knot: ['5 mm', '3 mm'], target: ['6 mm', '3 mm'] }],
  ['turned', turnBody(query(scene), 'bar', Math.PI / 2), { knot: ['-1 mm', '4 mm'], grain: [0, '100 kA/m'] }],
  ['scaled', scaleBody(query(scene), 'bar', 2, [0, 0]), { knot: ['8 mm', '2 mm'], reach: '2 mm' }],
  [
    'flipped',
    flipBody(query(setIn(scene, ['actuators', 0, 'tug', 0], 5)), 'bar'),
    { knot: ['-4 mm', '1 mm'], grain: ['-100 kA/m', 0], tug: [-5, -1] },
  ],
  ['renamed', renamePart(scene, bodyPart('bar'), 'rod'), { body: 'rod' }],
])('it follows a body that is %s', (_, edited, keys) => expect(tetherOf(edited)).toMatchObject(keys));

test('it is copied and deleted with its body, and follows a slider of that', () => {
  expect(tetherOf(duplicatePart(query(scene), bodyPart('bar')).scene, 1)).toMatchObject({
    body: 'bar2',
    knot: ['16 mm', '1 mm'],
  });
  expect(deletePart(scene, bodyPart('bar')).actuators).toEqual([]);
  const path = ['bodies', 0, 'pixels', 'center', 0];
  const slid = setIn({ ...scene, parameters: { x: 0 } }, path, 'x');
  expect(tetherOf(bindRig(query(slid), path, 'x'))).toMatchObject({ knot: ['4 mm + x', '1 mm'] });
});
