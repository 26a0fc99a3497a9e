import { html, nothing, render } from 'lit/html.js';
import type { Variables } from 'pliant-optimiser';
import type { Layout, Parameter } from 'pliant-wasm';
import { numberEntry } from '../controls/number-entry';
import type { Design } from '../design/design';
import { hasRange } from '../engine/parameters';
import { counted, tidy, usualUnit } from '../math/units';
import type { Player } from '../player/player';
import { textButton } from '../ui/button';
import { choice } from '../ui/choice';
import { slider } from '../ui/inputs';
import { chart, unitOf } from './chart';
import { describeValue, type Goal, measureOf, type Reading, readingsOf } from './goal';
import './optimise.css';
import { Optimisation } from './optimisation';
import { Sensitivity } from './sensitivity';
import { sliders } from './sliders';

const FILL_EVALUATIONS = 64;
/** A search that has not converged by then will hardly gain from more. */
const MAX_EVALUATIONS = 2000;
const AIMS = [
  ['maximise', 'Maximise'],
  ['minimise', 'Minimise'],
  ['reach', 'Reach'],
] as const;
const TIMES = [
  [false, 'at the end'],
  [true, 'on average'],
] as const;
const METHODS = [
  ['gradient', 'Follow the gradient'],
  ['cmaes', 'Evolve (CMA-ES)'],
] as const;

/** What the user has picked. It names things, so that it outlasts edits. */
interface Choices {
  term?: string;
  aim: Goal['aim'];
  target?: number;
  averaged: boolean;
  /** Whose material is laid out; none for the sliders. */
  body?: string;
  fixed: ReadonlySet<string>;
  volume: number;
  method: 'gradient' | 'cmaes';
}

const FIRST_CHOICES: Choices = { aim: 'maximise', averaged: false, fixed: new Set(), volume: 0.4, method: 'gradient' };

const SUPERSEDED = 'The stage shows another design now. Keep gives yours the values that were found.';
const CANNOT_KEEP = 'What was varied has been changed since. Undo that edit to keep this result.';

const hint = (text: string) => html`<p class="hint">${text}</p>`;

