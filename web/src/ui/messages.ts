import { html, nothing } from 'lit/html.js';
import type { Problem } from '../engine/problem';
import type { Run } from '../player/player';

const HEADINGS: Record<Problem['kind'], string> = {
  input: 'The scene has a mistake',
  solve: 'The solver had to stop',
  memory: 'The scene is too large',
  internal: 'Something went wrong',
};

export function problems(list: (Problem | undefined)[]) {
  return list.map(
    (problem) => problem && html`<p class="problem"><strong>${HEADINGS[problem.kind]}</strong> ${problem.message}</p>`,
  );
}

export function warnings({ layout, frame }: Run) {
  const { unconvergedSteps, steps } = frame.statistics;
  const unconverged =
    `${unconvergedSteps} of ${steps} steps ran out of iterations, and are not accurate. ` +
    'Use a smaller dt, or raise solver.max_iterations.';
  const list = unconvergedSteps > 0 ? [...layout.warnings, unconverged] : layout.warnings;
  if (list.length === 0) return nothing;
  return html`<section class="panel" aria-label="Warnings">
    <h2>Warnings</h2>
    ${list.map((warning) => html`<p class="warning">${warning}</p>`)}
  </section>`;
}
