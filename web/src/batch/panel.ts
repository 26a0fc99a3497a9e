import { html, nothing, render } from 'lit/html.js';
import { keyed } from 'lit/directives/keyed.js';
import { Play, Trash2 } from 'lucide';
import { WorkerEngine } from '../engine/worker-engine';
import { counted } from '../math/units';
import type { Page } from '../page/page';
import { textButton } from '../ui/button';
import { choice } from '../ui/choice';
import { singleClick } from '../ui/clicks';
import { icon, iconButton } from '../ui/icon';
import { runOrNotify } from '../ui/notices';
import './batch.css';
import { Connection } from './connection';
import { SweepForm } from './form';
import { countOf, type GridRequest, hasEnded, type Job, type JobHost } from './job';
import { LocalHost } from './local';
import { Replay } from './replay';
import { Report } from './report';

const JOBS_LISTED = 200;
const LIST_EVERY = 3000;
/** One core is left for the stage. */
const WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), 16);

interface Listed {
  host: JobHost;
  job: Job;
}

/** The Batch tab. */
export class BatchPanel {
  private readonly changed = () => this.schedule();
  /** For questions about scenes, which must not wait for the run on the stage. */
  private readonly engine = new WorkerEngine();
  private readonly form = new SweepForm(this.engine, this.changed);
  private readonly local = new LocalHost(() => new WorkerEngine(), WORKERS);
  private readonly connection = new Connection(() => runOrNotify(this.list()));
  private readonly replay: Replay;
  private jobs: Listed[] = [];
  private report: Report | undefined;
  private prefersLocal = false;
  /** The last request. `job` is set once the host has answered. */
  private sent: { grid: GridRequest; job?: Job } | undefined;
  private isScheduled = false;
  private listings = 0;

  constructor(
    private readonly element: HTMLElement,
    private readonly page: Page,
  ) {
    this.replay = new Replay(page, this.engine, this.changed);
    this.followStage();
    new ResizeObserver(this.changed).observe(element);
    setInterval(() => element.hidden || document.hidden || void this.list(), LIST_EVERY);
  }

  async start(): Promise<void> {
    await this.connection.connect();
    this.schedule();
  }

  /** The form offers the parameters of the run on show, and the chart takes its colours. */
  private followStage(): void {
    const { viewer } = this.page;
    let seen: unknown[] = [];
    const update = () => {
      const { run, setup, unbuilt } = viewer.player;
      const now = [setup?.design, run?.layout, unbuilt, viewer.palette];
      if (!run || now.every((value, i) => value === seen[i])) return;
      if (!unbuilt || now[0] !== seen[0]) this.form.setParameters(run.layout.parameters, now[0] !== seen[0]);
      seen = now;
      this.schedule();
    };
    viewer.subscribe(update);
    update();
  }

  /** Shows the newest job if none is on show. A server that does not answer keeps the jobs that it had. */
  private async list(): Promise<void> {
    const listing = ++this.listings;
    const jobsOf = (host: JobHost) =>
      host.list(JOBS_LISTED).then(
        (jobs) => jobs.map((job) => ({ host, job })),
        () => this.jobs.filter((listed) => listed.host === host),
      );
    const hosts = [this.connection.found?.server ?? [], this.local].flat();
    const jobs = (await Promise.all(hosts.map(jobsOf))).flat();
    if (listing !== this.listings) return;
    this.jobs = jobs.sort((a, b) => Date.parse(b.job.created) - Date.parse(a.job.created));
    if (!jobs.some((listed) => this.isShown(listed))) this.show(jobs.at(0));
    this.schedule();
  }

  private isShown({ host, job }: Listed): boolean {
    return host === this.report?.host && job.id === this.report.job.id;
  }

  /** The displayed job gets live updates, so it is fresher than its list entry. */
  private latest(listed: Listed): Job {
    return this.report && this.isShown(listed) ? this.report.job : listed.job;
  }

  private show(listed: Listed | undefined): void {
    this.report?.dispose();
    this.report = listed && new Report(listed.host, listed.job, this.replay, this.changed);
    this.schedule();
  }