/** The side panel's tab for optimising the open design. */
export class OptimisePanel {
  private choices = FIRST_CHOICES;
  private search: Optimisation | undefined;
  private readonly sensitivity = new Sensitivity(() => this.draw());
  private drawn: Layout | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly design: Design,
    private readonly player: Player,
  ) {
    design.subscribe((change) => {
      if (change === 'load') this.choices = FIRST_CHOICES;
      this.draw();
    });
    player.subscribe(() => this.layout !== this.drawn && this.draw());
    new MutationObserver(() => this.draw()).observe(element, { attributeFilter: ['hidden'] });
  }

  draw(): void {
    const layout = (this.drawn = this.layout);
    if (this.search?.state === 'closed') this.search = undefined;
    const goal = this.search?.goal ?? (layout && this.goalIn(layout));
    const wantsSensitivities = layout?.parameters.length && !this.element.hidden && !this.bodyIn(layout);
    if (goal && wantsSensitivities && this.search?.state !== 'running')
      this.sensitivity.request(this.design.shown.text, measureOf(goal));
    else this.sensitivity.abort();

    const lack = layout
      ? 'Place a probe on the design. Optimising improves what a probe reads.'
      : 'The design must run before it can be optimised.';
    const content = layout && goal ? this.form(layout, goal) : html`<div class="panel">${hint(lack)}</div>`;
    render([content, this.search ? this.progress(this.search) : nothing], this.element);
  }

  private get layout(): Layout | undefined {
    return this.player.unbuilt ? undefined : this.player.run?.layout;
  }

  private choose(changes: Partial<Choices>): void {
    this.choices = { ...this.choices, ...changes };
    this.draw();
  }

  private goalIn(layout: Layout): Goal | undefined {
    const { term, aim, target = 0, averaged } = this.choices;
    const readings = readingsOf(layout);
    const reading = readings.find((each) => each.term === term) ?? readings.at(0);
    return reading && { reading, aim, target, averaged };
  }

  private bodyIn({ bodies }: Layout): string | undefined {
    return bodies.find(({ name }) => name === this.choices.body)?.name;
  }

  private isVaried(parameter: Parameter): boolean {
    return hasRange(parameter) && !this.choices.fixed.has(parameter.name);
  }

  private variablesIn(layout: Layout): Variables | undefined {
    const { method, volume } = this.choices;
    const body = this.bodyIn(layout);
    if (body !== undefined) return { method: 'fill', body, volume, evaluations: FILL_EVALUATIONS };
    const vary = layout.parameters.filter((parameter) => this.isVaried(parameter)).map(({ name }) => name);
    return vary.length > 0 ? { method, vary, evaluations: MAX_EVALUATIONS } : undefined;
  }

  /** What the stage now reads, to two digits: a first target of the right size. */
  private presentValue({ probe, component, unit }: Reading): number {
    const { size } = usualUnit(unit);
    return tidy(size * Number(((this.player.run?.frame.probes[probe]?.[component] ?? 0) / size).toPrecision(2)));
  }

  private form(layout: Layout, goal: Goal) {
    const variables = this.variablesIn(layout);
    const start = () => {
      if (variables) this.search = new Optimisation(this.design, this.player, goal, variables, () => this.draw());
      this.draw();
    };
    return html`<fieldset ?disabled=${this.search !== undefined}>
        ${this.goalForm(layout, goal)} ${this.variablesForm(layout, goal)}
      </fieldset>
      ${this.search ? nothing : html`<div class="panel search">${textButton('Optimise', start, { style: 'primary', disabled: !variables })}</div>`}`;
  }

  private goalForm(layout: Layout, { reading, aim, target, averaged }: Goal) {
    const readings = readingsOf(layout);
    const aimAt = (next: Goal['aim'], at: Reading) =>
      this.choose({ aim: next, term: at.term, target: this.presentValue(at) });
    const unit = usualUnit(reading.unit);
    const setTarget = (si: number) => this.choose({ target: si });
    const targetField = html`<label class="choice">
      <span>Value</span>
      ${numberEntry(this.player.engine, { label: 'Target', value: target, unit }, setTarget)}${unit.symbol}
    </label>`;
    return html`<section class="panel" aria-label="Goal">
      <h2>Goal</h2>
      ${choice('Aim', AIMS, aim, (next) => aimAt(next, reading))}
      ${choice(
        'Probe',
        readings.map(({ label }, index) => [index, label] as const),
        readings.findIndex(({ term }) => term === reading.term),
        (index) => aimAt(aim, readings[index]),
      )}
      ${choice('When', TIMES, averaged, (next) => this.choose({ averaged: next }))}
      ${aim === 'reach' ? targetField : nothing}
    </section>`;
  }

  private variablesForm(layout: Layout, goal: Goal) {
    const body = this.bodyIn(layout);
    const soft = layout.bodies.filter(({ kind }) => kind === 'soft');
    const options = [
      [undefined, 'Sliders'] as const,
      ...soft.map(({ name }) => [name, `The material of ${name}`] as const),
    ];
    return html`<section class="panel" aria-label="What may change">
      <h2>What may change</h2>
      ${choice<string | undefined>('Vary', options, body, (name) => this.choose({ body: name }))}
      ${body === undefined ? this.slidersForm(layout, goal) : this.volumeForm()}
    </section>`;
  }

  private volumeForm() {
    const percent = Math.round(100 * this.choices.volume);
    const set = (amount: number) => this.choose({ volume: amount / 100 });
    return html`<label class="choice">
        <span>Use</span>
        ${slider('Share of the material', [10, 90, 5], percent, set)} ${percent} %
      </label>
      ${hint('The material starts evenly spread, and gathers where it serves the goal. The curve dips whenever it is pressed to be solid or empty.')}`;
  }

  private slidersForm({ parameters }: Layout, { reading }: Goal) {
    if (parameters.length === 0) return hint('The design has no sliders yet. Make one of any number under Design.');
    const { search, choices } = this;
    const { found } = this.sensitivity;
    const toggle = ({ name }: Parameter) => {
      const fixed = new Set(choices.fixed);
      if (!fixed.delete(name)) fixed.add(name);
      this.choose({ fixed });
    };
    const list = sliders({
      parameters: parameters.map((parameter) => ({ ...parameter, value: this.player.valueFor(parameter) })),
      isVaried: (parameter) => this.isVaried(parameter),
      toggle,
      found: typeof found === 'string' || search?.state === 'running' ? undefined : found,
      unit: reading.unit,
    });
    const legend = found
      ? `A bar shows how ${reading.label} changes when its slider rises by a tenth of its range.`
      : 'Working out how much each slider matters…';
    return [
      choice('Method', METHODS, choices.method, (method) => this.choose({ method })),
      list,
      search?.state === 'running' ? nothing : hint(typeof found === 'string' ? `No sensitivities: ${found}` : legend),
    ];
  }

  private progress(search: Optimisation) {
    const { goal, values, improvements, state, error, hasChanged } = search;
    const best = improvements.at(-1);
    const describe = (trial: number) => describeValue(goal, values[trial], unitOf(search));
    const failures = values.filter((value) => value === undefined).length;
    const tried = `${counted(values.length, 'design')} tried${failures > 0 ? `, of which ${failures} failed` : ''}`;
    const ending =
      state === 'running'
        ? '…'
        : state === 'stopped'
          ? '. Stopped.'
          : hasChanged
            ? '. Finished.'
            : '. None was better.';
    const cure = search.variables.method === 'gradient' ? ' Evolving needs no gradient.' : '';
    const actions = hasChanged
      ? [
          textButton('Keep', () => search.keep(), { style: 'primary', disabled: !search.canKeep }),
          textButton('Undo', () => search.undo()),
        ]
      : textButton('Back', () => search.undo());
    return html`<section class="panel search" aria-label="Search">
      <p class="outcome" ?hidden=${best === undefined}>
        ${goal.reading.label}: ${describe(0)} → <b>${describe(best ?? 0)}</b>
      </p>
      ${chart(search)}
      ${error === undefined ? html`<p class="hint" role="status">${tried}${ending}</p>` : html`<p class="warning" role="alert">${error}${cure}</p>`}
      ${search.superseded ? hint(search.canKeep ? SUPERSEDED : CANNOT_KEEP) : nothing}
      <div>${state === 'running' ? textButton('Stop', () => search.stop()) : actions}</div>
    </section>`;
  }
}
