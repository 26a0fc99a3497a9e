import { expect, test } from 'vitest';
import { formatQuantity, namedUnit } from '../../web/src/math/units';

test.each([
  [[18000], 'Pa', '18.00 kPa'],
  [[0.0123456, -0.0001], 'm', '(12.35, −0.10) mm'],
  [[-Math.PI], 'rad', '−180.0°'],
  [[2.5e-4], 'm²', '250.0 mm²'],
  [[-1e-17], 'N/m', '0.000 N/m'],
  [[0], 'Pa', '0.000 Pa'],
  [[0.9], '', '0.900'],
  [[3], 'constructor', '3.000 constructor'],
])('%j %s reads %s', (value, unit, text) => {
  expect(formatQuantity(value, unit)).toBe(text);
});

test('the units that the page shows values in have their sizes', () => {
  const sizes = { um: 1e-6, mm: 1e-3, cm: 1e-2, m: 1, ms: 1e-3, s: 1, Pa: 1, kPa: 1e3, MPa: 1e6, GPa: 1e9, mT: 1e-3 };
  for (const [symbol, size] of Object.entries({ ...sizes, deg: Math.PI / 180, rad: 1, 'kg/m³': 1 })) {
    expect(namedUnit(symbol)).toEqual({ symbol, size });
  }
});
