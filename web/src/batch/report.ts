import { html, nothing } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import { Check, Download } from 'lucide';
import type { Layout } from 'pliant-wasm';
import { newId } from '../engine/protocol';
import { WorkerEngine } from '../engine/worker-engine';
import { namedUnit } from '../math/units';
import { fileName, offerDownload } from '../storage/files';
import { textButton } from '../ui/button';
import { choice } from '../ui/choice';
import { singleClick } from '../ui/clicks';
import { icon } from '../ui/icon';
import { runOrNotify } from '../ui/notices';
import { cssColour, type Palette, VIRIDIS } from '../view/palette';
import { type Axis, Chart, type ChartData, valueSpan } from './chart';
import { type Column, digitsOf, extentOf, formatValues, headingOf, numberColumns } from './columns';
import type { Job, JobHost, JobRequest, JobUpdate, Result } from './job';
import { hasEnded, sourceOf, variedIn } from './job';
import type { Replay } from './replay';
import { ResultTable } from './table';

const INDEX: Column = { name: 'design', key: 'index', isProbe: false, unit: namedUnit(''), read: ({ index }) => index };

/** The first probe. Of a vector, the component that varies more. */
function firstToShow(probes: Column[], results: readonly Result[]): Column | undefined {
  const spread = ({ read }: Column) => extentOf(results, read).reduce((low, high) => high - low);
  return probes.at(probes.at(0)?.name.endsWith('.x') && spread(probes[1]) > spread(probes[0]) ? 1 : 0);
}

function legend(figure: ChartData) {
  const [low, high] = valueSpan(figure).map((end) => digitsOf(figure.value, end));
  const background = `linear-gradient(to right, ${VIRIDIS.map(cssColour).join()})`;
  return html`<p class="scale">
    ${headingOf(figure.value)} <span>${low}</span><i style=${styleMap({ background })}></i>${high}
  </p>`;
}

/** One job on show: its progress, its chart and its table. */
export class Report {
  private readonly results: Result[] = [];
  private readonly aborter = new AbortController();
  private readonly chart = new Chart((result) => this.pick(result));
  private readonly table: ResultTable;
  private request: JobRequest | undefined;
  private layout: Layout | undefined;
  private needsLayout = true;
  private columns: Column[] | undefined;
  private figure: ChartData | undefined;
  private warning: string | undefined;
  private selected: Result | undefined;
  /** The keys of the columns that the user chose. An empty `y` is none. */
  private chosen: { value?: string; x?: string; y?: string } = {};

  constructor(
    readonly host: JobHost,
    public job: Job,
    private readonly replay: Replay,
    private readonly changed: () => void,
  ) {
    this.table = new ResultTable((result) => this.pick(result), changed);
    this.follow().catch((error: unknown) => this.onUpdate({ results: [], warning: (error as Error).message }));
  }

  dispose(): void {
    this.aborter.abort();
    this.chart.dispose();
  }

  view() {
    const { job, host, results, selected } = this;
    const columns = (this.columns ??= numberColumns(job.varied, results, this.layout));
    const download = async () => offerDownload(await host.csv(job.id), fileName(`${job.title} batch`, 'csv'));
    const warning = job.error ?? this.warning;
    const csvButton = textButton(
      [icon(Download), 'CSV'],
      singleClick(() => runOrNotify(download())),
      { label: 'Download CSV', disabled: results.length === 0 },
    );
    return html`
      <div class="progress">
        <progress aria-label="Progress" .value=${job.progress}></progress>
        <span role="status"
          >${results.length.toLocaleString('en')} of ${job.total.toLocaleString('en')}, ${job.status}</span
        >
        ${hasEnded(job) ? nothing : textButton('Cancel', () => runOrNotify(host.cancel(job.id)))} ${csvButton}
      </div>
      ${warning ? html`<p class="trouble" role="alert">${warning}</p>` : nothing} ${this.figureView(columns)}
      ${
        results.length === 0
          ? nothing
          : [this.caption(columns), this.table.view(results, columns, this.request?.scenes !== undefined, selected)]
      }
    `;
  }

  /** Call after `view` has been rendered, since the chart needs its element's size. */
  draw(palette: Palette): void {
    if (this.figure) this.chart.draw(this.figure, palette);
  }

