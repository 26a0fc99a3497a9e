// The textbook's answer for each scene of the course, in SI. The sizes here are those of course/scenes.

import type { Reading, StepDetail } from 'pliant-web';

export type Parameters = Readonly<Record<string, number>>;

export interface Comparison {
  label: string;
  unit: string;
  simulated(probes: StepDetail['probes']): number;
  /** At the end of a run, which is `last`. */
  formula(parameters: Parameters, last: Pick<StepDetail, 'step' | 'probes'>): number;
}

const x = (reading: Reading) => [reading].flat()[0];
const y = (reading: Reading) => [reading].flat()[1];

const NU = 0.4;
/** The plane-strain modulus, E′ = E / (1 − ν²). */
const planeModulus = (E: number) => E / (1 - NU ** 2);
/** E′ I of a beam 4 mm thick. */
const bendingStiffness = (E: number) => (planeModulus(E) * 0.004 ** 3) / 12;

/** The root of an increasing function, by bisection. */
function bisect(of: (at: number) => number, low: number, high: number): number {
  const middle = (low + high) / 2;
  if (high - low < 1e-12) return middle;
  return of(middle) > 0 ? bisect(of, low, middle) : bisect(of, middle, high);
}

/** The engineering strain of a compressible neo-Hookean strip with free sides, under a nominal stress. */
function rubberStrain(stress: number, E: number): number {
  const [mu, lambda] = [E / (2 + 2 * NU), (E * NU) / ((1 + NU) * (1 - 2 * NU))];
  const nominal = (along: number, across: number) =>
    mu * (along - 1 / along) + (lambda * Math.log(along * across)) / along;
  const narrowing = (along: number) => bisect((across) => nominal(across, along), 0.01, 2);
  return bisect((along) => nominal(along, narrowing(along)) - stress, 0.5, 50) - 1;
}

export const BLOCK_WEIGHT = 7800 * 0.016 * 0.024 * 9.81;
export const EULER_LOAD = (Math.PI ** 2 * bendingStiffness(1e6)) / (2 * 0.04) ** 2;
const CANTILEVER_SAG = 0.04 ** 3 / (3 * bendingStiffness(1e6));
const OMEGA = 2 * Math.PI * 4;

/** What the root, the middle and the end of a cantilever add to its sag if they are equally stiff: ∫ (L − x)² dx. */
export const SAG_WEIGHTS = [19, 7, 1];

export function sharesOf({ a, b }: Parameters): number[] {
  return [a, (1 - a) * b, (1 - a) * (1 - b)];
}

export const COMPARISONS = {
  bar: [
    {
      label: "Extension, by Hooke's law",
      unit: 'm',
      simulated: ({ end }) => x(end),
      formula: ({ F, h, E }) => (0.06 * F) / h / planeModulus(E),
    },
    {
      label: 'Extension, by the neo-Hookean law',
      unit: 'm',
      simulated: ({ end }) => x(end),
      formula: ({ F, h, E }) => 0.06 * rubberStrain(F / h, E),
    },
  ],
  ladder: [
    {
      label: 'Bend θ',
      unit: 'rad',
      simulated: ({ bend }) => -x(bend),
      formula: ({ P, k }) => (((P * 0.006) / (2 * 0.002 * planeModulus(0.3e6))) * (1 - 1 / k) * 0.05) / 0.008,
    },
  ],
  tendon: [
    {
      label: 'Bend θ at x = 38 mm',
      unit: 'rad',
      simulated: ({ bend }) => x(bend),
      formula: ({ T, d }) => (T * d * 0.038) / bendingStiffness(1e6),
    },
  ],
  grasp: [
    {
      label: 'Friction on the block',
      unit: 'N/m',
      simulated: ({ friction }) => y(friction),
      formula: ({ mu }, { probes }) => Math.min(BLOCK_WEIGHT, 2 * mu * x(probes.normal)),
    },
  ],
  crawler: [
    {
      label: 'Advance in two strokes',
      unit: 'm',
      simulated: ({ advance }) => x(advance),
      formula: ({ lag, strain, mu }) => (mu > 0 ? 2 * lag * strain * 0.012 : 0),
    },
  ],
  spring: [
    {
      label: "Amplitude, by Newton's laws",
      unit: 'm',
      simulated: ({ position, velocity }) => Math.hypot(x(position), x(velocity) / OMEGA),
      formula: () => 0.01,
    },
    {
      label: 'Amplitude, by backward Euler',
      unit: 'm',
      simulated: ({ position, velocity }) => Math.hypot(x(position), x(velocity) / OMEGA),
      formula: (parameters, { step }) => 0.01 / (1 + (OMEGA * parameters.step) ** 2) ** (step / 2),
    },
  ],
  cantilever: [
    {
      label: 'Sag of the upper beam',
      unit: 'm',
      simulated: ({ tip }) => -y(tip),
      formula: () => CANTILEVER_SAG,
    },
    {
      label: 'Sag of the lower beam',
      unit: 'm',
      simulated: ({ plain_tip }) => -y(plain_tip),
      formula: () => CANTILEVER_SAG,
    },
  ],
  budget: [
    {
      label: 'Sag of the tip',
      unit: 'm',
      simulated: ({ tip }) => -y(tip),
      formula: (parameters) =>
        sharesOf(parameters).reduce(
          (sum, share, part) => sum + (SAG_WEIGHTS[part] * 0.016 ** 3) / (3 * bendingStiffness(3e6 * share)),
          0,
        ),
    },
  ],
} satisfies Record<string, Comparison[]>;
