import { html, nothing } from 'lit/html.js';
import { Activity, Plus, X } from 'lucide';
import { realOf } from '../design/entry';
import { isFedBack } from '../design/names';
import { getIn, type Path, setIn } from '../design/path';
import { isArray, isObject, type Keyframes, type Real, type Scene, type Signal } from '../design/scene';
import { namedUnit, tidy } from '../math/units';
import { icon, iconButton } from '../ui/icon';
import { curve, durationOf } from './curve';
import { checkbox, type Form, menu, row, varies } from './form';
import { asReal, numberInput, type Slot } from './number-field';
import { type Preset, readPreset, SHAPES, writePreset } from './presets';
import { inWords } from './vocabulary';

const KINDS = ['constant', 'ramp', 'wave', 'pulses', 'curve', 'expression'] as const;
type Kind = (typeof KINDS)[number];

export interface SignalSlot extends Omit<Slot, 'value' | 'write'> {
  value: unknown;
  write: (scene: Scene, value: Signal | undefined) => Scene;
}

function isKeyframes(value: unknown): value is Keyframes {
  const keyframes = getIn(value, ['keyframes']);
  return isArray(keyframes) && keyframes.length > 0 && keyframes.every((each) => isArray(each) && each.length === 2);
}

function kindOf(form: Form, { value, path }: SignalSlot): Kind {
  if (isKeyframes(value)) return 'curve';
  if (form.notes.has(path.join())) return 'expression';
  return readPreset(value)?.shape ?? (varies(form, value) ? 'expression' : 'constant');
}

/** Where a signal starts and how far it goes, in the scene's own words where it has them. */
function outline(form: Form, slot: SignalSlot): Pick<Preset, 'base' | 'height'> {
  const { value, path } = slot;
  const preset = readPreset(value);
  if (preset) return preset;
  const unit = namedUnit(slot.unit ?? '');
  const inUnit = (si: number) => realOf(Number((si / unit.size).toPrecision(3)), unit);
  const levels = isKeyframes(value) ? value.keyframes.map(([, level]) => level) : [];
  const samples = levels.length
    ? levels.map((level) => form.evaluate(level) ?? 0)
    : (form.sample(asReal(value) ?? 0, durationOf(form), 100) ?? [0]);
  const peak = samples.reduce((most, each) =>
    Math.abs(each - samples[0]) > Math.abs(most - samples[0]) ? each : most,
  );
  const constant = kindOf(form, slot) === 'constant';

  // A stretch rests at 1, and a collider where it stands. Everything else rests at 0.
  if (/^(stretch|transverse)$/.test(String(path.at(-1))))
    return { base: 1, height: value === undefined || peak === 1 ? -0.1 : tidy(peak - 1) };
  if (constant && (path[0] === 'colliders' || path.at(-1) === 'length'))
    return { base: asReal(value), height: realOf(5, unit) };
  if (constant) return { base: undefined, height: peak === 0 ? realOf(5, unit) : (asReal(value) ?? 0) };
  if (samples[0] === 0) return { base: undefined, height: levels.at(samples.indexOf(peak)) ?? inUnit(peak) };
  return { base: inUnit(samples[0]), height: inUnit(peak - samples[0]) };
}

/** A signal of another kind, of about the same size. */
function convert(form: Form, slot: SignalSlot, kind: Kind): Signal | undefined {
  if (kind === 'expression' && !isObject(slot.value)) return asReal(slot.value);
  const { base, height } = outline(form, slot);
  const at = (share: number) => Number((share * durationOf(form)).toPrecision(3));
  const unit = namedUnit(slot.unit ?? '');
  const sum = `${base ?? 0} + (${height})`;
  const top = base === undefined ? height : realOf(tidy((form.evaluate(sum) ?? 0) / unit.size), unit);
  if (kind === 'constant') return slot.path[0] === 'colliders' ? (base ?? 0) : top;
  if (kind === 'curve') {
    const keyframes = [base ?? 0, top, top, base ?? 0].map((level, i) => [at(i / 3), level] as const);
    return { keyframes, ease: 'smooth' };
  }
  const shape = kind === 'expression' ? 'ramp' : kind;
  return writePreset({ shape, base, height, times: SHAPES[shape].shares.map(at) });
}

