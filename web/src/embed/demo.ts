import { html, nothing, render } from 'lit/html.js';
import type { Layout } from 'pliant-wasm';
import { viewerShortcuts } from '../controls/keys';
import { message, retryOf, doubts } from '../controls/messages';
import { Player } from '../player/player';
import { pickCharts } from '../plots/curves';
import { mountPlots } from '../plots/plots';
import { isKeyConsumed, Shortcuts } from '../ui/shortcuts';
import { legendOf, legendText } from '../view/legend';
import { dark, light } from '../view/palette';
import type { Tool } from '../view/stage';
import { Viewer } from '../view/viewer';
import { type DemoOptions, optionsOf } from './attributes';
import { describeOutcome, describeScene } from './describe';
import { playgroundLink } from './link';
import { emptyPanel, missingScene, slider, transportBar, viewButton } from './panel';
import { PooledEngine } from './pool';
import { SharedDisplay } from './shared-display';

/** The bytes of frames that a demo keeps for scrubbing. A page may have dozens. */
const CAPACITY = 12e6;
/** In seconds. */
const LINGER = 1;

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

const NO_DRAG: Tool = { down: () => false };

/** One scene on show: a player on a shared worker, its viewer and its controls. */
export class Demo {
  readonly engine = new PooledEngine();
  readonly player = new Player(this.engine, CAPACITY);
  /** Of the last build that had no mistake. */
  layout: Layout | undefined;
  options: DemoOptions;

  private readonly panel = emptyPanel();
  private readonly viewer = new Viewer(this.panel.stage, this.player, { display: SharedDisplay, embedded: true });
  private readonly lifetime = new AbortController();
  private failure: string | undefined;
  private link: { key: string; control?: unknown } = { key: '' };
  /** Whether it has had the focus. Only then does it announce results to screen readers. */
  private used = false;

  constructor(
    private readonly host: HTMLElement,
    root: ShadowRoot,
  ) {
    const { panel, viewer, lifetime } = this;
    const { signal } = lifetime;
    this.options = optionsOf(host, undefined);
    root.append(panel.whole);
    viewer.subscribe(() => this.show());
    const freePlots = mountPlots(viewer, panel.charts, (charts) => pickCharts(charts, this.options.plots));

    viewer.inView = false;
    const watcher = new IntersectionObserver((entries) => (viewer.inView = entries[entries.length - 1].isIntersecting));
    watcher.observe(host);
    for (const query of [darkSystem, reducedMotion]) query.addEventListener('change', () => this.restyle(), { signal });
    signal.addEventListener('abort', () => watcher.disconnect());
    signal.addEventListener('abort', freePlots);
    this.listen();
    this.restyle();
  }

  /** Reads the attributes again. */
  restyle(): void {
    const { viewer, player } = this;
    const options = (this.options = optionsOf(this.host, this.layout));
    const isDark = options.theme === 'auto' ? darkSystem.matches : options.theme === 'dark';
    this.panel.whole.dataset.theme = isDark ? 'dark' : 'light';
    viewer.palette = isDark ? dark : light;
    viewer.tool = options.drag ? undefined : NO_DRAG;
    viewer.lockOptions(options.view);
    player.configure({
      speed: options.speed,
      ending: options.loop && !reducedMotion.matches ? 'repeat' : 'stop',
      linger: LINGER,
    });
  }

  /** Plays, unless the reader has asked for less motion. */
  autoplay(): void {
    if (this.options.autoplay && !reducedMotion.matches) this.player.play();
  }

  /** Shows why the scene could not be loaded. */
  fail(reason: string): void {
    this.failure = reason;
    this.show();
  }

  dispose(): void {
    this.lifetime.abort();
    this.viewer.dispose();
    this.panel.whole.remove();
    // `close` fails only if the worker is lost, and then there is nothing left to free.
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
    // Shadow DOM retargets key events, so the page could not tell that a slider has used the key.
    panel.whole.addEventListener(
      'keydown',
      (event) => (event.defaultPrevented || isKeyConsumed(event)) && event.stopPropagation(),
    );
    // A press on the picture gives the keys back to the page.
    panel.stage.addEventListener('pointerdown', () => panel.whole.querySelector<HTMLElement>(':focus')?.blur());
    panel.whole.addEventListener('focusin', () => (this.used = true));

    // Moving a slider starts the run, since a slider with no visible effect looks broken.
    const start = () => reducedMotion.matches || player.play();
    for (const type of ['input', 'change']) panel.sliders.addEventListener(type, start);
  }

  private show(): void {
    const { panel, viewer, player, layout, options, failure } = this;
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

    this.updateLink();
    render(transportBar(player, this.link.control), panel.transport);
    const chosen = options.sliders.flatMap(
      (name) => layout?.parameters.find((parameter) => parameter.name === name) ?? [],
    );
    const sliders = chosen.filter(({ name }) => name !== player.sweep?.name);
    const rows = sliders.map((parameter) => slider(player, parameter));
    render(rows, panel.sliders);
    panel.whole.classList.toggle('alone', sliders.length + options.plots.length === 0);
    const notes = [...options.errors, ...(run ? doubts(run) : [])];
    const warnings = notes.map((note) => html`<p class="warning">${note}</p>`);
    render(warnings, panel.notes);
  }

  /** The link holds the sliders' values, and is compressed asynchronously. */
  private updateLink(): void {
    const { setup, parameters } = this.player;
    const playground = this.host.getAttribute('playground');
    const key = JSON.stringify([playground, parameters]);
    if (typeof setup?.scene !== 'string' || key === this.link.key) return;
    const link = (this.link = { key, control: this.link.control });
    void playgroundLink(this.engine, playground, setup.scene, parameters).then((control) => {
      link.control = control;
      this.viewer.redraw();
    });
  }
}
