import { html, nothing, render } from 'lit/html.js';
import { X } from 'lucide';
import type { Estimate, MeasuredCurve, Table } from 'pliant-optimiser';
import type { Layout, Parameter } from 'pliant-wasm';
import { counted, roundQuantity, toDigits, unitOf, withUnit } from '../math/units';
import { filePicker } from '../page/drop';
import type { Page } from '../page/page';
import { extentOf } from '../plots/curves';
import { overlay } from '../plots/overlay';
import { Plot, unitsOf } from '../plots/plot';
import { textButton } from '../ui/button';
import { valueOf } from '../ui/choice';
import { iconButton } from '../ui/icon';
import { checkbox } from '../ui/inputs';
import { runOrNotify } from '../ui/notices';
import { chartOf, dotsOf } from './charts';
import './fit.css';
import { Fitting } from './fitting';

const MAX_CHARTS = 8;

const hint = (text: string) => html`<p class="hint">${text}</p>`;

/** The side panel's tab for fitting the open design's sliders to measurements. */
export class FitPanel {
  readonly fitting: Fitting;
  private readonly plots = new Map<HTMLElement, Plot>();
  private readonly pickFiles = filePicker((files) => runOrNotify(this.fitting.add(files)), '.csv,.tsv,.txt');
  private drawn: unknown[] = [];

  constructor(
    private readonly element: HTMLElement,
    private readonly page: Page,
  ) {
    const { design, viewer } = page;
    this.fitting = new Fitting(design, viewer.player);
    this.fitting.subscribe(() => {
      overlay.curvesOver = dotsOf(this.fitting.measurements?.curves ?? []);
      this.draw();
      viewer.redraw();
    });
    viewer.subscribe(() => this.surroundings.some((part, index) => part !== this.drawn[index]) && this.draw());
    new ResizeObserver(() => this.draw()).observe(element);
  }

  private get surroundings(): unknown[] {
    return [this.fitting.layout, this.page.viewer.palette];
  }

  private draw(): void {
    const { layout, measurements, result } = this.fitting;
    const curves = ((result ?? measurements)?.curves ?? []).slice(0, MAX_CHARTS);
    this.drawn = this.surroundings;
    render(
      html`<div class="fit-form">
          ${this.data()} ${layout && measurements ? this.sliders(layout) : nothing}
          ${curves.map((curve) => this.figure(curve))}
        </div>
        ${layout && measurements ? this.actions(layout) : nothing}`,
      this.element,
    );

    for (const [place, plot] of this.plots) if (!place.isConnected && this.plots.delete(place)) plot.dispose();
    this.element.querySelectorAll<HTMLElement>('.plot').forEach((place, index) => {
      const plot = this.plots.get(place) ?? new Plot(place, () => undefined);
      this.plots.set(place, plot);
      const chart = chartOf(curves[index]);
      const [, end] = extentOf(chart.curves, 'x');
      plot.draw(chart, unitsOf(chart, end), end, this.page.viewer.palette);
    });
  }

  private data() {
    const { layout, tables, measurements, result, error } = this.fitting;
    const probe = layout?.probes.at(0);
    const example = probe ? `${probe.name}${probe.size > 1 ? '.y' : ''}` : 'tip.y';
    const introduction = `Drop a CSV file on a plot. Its columns are named after probes, as in “${example} (${probe?.unit ?? 'mm'})”, beside one for t or for a slider.`;
    const warnings = (result ?? measurements)?.warnings ?? [];
    return html`<section class="panel" aria-label="Measurements">
      <header class="row">
        <h2>Measurements</h2>
        ${textButton('Add a file', this.pickFiles)}
      </header>
      ${tables.length === 0 ? hint(introduction) : tables.map((table) => this.table(table, example))}
      ${tables.length > 0 && !layout ? hint('The design must run before it can be fitted.') : nothing}
      ${error === undefined || measurements ? nothing : html`<p class="warning" role="alert">${error}</p>`}
      ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
    </section>`;
  }

  private table(table: Table, example: string) {
    const { fitting } = this;
    const replace = (...others: Table[]) =>
      fitting.read(fitting.tables.flatMap((each) => (each === table ? others : [each])));
    const setMaps = (event: Event) => {
      const maps = valueOf(event).split(';');
      replace({ ...table, maps: maps.map((map) => map.trim()).filter(Boolean) });
    };
    return html`<div class="fit-table" role="group" aria-label=${table.name}>
      <div class="row"><b>${table.name}</b>${iconButton(`Remove ${table.name}`, X, () => replace())}</div>
      <label class="choice" title="Makes t, a probe or a slider of columns that have other names">
        <span>Maps</span>
        <input
          type="text"
          spellcheck="false"
          autocapitalize="off"
          placeholder="${example} = -column; t = t - 0.5 s"
          .value=${table.maps.join('; ')}
          @change=${setMaps}
        />
      </label>
    </div>`;
  }

  private figure(curve: MeasuredCurve) {
    const { file, settings, x, simulated, rms, unit } = curve;
    const source = [this.fitting.tables.length > 1 ? file : '', settings].filter(Boolean).join(', ');
    return html`<figure>
      <figcaption class="row">
        <span><b>${chartOf(curve).title}</b> ${source}</span>
        ${simulated.length > 0 ? `rms misfit ${roundQuantity(rms, unit)}` : counted(x.length, 'value')}
      </figcaption>
      <div class="plot"></div>
    </figure>`;
  }

  private sliders({ parameters }: Layout) {
    const { fitting } = this;
    const { progress, result } = fitting;
    const row = (parameter: Parameter) => {
      const { name, label } = parameter;
      const unit = unitOf(parameter);
      const isIt = (estimate: Estimate) => estimate.name === name;
      const value = progress?.find(isIt)?.value ?? this.page.viewer.player.valueFor(parameter);
      const error = result?.estimates.find(isIt)?.error;
      const margin = error === undefined ? '' : ` ± ${Number.isFinite(error) ? toDigits(error / unit.size, 2) : '?'}`;
      const choose = (varied: boolean) => fitting.choose(parameter, varied);
      return html`<label class="row fit-slider">
        ${checkbox(`Fit ${name}`, fitting.isVaried(parameter), choose, progress !== undefined)}
        <span>${label}</span>
        <output>${withUnit(toDigits(value / unit.size, 5) + margin, unit)}</output>
      </label>`;
    };
    return html`<section class="panel" aria-label="What to fit">
      <h2>What to fit</h2>
      ${parameters.length > 0 ? parameters.map(row) : hint('The design has no sliders yet. Make one of any number under Design.')}
    </section>`;
  }

  private actions({ parameters }: Layout) {
    const { fitting } = this;
    const { progress, result, error } = fitting;
    const start = parameters.some((parameter) => fitting.isVaried(parameter)) ? 'Fit' : 'Compare';
    return html`<section class="panel fit-actions" aria-label="Fit">
      <p role="status">${progress ? 'Fitting…' : result?.verdict.join(' ')}</p>
      ${error === undefined ? nothing : html`<p class="warning" role="alert">${error}</p>`}
      <div class="row">
        ${progress ? textButton('Stop', () => fitting.stop()) : textButton(start, () => fitting.fit(), { style: 'primary' })}
        ${fitting.canUndo ? textButton('Undo the fit', () => this.page.design.undo()) : nothing}
      </div>
    </section>`;
  }
}
