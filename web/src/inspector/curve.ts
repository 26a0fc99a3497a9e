import { html, svg } from 'lit/html.js';
import { attempt } from '../attempt';
import { fineStep, realIn, roundTo, toEntry } from '../design/entry';
import type { Keyframes, Real, Signal, Vector } from '../design/scene';
import { scaled } from '../edit/values';
import { namedUnit, toDigits, type Unit } from '../math/units';
import { ARROWS } from '../ui/shortcuts';
import { preventFling } from '../view/gestures';
import { durationOf, evaluate, type Form } from './form';

const BOX = { width: 300, height: 116, left: 38, right: 288, top: 12, bottom: 94 };
const SAMPLES = 250;
export const SECONDS = namedUnit('s');

/** What the graph spans, in SI. */
interface Axes {
  end: number;
  low: number;
  high: number;
}

export interface Curve {
  label: string;
  signal: Signal;
  /** The signal, if its keyframes can be dragged. */
  keyed?: Keyframes;
  unit: Unit;
  write: (signal: Signal, gesture?: unknown) => void;
}

/** The keyframe that is being dragged. The axes stand still meanwhile. */
let drag: { label: string; axes: Axes; from: Keyframes; points: number[][] } | undefined;

/** A keyframe's time or value, moved from `was` to `now`. */
function moved({ query }: Form, value: Real, was: number, now: number, usual: Unit): Real {
  const { unit, amount } = toEntry(value, usual, query.unit);
  if (now === was) return value;
  if (amount === undefined && was !== 0 && now !== 0) return scaled(value, Number((now / was).toPrecision(3)));
  return realIn(now, unit, 4, value);
}

/** Moves a keyframe, but not past its neighbours. */
function moveKeyframe(
  form: Form,
  from: Keyframes,
  points: number[][],
  index: number,
  [time, value]: number[],
  unit: Unit,
): Keyframes {
  const [before, after] = [points[index - 1] ?? [0], points[index + 1] ?? [Infinity]];
  const [oldTime, oldValue] = from.keyframes[index];
  const neighbour = time <= before[0] ? index - 1 : time >= after[0] ? index + 1 : undefined;
  const newTime =
    neighbour === undefined
      ? moved(form, oldTime, points[index][0], time, SECONDS)
      : (from.keyframes[neighbour] ?? [0])[0];
  const keyframe: Vector = [newTime, moved(form, oldValue, points[index][1], value, unit)];
  return { ...from, keyframes: from.keyframes.map((each, i) => (i === index ? keyframe : each)) };
}

function axesFor(end: number, values: number[], unit: Unit): Axes {
  const [low, high] = values.reduce(([least, most], value) => [Math.min(least, value), Math.max(most, value)], [0, 0]);
  return { end, low, high: high > low ? high : 10 * unit.size };
}

/** A signal against time. Keyframes are dragged or moved by the arrow keys; a double click adds or removes one. */
export function curve(form: Form, { label, signal, keyed, unit, write }: Curve) {
  const points = keyed?.keyframes.map((keyframe) => keyframe.map((real) => evaluate(form, real) ?? 0)) ?? [];
  const held = drag?.label === label ? drag.axes : undefined;
  const end = held?.end ?? Math.max(durationOf(form), points.at(-1)?.[0] ?? 0);
  const values = attempt(() => form.query.sample(signal, end, SAMPLES)) ?? [];
  const axes = held ?? axesFor(end, [...values, ...points.map(([, value]) => value)], unit);
  const { low, high } = axes;
  const x = (time: number) => BOX.left + ((BOX.right - BOX.left) * time) / end;
  const y = (value: number) => BOX.bottom - ((BOX.bottom - BOX.top) * (value - low)) / (high - low);
  const steps = [fineStep(end), fineStep((high - low) / unit.size) * unit.size];
  const tick = (amount: number) => toDigits(amount, 3);

  function pointAt({ currentTarget, clientX, clientY }: MouseEvent): number[] {
    const matrix = (currentTarget as SVGElement).closest('svg')?.getScreenCTM()?.inverse();
    const at = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    const time = (end * (at.x - BOX.left)) / (BOX.right - BOX.left);
    const value = low + ((high - low) * (BOX.bottom - at.y)) / (BOX.bottom - BOX.top);
    return [roundTo(Math.max(0, time), steps[0]), roundTo(value, steps[1])];
  }

  function add(event: MouseEvent): void {
    if (!keyed) return;
    const [time, value] = pointAt(event);
    const keyframes = [...keyed.keyframes];
    keyframes.splice(points.filter(([at]) => at <= time).length, 0, [time, moved(form, 0, NaN, value, unit)]);
    write({ ...keyed, keyframes });
  }

  function handle(from: Keyframes, [time, value]: number[], index: number) {
    const remove = (event: Event) => {
      event.stopPropagation();
      if (points.length > 1) write({ ...from, keyframes: from.keyframes.filter((_, i) => i !== index) });
    };
    const grab = (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      drag = { label, axes, from, points };
    };
    const pull = (event: PointerEvent) =>
      drag && write(moveKeyframe(form, drag.from, drag.points, index, pointAt(event), unit), drag);
    const release = () => {
      drag = undefined;
      form.design.endGesture();
      form.update();
    };
    const press = (event: KeyboardEvent) => {
      const way = ARROWS[event.key];
      if (!way && event.key !== 'Delete' && event.key !== 'Backspace') return;
      event.preventDefault();
      const to = way && [time + 10 * way[0] * steps[0], value + 10 * way[1] * steps[1]];
      if (to) write(moveKeyframe(form, from, points, index, to, unit), event.target);
      else remove(event);
    };
    return svg`<circle cx=${x(time)} cy=${y(value)} r="5" tabindex="0" role="slider"
      aria-label="${label}, keyframe ${index + 1}" aria-valuenow=${value / unit.size}
      aria-valuetext="${tick(value / unit.size)} ${unit.symbol} at ${tick(time)} s"
      @pointerdown=${grab} @pointermove=${pull} @touchmove=${preventFling}
      @lostpointercapture=${release} @dblclick=${remove} @keydown=${press} />`;
  }

  return html`<svg
    class="curve ${keyed ? 'keyed' : ''}"
    viewBox="0 0 ${BOX.width} ${BOX.height}"
    role="group"
    aria-label="${label} against time"
    @dblclick=${add}
  >
    <path class="axis" d="M${BOX.left} ${BOX.top}V${BOX.bottom}M${BOX.left} ${y(0)}H${BOX.right}" />
    <text x=${BOX.left - 8} y=${BOX.top + 4} text-anchor="end">${tick(high / unit.size)}</text>
    <text x=${BOX.left - 8} y=${(BOX.top + BOX.bottom) / 2 + 4} text-anchor="end">${unit.symbol}</text>
    <text x=${BOX.left - 8} y=${BOX.bottom + 4} text-anchor="end">${tick(low / unit.size)}</text>
    <text x=${BOX.left} y=${BOX.height - 5} text-anchor="middle">0</text>
    <text x=${BOX.right + 4} y=${BOX.height - 5} text-anchor="end">${tick(end)} s</text>
    <polyline
      points=${values.map((value, i) => `${x((end * i) / SAMPLES).toFixed(1)},${y(value).toFixed(1)}`).join(' ')}
    />
    ${keyed && points.map((point, index) => handle(keyed, point, index))}
  </svg>`;
}
