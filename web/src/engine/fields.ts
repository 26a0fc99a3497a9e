import type { Field } from 'pliant-wasm';

/** `floor` is the least that a colour scale spans, so that rounding errors in a body at rest stay one colour. */
export const FIELDS: Record<Field, { label: string; unit: string; signed: boolean; floor: number }> = {
  stress: { label: 'von Mises stress', unit: 'Pa', signed: false, floor: 1 },
  strain: { label: 'von Mises strain', unit: '%', signed: false, floor: 1e-6 },
  signed_stress: { label: 'Principal stress', unit: 'Pa', signed: true, floor: 1 },
  signed_strain: { label: 'Principal strain', unit: '%', signed: true, floor: 1e-6 },
};

export function isField(name: string): name is Field {
  return Object.hasOwn(FIELDS, name);
}
