import { html, nothing, render } from 'lit/html.js';
import { keyed } from 'lit/directives/keyed.js';
import { Play, Trash2 } from 'lucide';
import type { Design } from '../design/design';
import { WorkerEngine } from '../engine/worker-engine';
import { counted } from '../math/units';
import { choice } from '../ui/choice';
import { once } from '../ui/clicks';
import { icon, iconButton } from '../ui/icon';
import { attempt } from '../ui/notices';
import type { Viewer } from '../view/viewer';
import type { Workspace } from '../workspace/workspace';
import './batch.css';
import { Connection } from './connection';
import { Form } from './form';
import { countOf, type Grid, hasEnded, type Host, type Job } from './job';
import { Local } from './local';
import { Replay } from './replay';
import { Report } from './report';

const JOBS_LISTED = 200;
const LIST_EVERY = 3000;
/** One core is left for the stage. */
const WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), 16);

interface Page {
  design: Design;
  viewer: Viewer;
  workspace: Workspace;
}

interface Listed {
  host: Host;
  job: Job;
}

class Panel {
  private readonly changed = () => this.schedule();
  private readonly form = new Form(this.changed);
  private readonly local = new Local(() => new WorkerEngine(), WORKERS);
  private readonly connection = new Connection(() => attempt(this.list()));
  private readonly replay: Replay;
  private jobs: Listed[] = [];
  private report: Report | undefined;
  private prefersLocal = false;
  /** The last order. It has its job once the host has answered. */
  private sent: { grid: Grid; job?: Job } | undefined;
  private isScheduled = false;
  private listings = 0;

  constructor(
    private readonly element: HTMLElement,
    private readonly page: Page,
  ) {
    this.replay = new Replay(page.design, page.viewer.player, page.workspace, this.changed);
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
    const look = () => {
      const { run, take, unbuilt } = viewer.player;
      const now = [take?.design, run?.layout, unbuilt, viewer.palette];
      if (!run || now.every((value, i) => value === seen[i])) return;
      if (!unbuilt || now[0] !== seen[0]) this.form.offer(run.layout.parameters, now[0] !== seen[0]);
      seen = now;
      this.schedule();
    };
    viewer.subscribe(look);
    look();
  }

  /** Shows the newest job if none is on show. A server that does not answer keeps the jobs that it had. */
  private async list(): Promise<void> {
    const listing = ++this.listings;
    const jobsOf = (host: Host) =>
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

  /** The job on show is followed more closely than the list. */
  private latest(listed: Listed): Job {
    return this.report && this.isShown(listed) ? this.report.job : listed.job;
  }

  private show(listed: Listed | undefined): void {
    this.report?.dispose();
    this.report = listed && new Report(listed.host, listed.job, this.replay, this.changed);
    this.schedule();
  }

  private async submit(host: Host): Promise<void> {
    if (this.isUnderWay(host)) return;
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

  /** Whether an order is being sent, or the one in the form is running already, and would only give its results again. */
  private isUnderWay(host: Host): boolean {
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
      render([this.orderView(), this.jobView()], this.element);
      this.report?.draw(this.page.viewer.palette);
    });
  }

  private orderView() {
    const { design, viewer } = this.page;
    const { found } = this.connection;
    const remote = this.prefersLocal ? undefined : found;
    const host = remote?.server ?? this.local;
    const { sweep } = this.form;
    const count = countOf(sweep);
    const most = remote?.health.limits.designs ?? Local.mostDesigns;
    const obstacles: [boolean, string][] = [
      [design.broken || (viewer.player.unbuilt && !design.preview), 'Mend the design first'],
      [Object.keys(sweep).length === 0, 'Choose a parameter'],
      [!this.form.isFilledIn, 'Give each range two numbers, and a whole count'],
      [count > most, `${counted(count, 'design')}; the limit is ${most.toLocaleString('en')}`],
      [this.isUnderWay(host), 'It is under way'],
    ];
    const obstacle = obstacles.find(([applies]) => applies)?.[1];
    const places = [
      ...(found ? [[false, `the server (${found.health.device})`] as const] : []),
      [true, `this browser (${counted(WORKERS, 'worker')})`] as const,
    ];
    const choose = (isLocal: boolean) => {
      this.prefersLocal = isLocal;
      this.schedule();
    };
    const send = once(() => attempt(this.submit(host)));
    return html`<section class="panel" aria-label="New batch">
      ${this.form.view()}
      <div class="send">
        <button type="button" class="button primary" ?disabled=${!!obstacle} @click=${send}>
          ${icon(Play)}Run batch
        </button>
        <span>${obstacle ?? counted(count, 'design')}</span>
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
        ${iconButton('Delete this job', Trash2, () => attempt(this.remove(report)))}
      </div>
      ${keyed(report, report.view())}
    </section>`;
  }
}

/** Fills the Batch tab. */
export function mountBatch(element: HTMLElement, page: Page): Promise<void> {
  return new Panel(element, page).start();
}
