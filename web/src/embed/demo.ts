import { html, nothing, render } from 'lit/html.js';
import type { Layout } from 'pliant-wasm';
import { viewerShortcuts } from '../controls/keys';
import { message, retryOf, unconverged } from '../controls/messages';
import { Player } from '../player/player';
import { pickCharts } from '../plots/curves';
import { mountPlots } from '../plots/plots';
import { isTaken, Shortcuts } from '../ui/shortcuts';
import { legendOf, legendText } from '../view/legend';
import { dark, light } from '../view/palette';
import type { Tool } from '../view/stage';
import { Viewer } from '../view/viewer';
import { type Look, lookOf } from './attributes';
import { describeOutcome, describeScene } from './describe';
import { exitTo } from './link';
import { emptyPanel, missingScene, slider, transportBar, viewButton } from './panel';
import { Lease } from './pool';
import { SharedScreen } from './shared-screen';

/** The bytes of frames that a demo keeps for scrubbing. A page may have dozens. */
const CAPACITY = 12e6;
/** In seconds. */
const LINGER = 1;

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
const stillness = matchMedia('(prefers-reduced-motion: reduce)');

const NO_DRAG: Tool = { down: () => false };

/** One scene on show: a player on a shared worker, its viewer and its controls. */
export class Demo {
  readonly engine = new Lease();
  readonly player = new Player(this.engine, CAPACITY);
  /** Of the last build that had no mistake. */
  layout: Layout | undefined;
  look: Look;

  private readonly panel = emptyPanel();
  private readonly viewer = new Viewer(this.panel.stage, this.player, { display: SharedScreen, guest: true });
  private readonly lifetime = new AbortController();
  private failure: string | undefined;
  private exit: { key: string; control?: unknown } = { key: '' };
  /** Whether the reader has used it. Only then does it speak up. */
  private used = false;

  constructor(
    private readonly host: HTMLElement,
    root: ShadowRoot,
  ) {
    const { panel, viewer, lifetime } = this;
    const { signal } = lifetime;
    this.look = lookOf(host, undefined);
    root.append(panel.whole);
    viewer.subscribe(() => this.show());
    const freePlots = mountPlots(viewer, panel.charts, (charts) => pickCharts(charts, this.look.plots));

    viewer.inView = false;
    const watcher = new IntersectionObserver((entries) => (viewer.inView = entries[entries.length - 1].isIntersecting));
    watcher.observe(host);
    for (const query of [darkSystem, stillness]) query.addEventListener('change', () => this.restyle(), { signal });
    signal.addEventListener('abort', () => watcher.disconnect());
    signal.addEventListener('abort', freePlots);
    this.listen();
    this.restyle();
  }

  /** Reads the attributes again. */
  restyle(): void {
    const { viewer, player } = this;
    const look = (this.look = lookOf(this.host, this.layout));
    const isDark = look.theme === 'auto' ? darkSystem.matches : look.theme === 'dark';
    this.panel.whole.dataset.theme = isDark ? 'dark' : 'light';
    viewer.palette = isDark ? dark : light;
    viewer.tool = look.drag ? undefined : NO_DRAG;
    viewer.insist(look.options);
    player.configure({
      speed: look.speed,
      ending: look.loop && !stillness.matches ? 'repeat' : 'stop',
      linger: LINGER,
    });
  }

  /** Plays, unless the reader has asked for less motion. */
  autoplay(): void {
    if (this.look.autoplay && !stillness.matches) this.player.play();
  }

  /** There is no scene to show. */
  fail(reason: string): void {
    this.failure = reason;
    this.show();
  }

  dispose(): void {
    this.lifetime.abort();
    this.viewer.dispose();
    this.panel.whole.remove();
    // If the worker is lost, so is all that it held.
    void this.player
      .close()
      .catch(() => undefined)
      .then(() => this.engine.release());
  }

  private listen(): void {
    const { panel, player } = this;
    const shortcuts = new Shortcuts();
    shortcuts.add(...viewerShortcuts(this.viewer));
    panel.stage.addEventListener('keydown', shortcuts.handle);
    // To the page, a key comes from the whole element. It could not tell that a slider has used it.
    panel.whole.addEventListener(
      'keydown',
      (event) => (event.defaultPrevented || isTaken(event)) && event.stopPropagation(),
    );
    // A press on the picture gives the keys back to the page.
    panel.stage.addEventListener('pointerdown', () => panel.whole.querySelector<HTMLElement>(':focus')?.blur());
    panel.whole.addEventListener('focusin', () => (this.used = true));

    // A slider that moves nothing looks broken.
    const start = () => stillness.matches || player.play();
    for (const type of ['input', 'change']) panel.sliders.addEventListener(type, start);
  }

  private show(): void {
    const { panel, viewer, player, layout, look, failure } = this;
    const { problem, run } = player;
    const legend = legendText(legendOf(viewer.picture, viewer.palette));
    const description = this.host.getAttribute('alt') ?? (layout ? describeScene(layout) : 'No scene is on show.');
    panel.whole.ariaLabel = layout?.title ? `Simulation: ${layout.title}` : 'Simulation';
    panel.stage.ariaLabel = description;
    panel.whole.classList.toggle('blank', !layout);

    const problems = [
      failure && missingScene(failure),
      viewer.problem && message(viewer.problem),
      problem && message(problem, retryOf(player)),
    ];
    render(
      html`${layout ? viewButton(viewer) : nothing}
        <p class="unseen">${legend}</p>
        <p class="unseen" role="status" aria-live=${this.used ? 'polite' : 'off'}>
          ${player.finished ? describeOutcome(player) : ''}
        </p>
        <div class="problems" role="alert">${problems}</div>`,
      panel['over-stage'],
    );

    this.findExit();
    render(transportBar(player, this.exit.control), panel.transport);
    const chosen = look.sliders.flatMap(
      (name) => layout?.parameters.find((parameter) => parameter.name === name) ?? [],
    );
    const sliders = chosen.filter(({ name }) => name !== player.sweep?.name);
    render(
      sliders.map((parameter) => slider(player, parameter)),
      panel.sliders,
    );
    panel.whole.classList.toggle('alone', sliders.length + look.plots.length === 0);
    const notes = [...look.mistakes, ...(run ? unconverged(run) : [])];
    render(
      notes.map((note) => html`<p class="warning">${note}</p>`),
      panel.notes,
    );
  }

  /** The link holds the sliders' values, and takes a moment to pack. */
  private findExit(): void {
    const { take, parameters } = this.player;
    const playground = this.host.getAttribute('playground');
    const key = JSON.stringify([playground, parameters]);
    if (typeof take?.scene !== 'string' || key === this.exit.key) return;
    const exit = (this.exit = { key, control: this.exit.control });
    void exitTo(playground, take.scene, parameters).then((control) => {
      exit.control = control;
      this.viewer.redraw();
    });
  }
}
