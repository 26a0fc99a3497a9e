// The search of the last lesson: gradient descent on finite differences, short enough to read.

import type { Parameters } from './theory';

const NUDGE = 0.002;
const LIMITS = [0.1, 0.9];
/** It ends when even a move this short is no better. */
const SHORTEST = 0.004;

export interface Trial {
  design: Parameters;
  cost: number;
  /** Simulations so far. */
  runs: number;
}

/** Yields the start, and then each better design. */
export async function* descend(
  start: Parameters,
  costOf: (design: Parameters) => Promise<number>,
): AsyncGenerator<Trial> {
  const names = Object.keys(start);
  let runs = 0;
  const attempt = async (design: Parameters): Promise<Trial> => ({ design, cost: await costOf(design), runs: ++runs });

  let best = await attempt(start);
  yield best;
  for (let stride = 0.1; stride >= SHORTEST;) {
    const { design, cost } = best;
    const slopes: number[] = [];
    for (const name of names)
      slopes.push(((await attempt({ ...design, [name]: design[name] + NUDGE })).cost - cost) / NUDGE);

    for (; stride >= SHORTEST; stride /= 2) {
      const moved = names.map((name, index) => {
        const value = design[name] - (stride * slopes[index]) / Math.hypot(...slopes);
        return [name, Number(Math.min(Math.max(value, LIMITS[0]), LIMITS[1]).toFixed(3))] as const;
      });
      const trial = await attempt(Object.fromEntries(moved));
      if (trial.cost >= cost) continue;
      yield (best = trial);
      break;
    }
  }
}
