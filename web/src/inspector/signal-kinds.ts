// The kinds of signal that the inspector tells apart, and the way from one to another.

import { attempt } from '../attempt';
import { realIn, realOf } from '../design/entry';
import { getIn } from '../design/path';
import { isArray, isObject, type Keyframes, type Real, type Scene, type Signal } from '../design/scene';
import { schemaAt } from '../design/schema';
import { parametersIn } from '../design/uses';
import { tidy } from '../math/units';
import { durationOf, evaluate, type Form, varies } from './form';
import { asReal, type Slot } from './number-field';
import { type Preset, readPreset, SHAPES, writePreset, writeSum } from './presets';

/** The samples of a signal may miss its peak by this share. */
const NEAR = 0.02;

export const KINDS = ['constant', 'ramp', 'wave', 'pulses', 'curve', 'expression'] as const;
export type Kind = (typeof KINDS)[number];

export interface SignalSlot extends Omit<Slot, 'value' | 'write'> {
  value: unknown;
  write: (scene: Scene, value: Signal | undefined) => Scene;
}

export function isKeyframes(value: unknown): value is Keyframes {
  const keyframes = getIn(value, ['keyframes']);
  return isArray(keyframes) && keyframes.length > 0 && keyframes.every((each) => isArray(each) && each.length === 2);
}

export function kindOf(form: Form, { value, path }: SignalSlot): Kind {
  if (isKeyframes(value)) return 'curve';
  if (form.uiState.has(path.join())) return 'expression';
  return readPreset(value)?.shape ?? (varies(form, value) ? 'expression' : 'constant');
}

function isPlace({ design }: Form, { path }: SignalSlot): boolean {
  return path[0] === 'colliders' || schemaAt(design.scene, path.slice(0, -1))?.['x-role'] === 'place';
}

/** The slider in this signal whose value has that magnitude, negated if the signs differ. */
function sliderAt(form: Form, { value }: SignalSlot, size: number): Real | undefined {
  for (const name of parametersIn(form.design.scene, value)) {
    const own = evaluate(form, name) ?? NaN;
    if (Math.abs(Math.abs(own) - Math.abs(size)) <= NEAR * Math.abs(own)) return own * size < 0 ? `-${name}` : name;
  }
  return undefined;
}

/** A signal's initial value and amplitude, as the scene's own expressions where possible. */
function baseAndHeight(form: Form, slot: SignalSlot): Pick<Preset, 'base' | 'height'> {
  const { value, path, unit } = slot;
  const preset = readPreset(value);
  if (preset) return preset;
  const inUnit = (si: number) => realIn(si, unit, 3);
  const levels = isKeyframes(value) ? value.keyframes.map(([, level]) => level) : [];
  const samples = levels.length
    ? levels.map((level) => evaluate(form, level) ?? 0)
    : (attempt(() => form.query.sample(asReal(value) ?? 0, durationOf(form), 100)) ?? [0]);
  const peak = samples.reduce((most, each) =>
    Math.abs(each - samples[0]) > Math.abs(most - samples[0]) ? each : most,
  );
  const constant = kindOf(form, slot) === 'constant';

  // A ratio rests at 1, and a place or a size where it stands. Everything else rests at 0.
  const { minimum, exclusiveMinimum } = schemaAt(form.design.scene, path) ?? {};
  if (exclusiveMinimum === 0 && unit.symbol === '')
    return {
      base: 1,
      height: sliderAt(form, slot, peak - 1) ?? (value === undefined || peak === 1 ? -0.1 : tidy(peak - 1)),
    };
  // A hold that is always active is at 1, and can only let go.
  if (constant && path.at(-1) === 'active') return { base: 1, height: -1 };
  if (constant && (isPlace(form, slot) || minimum === 0)) return { base: asReal(value), height: realOf(5, unit) };
  if (constant)
    return {
      base: undefined,
      height: peak === 0 ? (sliderAt(form, slot, 0) ?? realOf(5, unit)) : (asReal(value) ?? 0),
    };
  const slider = sliderAt(form, slot, peak - samples[0]);
  if (samples[0] === 0) return { base: undefined, height: slider ?? levels.at(samples.indexOf(peak)) ?? inUnit(peak) };
  return { base: levels.at(0) ?? inUnit(samples[0]), height: slider ?? inUnit(peak - samples[0]) };
}

/** A signal of another kind, of about the same size. A slider that set its size still does. */
export function convert(form: Form, slot: SignalSlot, kind: Kind): Signal | undefined {
  if (kind === 'expression' && !isObject(slot.value)) return asReal(slot.value);
  const { base, height } = baseAndHeight(form, slot);
  const at = (share: number) => Number((share * durationOf(form)).toPrecision(3));
  const sum = base === undefined ? height : writeSum(base, height);
  const staysWritten = base === undefined || parametersIn(form.design.scene, sum).length > 0;
  const top = staysWritten ? sum : realIn(evaluate(form, sum) ?? 0, slot.unit);
  if (kind === 'constant') return isPlace(form, slot) ? (base ?? 0) : top;
  if (kind === 'curve') {
    const keyframes = [base ?? 0, top, top, base ?? 0].map((level, i) => [at(i / 3), level] as const);
    return { keyframes, ease: 'smooth' };
  }
  const shape = kind === 'expression' ? 'ramp' : kind;
  return writePreset({ shape, base, height, times: SHAPES[shape].shares.map(at) });
}