  private async submit(host: JobHost): Promise<void> {
    if (this.isInProgress(host)) return;
    const grid = { scene: this.page.design.scene, sweep: this.form.sweep };
    this.sent = { grid };
    this.schedule();
    try {
      const listed = { host, job: await host.submit(grid) };
      this.sent = { grid, job: listed.job };
      this.listings++; // A list that is on its way may lack it.
      this.jobs = [listed, ...this.jobs.filter(({ job }) => job.id !== listed.job.id)];
      this.show(listed);
    } catch (error) {
      this.sent = undefined;
      throw error;
    } finally {
      this.schedule();
    }
  }

  /** Whether a request is being sent, or the form's request is already running and would be a duplicate. */
  private isInProgress(host: JobHost): boolean {
    if (!this.sent?.job) return this.sent !== undefined;
    const { grid, job } = this.sent;
    const isSame =
      grid.scene === this.page.design.scene && JSON.stringify(grid.sweep) === JSON.stringify(this.form.sweep);
    const listed = this.jobs.find((each) => each.host === host && each.job.id === job.id);
    return isSame && listed !== undefined && !hasEnded(this.latest(listed));
  }

  private async remove({ host, job }: Listed): Promise<void> {
    const whose = host === this.local ? '' : ' from the server, for everyone';
    if (!confirm(`Delete “${job.title || 'Untitled'}” and its results${whose}?`)) return;
    await host.remove(job.id);
    await this.list();
  }

  /** Results may come by the thousand, so the page is drawn at most once a frame. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    requestAnimationFrame(() => {
      this.isScheduled = false;
      if (this.element.hidden) return;
      render([this.requestView(), this.jobView()], this.element);
      this.report?.draw(this.page.viewer.palette);
    });
  }

  private requestView() {
    const { design, viewer } = this.page;
    const { found } = this.connection;
    const remote = this.prefersLocal ? undefined : found;
    const host = remote?.server ?? this.local;
    const { sweep } = this.form;
    const count = countOf(sweep);
    const most = remote?.health.limits.designs ?? LocalHost.maxDesigns;
    const blockers: [boolean, string][] = [
      [design.broken || (viewer.player.unbuilt && !design.preview), 'Mend the design first'],
      [Object.keys(sweep).length === 0, 'Choose a parameter'],
      [!this.form.isFilledIn, 'Give each range a whole count'],
      [count > most, `${counted(count, 'design')}; the limit is ${most.toLocaleString('en')}`],
      [this.isInProgress(host), 'It is under way'],
    ];
    const blocker = blockers.find(([applies]) => applies)?.[1];
    const places = [
      ...(found ? [[false, `the server (${found.health.device})`] as const] : []),
      [true, `this browser (${counted(WORKERS, 'worker')})`] as const,
    ];
    const choose = (isLocal: boolean) => {
      this.prefersLocal = isLocal;
      this.schedule();
    };
    const send = singleClick(() => runOrNotify(this.submit(host)));
    return html`<section class="panel" aria-label="New batch">
      ${this.form.view()}
      <div class="send">
        ${textButton([icon(Play), 'Run batch'], send, { style: 'primary', disabled: !!blocker })}
        <span>${blocker ?? counted(count, 'design')}</span>
        ${choice('on', places, !remote, choose)}
      </div>
      ${this.connection.view()}
    </section>`;
  }

  private jobView() {
    const { report, jobs } = this;
    if (!report) return nothing;
    const options = jobs.map((listed) => {
      const { title, varied, created, status } = this.latest(listed);
      const when = new Date(created).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });
      const where = listed.host === this.local && 'in this browser';
      const words = [title || 'Untitled', varied.join(' × '), when, where, status !== 'done' && status];
      return [listed, words.filter(Boolean).join(' · ')] as const;
    });
    const current = jobs.find((listed) => this.isShown(listed));
    return html`<section class="panel report" aria-label="Batch results">
      <div class="jobs">
        ${choice<Listed | undefined>('Job', options, current, (listed) => this.show(listed))}
        ${iconButton('Delete this job', Trash2, () => runOrNotify(this.remove(report)))}
      </div>
      ${keyed(report, report.view())}
    </section>`;
  }
}