  private async follow(): Promise<void> {
    this.request = await this.host.request(this.job.id);
    await this.host.follow(this.job.id, (update) => this.onUpdate(update), this.aborter.signal);
  }

  private onUpdate({ job = this.job, results, warning }: JobUpdate): void {
    this.job = job;
    this.warning = warning;
    for (const result of results) this.results.push(result);
    if (results.length > 0) this.columns = undefined;
    const sample = this.needsLayout && results.find(({ steps }) => steps > 0);
    if (sample) void this.loadUnits(sample);
    this.changed();
  }

  /** Results have only numbers, in SI. The core knows their units, from any design that can be built. */
  private async loadUnits(sample: Result): Promise<void> {
    if (!this.request) return;
    this.needsLayout = false;
    const scene = JSON.stringify(sourceOf(this.request, this.job, sample.index));
    const engine = new WorkerEngine();
    const runs = await engine
      .call('open', { id: newId(), scene, variants: [variedIn(this.job, sample)] })
      .catch(() => []);
    engine.interrupt();
    this.layout = runs.at(0)?.layout;
    this.columns = undefined;
    this.changed();
  }

  private pick(result: Result): void {
    this.selected = result;
    if (this.request) runOrNotify(this.replay.play(sourceOf(this.request, this.job, result.index), this.job, result));
    this.changed();
  }

  private caption(columns: Column[]) {
    const { selected } = this;
    if (!selected) return html`<p class="caption">Click a result to replay it.</p>`;
    const varied = columns.filter(({ isProbe }) => !isProbe);
    const values = formatValues(varied, selected);
    return html`<p class="caption">
      Design ${selected.index}${values && `: ${values}`}.
      ${selected.status === 'ok' ? nothing : html`<span class="trouble">${selected.status}</span>`}
      ${this.replay.hasMatched(selected) ? html`<span class="match">${icon(Check)}Replayed to the last bit</span>` : nothing}
    </p>`;
  }

  private figureView(columns: Column[]) {
    const { request, results, chosen, selected } = this;
    const probes = columns.filter(({ isProbe }) => isProbe);
    const value = probes.find(({ key }) => key === chosen.value) ?? firstToShow(probes, results);
    this.figure = undefined;
    if (!value || !request) {
      const hasRun = results.some(({ steps }) => steps > 0);
      return hasRun ? html`<p>This design has no probes, so there is nothing to plot.</p>` : nothing;
    }

    const isGrid = !request.table && !request.scenes;
    const varied = columns.filter(({ isProbe }) => !isProbe);
    const axes: Axis[] = [
      ...varied.map((axis) => ({ ...axis, range: request.sweep?.[axis.name] })),
      ...(isGrid && varied.length > 0 ? [] : [INDEX]),
    ];
    const x = axes.find(({ key }) => key === chosen.x) ?? axes[0];
    const others = isGrid ? axes.filter((axis) => axis !== x) : [];
    const y = chosen.y === '' ? undefined : (others.find(({ key }) => key === chosen.y) ?? others.at(0));
    // A grid with more axes than the chart is sliced through the selected design.
    const fixed = others.filter((axis) => axis !== y);
    const through = selected ?? results[0];
    const cut = results.filter((result) => fixed.every(({ read }) => read(result) === read(through)));
    this.figure = { results: cut, value, x, y, joined: isGrid, selected };

    const menu = (label: string, role: keyof typeof chosen, list: Column[], current?: Column) => {
      const options = list.map(({ key, name }) => [key, name] as const);
      return choice(label, role === 'y' ? [...options, ['', 'nothing']] : options, current?.key ?? '', (key) => {
        chosen[role] = key;
        this.changed();
      });
    };
    return html`
      <div class="axes">
        ${menu('Show', 'value', probes, value)} ${axes.length > 1 ? menu('along', 'x', axes, x) : nothing}
        ${others.length > 0 ? menu('and', 'y', others, y) : nothing}
        ${fixed.length > 0 ? html`<span>at ${formatValues(fixed, through)}</span>` : nothing}
      </div>
      ${this.chart.element} ${y ? legend(this.figure) : nothing}
    `;
  }
}
