import type { Layout } from 'pliant-wasm';
import { formatIn, type Unit } from '../math/units';

/** One number that a probe gives. */
export interface Reading {
  /** As an objective writes it: "curl" or "tip.y". */
  term: string;
  label: string;
  /** SI */
  unit: string;
  /** Its place in a frame's probes. */
  probe: number;
  component: number;
}

export interface Goal {
  reading: Reading;
  aim: 'maximise' | 'minimise' | 'reach';
  /** What to reach, in SI. */
  target: number;
  /** Over the run, rather than at its end. */
  averaged: boolean;
}

export function readingsOf({ probes }: Layout): Reading[] {
  return probes.flatMap(({ name, unit, size }, probe) =>
    (size === 1 ? [[name]] : ['x', 'y'].map((axis) => [name, axis])).map((words, component) => ({
      term: words.join('.'),
      label: words.join(' '),
      unit,
      probe,
      component,
    })),
  );
}

export function measureOf({ reading, averaged }: Goal): string {
  return averaged ? `mean(${reading.term})` : reading.term;
}

export function objectiveOf(goal: Goal): { objective: string; maximize: boolean } {
  const objective = goal.aim === 'reach' ? `(${measureOf(goal)} - (${goal.target}))^2` : measureOf(goal);
  return { objective, maximize: goal.aim === 'maximise' };
}

/** The objective's value in the reading's own unit: for a target, the distance from it. */
export function shownValue({ aim }: Goal, value: number): number {
  return aim === 'reach' ? Math.sqrt(value) : value;
}

export function describeValue(goal: Goal, value: number | undefined, unit: Unit): string {
  if (value === undefined) return 'failed';
  return formatIn([shownValue(goal, value)], unit) + (goal.aim === 'reach' ? ' off' : '');
}