function presetRows(form: Form, slot: SignalSlot, preset: Preset) {
  const write = (scene: Scene, changes: Partial<Preset>) => slot.write(scene, writePreset({ ...preset, ...changes }));
  const field = (
    name: string,
    unit: string | undefined,
    value: Real | undefined,
    change: (to?: Real) => Partial<Preset>,
  ) => {
    const main = name === names.height;
    const stem = main ? slot.stem : `${slot.stem}_${name.toLowerCase()}`;
    const label = main ? slot.label : `${slot.label} ${name.toLowerCase()}`;
    const inner: Slot = {
      path: slot.path,
      label,
      stem,
      unit,
      value,
      fallback: '0',
      write: (scene, to) => write(scene, change(to)),
    };
    const plain = main && preset.shape === 'ramp' && preset.base === undefined;
    return row(plain ? 'Goes to' : name, numberInput(form, inner));
  };
  const names = SHAPES[preset.shape];
  const retime = (index: number, to: Real = 0) => ({ times: preset.times.map((time, i) => (i === index ? to : time)) });
  const smooth = (on: boolean) => form.design.edit((scene) => write(scene, { linear: !on }));
  return [
    field(names.height, slot.unit, preset.height, (height = 0) => ({ height })),
    names.times.map((name, index) => field(name, 's', preset.times[index], (to) => retime(index, to))),
    field('Base', slot.unit, preset.base, (base) => ({ base })),
    preset.shape === 'ramp' ? row('Smooth', checkbox(`${slot.label} smooth`, !preset.linear, smooth)) : nothing,
  ];
}

function keyframeRows(form: Form, slot: SignalSlot, signal: Keyframes) {
  const write = (scene: Scene, path: Path, value: unknown) => slot.write(scene, setIn(signal, path, value));
  const set = (path: Path, value: unknown) => form.design.edit((scene) => write(scene, path, value));
  const { keyframes } = signal;
  const input = (index: number, column: number) =>
    numberInput(form, {
      path: slot.path,
      label: `${slot.label} ${['time', 'value'][column]} ${index + 1}`,
      stem: column ? slot.stem : `${slot.stem}_time`,
      unit: column ? slot.unit : 's',
      value: asReal(keyframes[index][column]),
      write: (scene, to = 0) => write(scene, ['keyframes', index, column], to),
    });
  const remove = (index: number) =>
    iconButton(`Remove keyframe ${index + 1}`, X, () => set(['keyframes', index], undefined), {
      disabled: keyframes.length < 2,
    });
  const [lastTime, lastValue] = keyframes[keyframes.length - 1];
  const append = () =>
    set(['keyframes', keyframes.length], [tidy((form.evaluate(lastTime) ?? 0) + durationOf(form) / 10), lastValue]);
  return html`
    <p class="hint">Drag a point. Double-click adds or removes.</p>
    ${row(
      'Smooth',
      checkbox(`${slot.label} smooth`, signal.ease === 'smooth', (on) => set(['ease'], on ? 'smooth' : undefined)),
    )}
    ${row(
      'Repeat',
      checkbox(`${slot.label} repeat`, signal.repeat === true, (on) => set(['repeat'], on || undefined)),
    )}
    <details>
      <summary>Keyframes as numbers</summary>
      ${keyframes.map((_, index) => html`<div class="inputs">${input(index, 0)}${input(index, 1)}${remove(index)}</div>`)}
      <button type="button" class="button quiet" @click=${append}>${icon(Plus)} Add a keyframe</button>
    </details>
  `;
}

/** A value that can change with time: the choice of its kind, its graph, and its numbers. */
export function signalField(form: Form, slot: SignalSlot, help?: string) {
  const { label, value, path } = slot;
  const kind = kindOf(form, slot);
  const write = (signal: Signal | undefined, gesture?: unknown) =>
    form.design.edit((scene) => slot.write(scene, signal), { gesture });
  const choose = (chosen: string) => {
    write(convert(form, slot, chosen as Kind));
    if (chosen === 'expression') form.notes.set(path.join(), chosen);
    else form.notes.delete(path.join());
    form.update();
  };
  const kinds = menu(
    `${label} signal`,
    KINDS.map((each) => [each, inWords(each)]),
    kind,
    choose,
  );
  const input = () => numberInput(form, { ...slot, value: asReal(value) });
  if (kind === 'constant')
    return row(
      label,
      [input(), html`<span class="kinds" title="Make it change with time">${icon(Activity)}${kinds}</span>`],
      help,
    );

  const keyed = isKeyframes(value) ? value : undefined;
  const preset = kind === 'expression' ? undefined : readPreset(value);
  // A graph of thousands of recorded keyframes is shown, but they are edited as text.
  const editable = keyed && keyed.keyframes.length <= 100 ? keyed : undefined;
  const graph = () =>
    curve(form, {
      label,
      signal: keyed ?? asReal(value) ?? 0,
      keyed: editable,
      unit: namedUnit(slot.unit ?? ''),
      write,
    });
  return html`${row(label, kinds, help)}
    <div class="nested">
      ${isFedBack(form.design.scene, value) ? nothing : graph()} ${editable && keyframeRows(form, slot, editable)}
      ${preset && presetRows(form, slot, preset)}
      ${
        kind === 'expression'
          ? html`<div class="inputs">${input()}</div>
              <p class="hint">Use t, parameters, probes, states, units, and ease, ramp, sin, clamp, mod…</p>`
          : nothing
      }
    </div>`;
}
