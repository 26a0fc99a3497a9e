import type { Value } from 'pliant-web/engine';
import { failureOf, problemOf } from '../engine/problem';
import type { Engine, Values } from '../engine/protocol';
import type { Setup } from '../player/session';
import { type Attributes, sweepOf, valuesOf } from './attributes';

/** In SI. The core reads an expression. */
export async function numberOf(engine: Engine, name: string, value: Value): Promise<number> {
  if (typeof value !== 'string') {
    if (Number.isFinite(value)) return value;
    throw failureOf({ kind: 'input', message: `${name}: give a finite number, or text such as "12 kPa".` });
  }
  return engine.call('constant', { expression: value }).catch((error: unknown) => {
    const { kind, message } = problemOf(error);
    throw failureOf({ kind, message: `${name} = ${value}: ${message}` });
  });
}

export async function numbersOf(engine: Engine, values: Readonly<Record<string, Value>>): Promise<Values> {
  const entries = Object.entries(values).map(async ([name, value]) => [name, await numberOf(engine, name, value)]);
  return Object.fromEntries(await Promise.all(entries)) as Values;
}

/** The values and the sweep that an element asks for. */
export async function setupOf(element: Attributes, engine: Engine): Promise<Omit<Setup, 'scene'>> {
  const values = await numbersOf(engine, valuesOf(element));
  const swept = sweepOf(element);
  if (!swept) return { values };
  const { name } = swept;
  return {
    values,
    sweep: { name, values: await Promise.all(swept.values.map((value) => numberOf(engine, name, value))) },
  };
}
