// The scene format's JSON Schema, in an independent validator. tests/core/scene holds its keys to the parser's.
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { EVERY_KIND, exampleFiles, read } from '../wasm/support';

const parse = (path: string) => JSON.parse(read(path).toString()) as object;
const validate = new Ajv({ extendRefs: true }).compile(parse('docs/scene.schema.json'));

const body = { name: 'b', pixels: { grid: [8, 4], size: [1, '2 mm'] } };
const scene = { pliant: 2, bodies: [body] };

test.each([...exampleFiles, EVERY_KIND, 'tests/core/scene/everything.json'])('the schema accepts %s', (path) => {
  expect(validate(parse(path)), JSON.stringify(validate.errors)).toBe(true);
});

test('the schema accepts keys of your own', () => {
  expect(validate({ ...scene, $schema: 'a.json', 'x-a': 1, materials: { 'x-b': 2 } })).toBe(true);
});

test.each([
  { pliant: 3 },
  { gravty: [0, 1] },
  { gravity: [0, 1, 2] },
  { dt: 0 },
  { materials: { rubber: { nu: 0.5 } } },
  { materials: { rubber: { preset: 'ecoflex_00_30', E: 1 } } },
  { states: { sum: { rate: 1, next: 1 } } },
  { bodies: [{ name: 'b', shape: { type: 'disc', size: [1, 1] } }] },
  { bodies: [{ name: 'b' }] },
  { colliders: [{ name: 'c', shape: 'disc' }] },
  { actuators: [{ name: 'a', type: 'pin', body: 'b', at: [0, 0], tension: 1 }] },
  { probes: [{ name: 'p', type: 'angle', body: 'b', nodes: { side: 'left', near: [0, 0] } }] },
])('the schema refuses %j', (mistake) => {
  expect(validate({ ...scene, ...mistake })).toBe(false);
});
