import type { Mode, Modes } from 'pliant-optimiser';
import type { DisplayList } from 'pliant-wasm';
import type { Run } from '../engine/protocol';
import type { Display } from '../view/display';
import { PLAIN } from '../view/paint';
import type { Palette } from '../view/palette';
import { Picture } from '../view/picture';
import { ThreeDisplay } from '../view/three-display';

/** Of every mode, in milliseconds. Most are far too quick to be seen at their own pace. */
const PERIOD = 1600;
/** The layout's rest shape is the state that the modes start from. */
const OPTIONS = { ...PLAIN, restShape: true };

/** A symbol may have more strokes at one end, and then stays as it is at the first. */
function mixed(from: Float64Array, to: Float64Array, share: number): Float64Array {
  if (from.length !== to.length) return from;
  return from.map((value, index) => (value === to[index] ? value : value + share * (to[index] - value)));
}

/** The core pictures a mode's two extremes, and all between them is linear. */
function between([from, to]: Mode['extremes'], share: number): DisplayList {
  return {
    ...from,
    bodies: from.bodies.map((body, index) => ({
      ...body,
      positions: mixed(body.positions, to.bodies[index].positions, share),
    })),
    parts: from.parts.map((part, index) => ({ ...part, items: mixed(part.items, to.parts[index].items, share) })),
  };
}

function runOf({ layout, skins }: Modes, list: DisplayList): Run {
  const statistics = { steps: 0, unconvergedSteps: 0, iterations: 0 };
  return {
    layout: { ...layout, skins },
    frame: { ...list, time: 0, statistics, commands: [], probes: [], signals: new Float64Array() },
  };
}

/** A canvas on which one mode swings. */
export class Swing {
  readonly canvas = document.createElement('canvas');
  /** Why nothing can be drawn. */
  readonly problem: string | undefined;

  private readonly display: Display | undefined;
  private readonly picture = new Picture();
  private request = 0;

  constructor(private readonly palette: Palette) {
    try {
      this.display = new ThreeDisplay(this.canvas);
    } catch (error) {
      this.problem = error instanceof Error ? error.message : String(error);
    }
  }

  play(found: Modes, mode: Mode): void {
    const { canvas, picture, palette } = this;
    const extremes = mode.extremes.map((list) => [runOf(found, list)]);
    let start: number | undefined;
    const draw = (time: number) => {
      const size = [canvas.clientWidth || 1, canvas.clientHeight || 1] as const;
      if (start === undefined || String(size) !== String(picture.size)) picture.frameAll(extremes, OPTIONS, size);
      start ??= time;
      const share = (1 - Math.cos((2 * Math.PI * (time - start)) / PERIOD)) / 2;
      picture.update([runOf(found, between(mode.extremes, share))], OPTIONS, size);
      picture.draw(palette);
      this.display?.show(picture, palette.background, devicePixelRatio);
      this.request = requestAnimationFrame(draw);
    };
    this.stop();
    this.request = requestAnimationFrame(draw);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }

  dispose(): void {
    this.stop();
    this.display?.dispose();
  }
}
