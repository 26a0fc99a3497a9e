import type { Value } from 'pliant-web/engine';
import { unitAmong } from '../engine/parameters';
import { failureOf, problemOf } from '../engine/problem';
import type { Engine, Values } from '../engine/protocol';
import type { Setup } from '../player/session';
import { type Attributes, sweepOf, valuesOf } from './attributes';

/** In SI. The core reads an expression, which must suit the unit of the scene's parameter. */
export async function numberOf(engine: Engine, scene: string, name: string, value: Value): Promise<number> {
  if (typeof value !== 'string') {
    if (Number.isFinite(value)) return value;
    throw failureOf({ kind: 'input', message: `${name}: give a finite number, or text such as "12 kPa".` });
  }
  // The build reports a mistake in the scene, or a name that it lacks.
  const parameters = await engine.call('parameters', { scene, values: {} }).catch(() => []);
  return engine.call('quantity', { text: value, unit: unitAmong(parameters, name) }).catch((error: unknown) => {
    const { kind, message } = problemOf(error);
    throw failureOf({ kind, message: `${name} = ${value}: ${message}` });
  });
}

export async function numbersOf(
  engine: Engine,
  scene: string,
  values: Readonly<Record<string, Value>>,
): Promise<Values> {
  const entries = Object.entries(values).map(async ([name, value]) => [
    name,
    await numberOf(engine, scene, name, value),
  ]);
  return Object.fromEntries(await Promise.all(entries)) as Values;
}

/** The values and the sweep that an element asks for. */
export async function setupOf(element: Attributes, engine: Engine, scene: string): Promise<Omit<Setup, 'scene'>> {
  const values = await numbersOf(engine, scene, valuesOf(element));
  const swept = sweepOf(element);
  if (!swept) return { values };
  const { name } = swept;
  return {
    values,
    sweep: { name, values: await Promise.all(swept.values.map((value) => numberOf(engine, scene, name, value))) },
  };
}
