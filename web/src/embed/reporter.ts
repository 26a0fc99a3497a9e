import type { PliantSceneEventMap, StepDetail } from 'pliant-web';
import { type Problem, RETRIES } from '../engine/problem';
import { readingsOf } from '../engine/result';
import type { Player } from '../player/player';
import type { Snapshot } from '../player/recording';
import type { Demo } from './demo';

type Emit = <Type extends keyof PliantSceneEventMap>(type: Type, detail: PliantSceneEventMap[Type]['detail']) => void;

export function parametersOf({ layout, player }: Demo): Record<string, number> {
  return {
    ...Object.fromEntries(layout?.parameters.map(({ name, value }) => [name, value]) ?? []),
    ...player.parameters,
  };
}

function detailOf({ runs: [{ layout, frame }] }: Player, { step }: Snapshot): StepDetail {
  return { step, time: frame.time, probes: readingsOf(layout, frame.probes) };
}

/** Turns a player's changes into DOM events. A demo whose worker is lost restarts silently. */
export class Reporter {
  private snapshot: Snapshot | undefined;
  private problem: Problem | undefined;
  private parameters = '';
  private wasPlaying = false;
  private losses = 0;

  constructor(
    private readonly demo: Demo,
    private readonly emit: Emit,
  ) {}

  /** Listeners may re-enter this method, so the state is updated before each event is emitted. */
  update(): void {
    const { demo, emit } = this;
    const { player } = demo;
    const { problem, snapshot, run } = player;
    if (problem?.kind === 'lost' && this.losses++ < RETRIES) {
      if (this.wasPlaying) player.play();
      else player.reset();
      return;
    }
    this.wasPlaying = player.playing;

    if (problem !== this.problem) {
      this.problem = problem;
      if (problem) emit('error', { message: problem.message, path: problem.path });
    }
    if (!snapshot || !run || player.unbuilt) return;

    const first = !demo.layout;
    demo.layout = run.layout;
    const parameters = JSON.stringify(player.parameters);
    const [changed, moved] = [!first && parameters !== this.parameters, snapshot !== this.snapshot];
    [this.parameters, this.snapshot] = [parameters, snapshot];
    const detail = detailOf(player, snapshot);
    if (first) {
      demo.restyle();
      demo.autoplay();
      emit('ready', run.layout);
    }
    if (changed) emit('change', parametersOf(demo));
    if (moved && !first) emit('step', detail);
    if (!moved || snapshot.step !== run.layout.steps) return;
    this.losses = 0;
    emit('end', detail);
  }
}
