// What the lessons add to their demos: predictions, buttons that set parameters, and the formula beside the simulation.

import { html, render } from 'lit/html.js';
import type { PliantScene, StepDetail } from 'pliant-web';
import { bestUnit, inUnit, signed, withUnit } from '../math/units';
import { descend, type Trial } from './descent';
import { type Comparison, COMPARISONS, sharesOf } from './theory';

/** Below this share of its unit, a value counts as none. */
const NEGLIGIBLE = 5e-3;

function followPrediction(question: Element): void {
  const verdict = question.querySelector('.verdict');
  question.addEventListener('change', () => {
    const chosen = question.querySelector('input:checked');
    const answer = chosen?.parentElement?.textContent.trim().replace(/\s+/g, ' ');
    if (verdict)
      verdict.textContent = chosen?.hasAttribute('data-right') ? 'You predicted it.' : `You said “${answer ?? ''}”.`;
    question.classList.add('answered');
  });
}

/** `data-set="F=500 h=5mm"` plays the demo from its start with those values. */
function followButton(button: HTMLElement, demo: PliantScene): void {
  const settings = (button.dataset.set ?? '').split(' ').map((setting) => setting.split('='));
  button.addEventListener('click', () => {
    void Promise.all([...settings.map(([name, value]) => demo.set(name, value)), demo.reset(), demo.play()]);
  });
}

function comparisonRow(comparison: Comparison, demo: PliantScene, now: StepDetail | undefined, ended: boolean) {
  const simulated = now && comparison.simulated(now.probes);
  const formula = now && ended ? comparison.formula(demo.parameters, now) : undefined;
  const unit = bestUnit(comparison.unit, comparison.unit === 'm' ? 1e-3 : 1);
  const show = (value: number | undefined) => (value === undefined ? '…' : withUnit(inUnit(value, unit), unit));
  const comparable = simulated !== undefined && formula !== undefined && Math.abs(formula) > NEGLIGIBLE * unit.size;
  const excess = comparable
    ? signed((100 * (simulated / formula - 1)).toFixed(1)).replace(/^(?=.*[1-9])\d/, '+$&')
    : '';
  return html`<tr>
    <th scope="row">${comparison.label}</th>
    <td>${show(simulated)}</td>
    <td>${show(formula)}</td>
    <td>${excess ? `${excess} %` : ended ? '–' : '…'}</td>
  </tr>`;
}

/** The formula's value appears when the run ends. */
function followComparison(table: HTMLElement, demo: PliantScene): void {
  const comparisons: Comparison[] = COMPARISONS[table.dataset.compare as keyof typeof COMPARISONS];
  const show = (now?: StepDetail, ended = false) =>
    render(
      html`<thead>
          <tr>
            <td></td>
            ${['Simulation', 'Formula', 'Difference'].map((heading) => html`<th scope="col">${heading}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${comparisons.map((comparison) => comparisonRow(comparison, demo, now, ended))}
        </tbody>`,
      table,
    );
  // A body that is pulled takes further steps.
  let lastStep = Infinity;
  demo.addEventListener('change', () => (lastStep = Infinity));
  demo.addEventListener('step', ({ detail }) => show(detail, detail.step >= lastStep));
  demo.addEventListener('end', ({ detail }) => {
    lastStep = detail.step;
    show(detail, true);
  });
  show();
}

function trialRow({ design, cost, runs }: Trial) {
  const shares = sharesOf(design).map((share) => (100 * share).toFixed(0));
  return html`<tr>
    <td>${runs}</td>
    <td>${shares.join(' : ')}</td>
    <td>${(1000 * cost).toFixed(3)} mm</td>
  </tr>`;
}

function followSearch(button: HTMLButtonElement, log: HTMLElement, demo: PliantScene): void {
  async function search(): Promise<void> {
    await demo.ready;
    const trials: Trial[] = [];
    const sag = async (design: Trial['design']) => COMPARISONS.budget[0].simulated((await demo.run(design)).probes);
    for await (const trial of descend(demo.parameters, sag)) {
      trials.push(trial);
      render(trials.map(trialRow), log);
      for (const [name, value] of Object.entries(trial.design)) await demo.set(name, value);
    }
    await demo.play();
  }
  button.addEventListener('click', () => {
    button.disabled = true;
    void search().finally(() => (button.disabled = false));
  });
}

document.querySelectorAll('.experiment').forEach((experiment) => {
  const demo = experiment.querySelector('pliant-scene');
  if (!demo) return;
  followPrediction(experiment);
  experiment.querySelectorAll<HTMLElement>('[data-set]').forEach((button) => followButton(button, demo));
  experiment.querySelectorAll<HTMLElement>('[data-compare]').forEach((table) => followComparison(table, demo));
  const [button, log] = [experiment.querySelector('button.search'), experiment.querySelector<HTMLElement>('.trials')];
  if (button instanceof HTMLButtonElement && log) followSearch(button, log, demo);
});
