// The last lesson's optimiser: projected gradient descent, with forward differences and a backtracking line search.

import type { Parameters } from './theory';

const DIFFERENCE = 0.002;
const LIMITS = [0.1, 0.9];
/** The descent ends when even a step this short gives no improvement. */
const MIN_STEP = 0.004;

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
  const evaluate = async (design: Parameters): Promise<Trial> => ({ design, cost: await costOf(design), runs: ++runs });

  let best = await evaluate(start);
  yield best;
  for (let step = 0.1; step >= MIN_STEP;) {
    const { design, cost } = best;
    const gradient: number[] = [];
    for (const name of names)
      gradient.push(((await evaluate({ ...design, [name]: design[name] + DIFFERENCE })).cost - cost) / DIFFERENCE);

    for (; step >= MIN_STEP; step /= 2) {
      const moved = names.map((name, index) => {
        const value = design[name] - (step * gradient[index]) / Math.hypot(...gradient);
        return [name, Number(Math.min(Math.max(value, LIMITS[0]), LIMITS[1]).toFixed(3))] as const;
      });
      const trial = await evaluate(Object.fromEntries(moved));
      if (trial.cost >= cost) continue;
      yield (best = trial);
      break;
    }
  }
}
