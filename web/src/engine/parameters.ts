import type { Parameter } from 'pliant-wasm';

/** Whether it can have a slider. */
export function hasRange(parameter: Parameter): parameter is Parameter & { min: number; max: number } {
  const { min, max } = parameter;
  return min !== undefined && max !== undefined && max > min;
}

/** What to sweep it over at first: its range, or else about its value. */
export function rangeToTry({ value, min, max }: Parameter): [from: number, to: number] {
  return min !== undefined && max !== undefined ? [min, max] : [value / 2, value * 2 || 1];
}

/** Empty, which stands for any, if there is none of that name. */
export function unitAmong(parameters: readonly Parameter[], name: string): string {
  return parameters.find((parameter) => parameter.name === name)?.unit ?? '';
}
