import { html, nothing } from 'lit/html.js';
import { Activity, Plus, X } from 'lucide';
import { usesFeedback } from '../design/names';
import { type Path, setIn } from '../design/path';
import type { Keyframes, Real, Scene, Signal } from '../design/scene';
import { withoutOrphans } from '../design/uses';
import type { SceneQuery } from '../edit/scene-query';
import { tidy, type Unit } from '../math/units';
import { textButton } from '../ui/button';
import { icon, iconButton } from '../ui/icon';
import { checkbox } from '../ui/inputs';
import { curve, SECONDS } from './curve';
import { inWords } from './field-info';
import { durationOf, evaluate, errorText, type Form, menu, row } from './form';
import { asReal, numberInput, type Slot } from './number-field';
import { type Preset, readPreset, SHAPES, writePreset } from './presets';
import { convert, isKeyframes, type Kind, kindOf, KINDS, type SignalSlot } from './signal-kinds';

/** Why a value is not in this unit's dimension. Within a preset's expression, the core could not always tell. */
function unitFault(query: SceneQuery, value: Real, { symbol }: Unit): string {
  try {
    query.sample(value, 0, 0, symbol);
    return '';
  } catch (error) {
    return (error as Error).message;
  }
}

function presetRows(form: Form, slot: SignalSlot, preset: Preset) {
  const write = (scene: Scene, changes: Partial<Preset>) => slot.write(scene, writePreset({ ...preset, ...changes }));
  const field = (name: string, unit: Unit, value: Real | undefined, change: (to?: Real) => Partial<Preset>) => {
    const main = name === names.height;
    const stem = main ? slot.stem : `${slot.stem}_${name.toLowerCase()}`;
    const label = main ? slot.label : `${slot.label} ${name.toLowerCase()}`;
    const objection = `objection ${label}`;
    const inner: Slot = {
      path: slot.path,
      label,
      stem,
      unit,
      value,
      fallback: '0',
      write: (scene, to) => {
        const fault = unit === SECONDS && to !== undefined ? unitFault(form.query.of(scene), to, unit) : '';
        form.uiState.set(objection, fault);
        form.update();
        return fault ? scene : write(scene, change(to));
      },
    };
    const plain = main && preset.shape === 'ramp' && preset.base === undefined;
    return [row(plain ? 'Goes to' : name, numberInput(form, inner)), errorText(form.uiState.get(objection))];
  };
  const names = SHAPES[preset.shape];
  const retime = (index: number, to: Real = 0) => ({ times: preset.times.map((time, i) => (i === index ? to : time)) });
  const smooth = (on: boolean) => form.design.edit((scene) => write(scene, { linear: !on }));
  return [
    field(names.height, slot.unit, preset.height, (height = 0) => ({ height })),
    names.times.map((name, index) => field(name, SECONDS, preset.times[index], (to) => retime(index, to))),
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
      unit: column ? slot.unit : SECONDS,
      value: asReal(keyframes[index][column]),
      write: (scene, to = 0) => write(scene, ['keyframes', index, column], to),
    });
  const remove = (index: number) =>
    iconButton(`Remove keyframe ${index + 1}`, X, () => set(['keyframes', index], undefined), {
      disabled: keyframes.length < 2,
    });
  const [lastTime, lastValue] = keyframes[keyframes.length - 1];
  const append = () =>
    set(['keyframes', keyframes.length], [tidy((evaluate(form, lastTime) ?? 0) + durationOf(form) / 10), lastValue]);
  const smooth = checkbox(`${slot.label} smooth`, signal.ease === 'smooth', (on) =>
    set(['ease'], on ? 'smooth' : undefined),
  );
  const repeat = checkbox(`${slot.label} repeat`, signal.repeat === true, (on) => set(['repeat'], on || undefined));
  return html`
    <p class="hint">Drag a point. Double-click adds or removes.</p>
    ${row('Smooth', smooth)} ${row('Repeat', repeat)}
    <details>
      <summary>Keyframes as numbers</summary>
      ${keyframes.map((_, index) => html`<div class="inputs row">${input(index, 0)}${input(index, 1)}${remove(index)}</div>`)}
      ${textButton([icon(Plus), 'Add a keyframe'], append, { style: 'quiet' })}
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
    form.design.edit((scene) => withoutOrphans(scene, slot.write(scene, convert(form, slot, chosen as Kind))));
    if (chosen === 'expression') form.uiState.set(path.join(), chosen);
    else form.uiState.delete(path.join());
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
      [input(), html`<span class="kinds row" title="Make it change with time">${icon(Activity)}${kinds}</span>`],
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
      unit: slot.unit,
      write,
    });
  return html`${row(label, kinds, help)}
    <div class="nested">
      ${usesFeedback(form.design.scene, value) ? nothing : graph()} ${editable && keyframeRows(form, slot, editable)}
      ${preset && presetRows(form, slot, preset)}
      ${
        kind === 'expression'
          ? html`<div class="inputs row">${input()}</div>
              <p class="hint">Use t, parameters, probes, states, units, and ease, ramp, sin, clamp, mod…</p>`
          : nothing
      }
    </div>`;
}
