import { html, nothing } from 'lit/html.js';
import type { Problem } from '../engine/problem';
import type { Run } from '../engine/protocol';
import type { Player } from '../player/player';
import { textButton } from '../ui/button';
import { messageIsAbove } from '../view/error-marker';
import type { Viewer } from '../view/viewer';

const HEADINGS: Record<Problem['kind'], string> = {
  input: 'The scene has a mistake',
  solve: 'The solver had to stop',
  memory: 'The scene is too large',
  lost: 'The simulator stopped',
  internal: 'Something went wrong',
};

export function problemCard(heading: string, text: string, retry?: () => void) {
  return html`<div class="problem card row">
    <p><strong>${heading}</strong> ${text}</p>
    ${retry && textButton('Run again', retry)}
  </div>`;
}

export function message({ kind, message }: Problem, retry?: () => void) {
  return problemCard(HEADINGS[kind], message, retry);
}

/** What to offer after a problem that is not the scene's own. */
export function retryOf(player: Player): (() => void) | undefined {
  const kind = player.problem?.kind;
  return kind === 'lost' || kind === 'internal' ? () => player.play() : undefined;
}

/** A scene with no body yet is a blank page, not a mistake. */
export function problems(viewer: Viewer) {
  const { player, problem: undrawable } = viewer;
  const { problem } = player;
  const blank = problem?.path === 'bodies' && player.run?.layout.bodies.length === 0;
  const swept =
    problem?.kind === 'input' && player.sweep ? ` This may be for one value of the sweep of ${player.sweep.name}.` : '';
  return html`<div class="problems ${messageIsAbove(viewer, viewer.errorPoint) ? 'above' : ''}" role="alert">
    ${undrawable && message(undrawable)}
    ${problem && !blank ? message({ ...problem, message: problem.message + swept }, retryOf(player)) : nothing}
  </div>`;
}

/** The warnings that only a run can give. */
export function doubts({ frame }: Run): string[] {
  const { unconvergedSteps, steps } = frame.statistics;
  const warning =
    `${unconvergedSteps} of ${steps} steps ran out of iterations, and are not accurate. ` +
    'Leave out solver.max_iterations and "pncg", and a step is cut until it converges.';
  return [...(unconvergedSteps > 0 ? [warning] : []), ...(frame.warnings ?? [])];
}

export function warnings(run: Run, others: string[]) {
  const list = [...run.layout.warnings, ...doubts(run), ...others];
  if (list.length === 0) return nothing;
  return html`<section class="panel" aria-label="Warnings">
    <h2>Warnings</h2>
    ${list.map((warning) => html`<p class="warning">${warning}</p>`)}
  </section>`;
}
