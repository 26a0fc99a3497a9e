import { html, nothing, render } from 'lit/html.js';
import { SkipBack } from 'lucide';
import type { Layout } from 'pliant-wasm';
import { viewerShortcuts } from '../controls/keys';
import { doubts, message, problemCard, retryOf } from '../controls/messages';
import { playButton, timeline } from '../controls/transport';
import { Player } from '../player/player';
import { mountPlots } from '../plots/plots';
import { iconButton } from '../ui/icon';
import { isKeyConsumed, Shortcuts } from '../ui/shortcuts';
import { legendOf, legendText } from '../view/legend';
import { dark, light } from '../view/palette';
import type { Tool } from '../view/stage';
import { Viewer } from '../view/viewer';
import { type DemoOptions, optionsOf } from './attributes';
import { describeOutcome, describeScene } from './describe';
import { playgroundLink } from './link';
import { slider, viewButton } from './panel';
import { PooledEngine } from './pool';
import { SharedDisplay } from './shared-display';

/** The bytes of frames that a demo keeps for scrubbing. A page may have dozens. */
const CAPACITY = 12e6;
/** In seconds. */
const LINGER = 1;

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

const NO_DRAG: Tool = { down: () => false };

const div = (className: string, role: string | null = null) =>
  Object.assign(document.createElement('div'), { className, role });

/** One scene on show: a player on a shared worker, its viewer and its controls. */
export class Demo {
  readonly engine = new PooledEngine();
  readonly player = new Player(this.engine, CAPACITY);
  /** Of the last build that had no mistake. */
  layout: Layout | undefined;
  options: DemoOptions;

  private readonly whole = div('demo', 'group');
  private readonly stage = div('stage', 'img');
  private readonly charts = div('charts');
  private readonly viewer = new Viewer(this.stage, this.player, { display: SharedDisplay, embedded: true });
  private failure: string | undefined;
  private link: { key: string; control?: unknown } = { key: '' };
  /** Whether it has had the focus. Only then does it announce results to screen readers. */
  private used = false;

  constructor(
    private readonly host: HTMLElement,
    root: ShadowRoot,
  ) {
    const { viewer } = this;
    this.options = optionsOf(host, undefined);
    root.append(this.whole);
    viewer.subscribe(() => this.show());
    mountPlots(viewer, this.charts, { given: () => this.options.plots });

    viewer.inView = false;
    const watcher = new IntersectionObserver((entries) => (viewer.inView = entries[entries.length - 1].isIntersecting));
    watcher.observe(host);
    viewer.onDispose(() => watcher.disconnect());
    for (const query of [darkSystem, reducedMotion])
      query.addEventListener('change', () => this.restyle(), { signal: viewer.signal });
    this.listen();
    this.restyle();
    this.show();
  }

  /** Reads the attributes again. */
  restyle(): void {
    const { viewer, player } = this;
    const options = (this.options = optionsOf(this.host, this.layout));
    const isDark = options.theme === 'auto' ? darkSystem.matches : options.theme === 'dark';
    this.whole.dataset.theme = isDark ? 'dark' : 'light';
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
    this.viewer.dispose();
    this.whole.remove();
    // `close` fails only if the worker is lost, and then there is nothing left to free.
    void this.player
      .close()
      .catch(() => undefined)
      .then(() => this.engine.release());
  }

  private listen(): void {
    const { whole, stage } = this;
    const shortcuts = new Shortcuts();
    shortcuts.add(...viewerShortcuts(this.viewer));
    stage.addEventListener('keydown', shortcuts.handle);
    // Shadow DOM retargets key events, so the page could not tell that a slider has used the key.
    whole.addEventListener(
      'keydown',
      (event) => (event.defaultPrevented || isKeyConsumed(event)) && event.stopPropagation(),
    );
    // A press on the picture gives the keys back to the page.
    stage.addEventListener('pointerdown', () => whole.querySelector<HTMLElement>(':focus')?.blur());
    whole.addEventListener('focusin', () => (this.used = true));
  }

  private show(): void {
    const { whole, stage, viewer, player, layout, options, failure } = this;
    const { problem, run } = player;
    const legend = legendText(legendOf(viewer.picture, viewer.palette));
    const description = this.host.getAttribute('alt') ?? (layout ? describeScene(layout) : 'No scene is on show.');
    whole.ariaLabel = layout?.title ? `Simulation: ${layout.title}` : 'Simulation';
    stage.ariaLabel = description;
    whole.classList.toggle('blank', !layout);

    const problems = [
      failure && problemCard('The scene could not be loaded', failure),
      viewer.problem && message(viewer.problem),
      problem && message(problem, retryOf(player)),
    ];
    const chosen = options.sliders.flatMap(
      (name) => layout?.parameters.find((parameter) => parameter.name === name) ?? [],
    );
    const sliders = chosen.filter(({ name }) => name !== player.sweep?.name);
    whole.classList.toggle('alone', sliders.length + options.plots.length === 0);
    // Moving a slider starts the run, since a slider with no visible effect looks broken.
    const start = () => reducedMotion.matches || player.play();
    const notes = [...options.errors, ...(run ? doubts(run) : [])];
    this.updateLink();

    const panel = html`<div class="columns">
        <div class="main">
          <div class="window">
            ${stage}
            <div class="over-stage">
              ${layout ? viewButton(viewer) : nothing}
              <p class="unseen">${legend}</p>
              <p class="unseen" role="status" aria-live=${this.used ? 'polite' : 'off'}>
                ${player.finished ? describeOutcome(player) : ''}
              </p>
              <div class="problems" role="alert">${problems}</div>
            </div>
          </div>
          <div class="transport row">
            ${playButton(player)} ${iconButton('Reset', SkipBack, () => player.reset())} ${timeline(player)}
            ${this.link.control}
          </div>
        </div>
        <div class="side">
          <div class="sliders" @input=${start} @change=${start}>${sliders.map((each) => slider(player, each))}</div>
          ${this.charts}
        </div>
      </div>
      <div class="notes">${notes.map((note) => html`<p class="warning">${note}</p>`)}</div>`;
    render(panel, whole);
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
