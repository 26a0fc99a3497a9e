import type { PliantSceneEventMap, StepDetail } from 'pliant-web';
import type { Problem } from '../engine/problem';
import { readingsOf } from '../engine/result';
import type { Player } from '../player/player';
import type { Moment } from '../player/recording';
import type { Demo } from './demo';
import { RETRIES } from './run';

type Emit = <Type extends keyof PliantSceneEventMap>(type: Type, detail: PliantSceneEventMap[Type]['detail']) => void;

export function parametersOf({ layout, player }: Demo): Record<string, number> {
  return {
    ...Object.fromEntries(layout?.parameters.map(({ name, value }) => [name, value]) ?? []),
    ...player.parameters,
  };
}

function detailOf({ runs: [{ layout, frame }] }: Player, { step }: Moment): StepDetail {
  return { step, time: frame.time, probes: readingsOf(layout, frame.probes) };
}

/** Turns the changes of a demo's player into events. A demo whose worker is lost starts again, and tells no one. */
export class Reporter {
  private moment: Moment | undefined;
  private problem: Problem | undefined;
  private parameters = '';
  private wasPlaying = false;
  private losses = 0;

  constructor(
    private readonly demo: Demo,
    private readonly emit: Emit,
  ) {}

  /** Each event may come back here, through a listener's call. So what was seen is noted before it is told. */
  update(): void {
    const { demo, emit } = this;
    const { player } = demo;
    const { problem, moment, run } = player;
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
    if (!moment || !run || player.unbuilt) return;

    const first = !demo.layout;
    demo.layout = run.layout;
    const parameters = JSON.stringify(player.parameters);
    const [changed, moved] = [!first && parameters !== this.parameters, moment !== this.moment];
    [this.parameters, this.moment] = [parameters, moment];
    const detail = detailOf(player, moment);
    if (first) {
      demo.restyle();
      demo.autoplay();
      emit('ready', run.layout);
    }
    if (changed) emit('change', parametersOf(demo));
    if (moved && !first) emit('step', detail);
    if (!moved || moment.step !== run.layout.steps) return;
    this.losses = 0;
    emit('end', detail);
  }
}
