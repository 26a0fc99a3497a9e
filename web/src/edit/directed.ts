// A vector signal that is one strength in one direction, such as ["F * ease(t, 0, 1)", 0], and so can be turned.

import type { VectorSignal } from '../design/scene';
import type { Point } from '../math/geometry';
import { direction } from './plane';

const COMPONENT = /^(-?)(?:(\w+)|\((-?[\d.]+) \* (\w+)\)) (\* ease\([^()]*\))$/;

/** `strength` is a parameter times an `ease`. The parts keep the form of the inspector's ramps. */
export function writeDirected(strength: string, along: Point): VectorSignal {
  const part = (share: number) => {
    if (Math.abs(share) === 1) return share < 0 ? `-${strength}` : strength;
    return share && strength.replace(/^\w+/, (name) => `(${share} * ${name})`);
  };
  const [x, y] = direction(along);
  return [part(x), part(y)];
}

export function readDirected(vector: VectorSignal): { strength: string; along: Point } | undefined {
  const strengths = new Set<string | undefined>();
  const [x, y] = vector.map((signal) => {
    if (signal === 0) return 0;
    const match = typeof signal === 'string' ? COMPONENT.exec(signal) : null;
    strengths.add(match ? `${match.at(2) ?? match[4]} ${match[5]}` : undefined);
    return Number(match?.at(3) ?? 1) * (match?.[1] ? -1 : 1);
  });
  const [strength] = strengths;
  return strength && strengths.size === 1 && Math.abs(Math.hypot(x, y) - 1) < 1e-4
    ? { strength, along: [x, y] }
    : undefined;
}
