import { html, nothing, render } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import { tracedIn } from '../engine/quantities';
import type { Player } from '../player/player';
import type { Viewer } from '../view/viewer';
import { caption, chooser, lettersOf } from './caption';
import { type Axes, type Chart, chartsOf, type Curve, TIME } from './curves';
import { Plot, type Units, unitsOf } from './plot';
import './plots.css';

/** Curves are drawn again no sooner than this many milliseconds, since a long run's take a while. */
const INTERVAL = 60;
/** The width that the choice of axes asks for. */
const CHOOSER_LETTERS = 46;

export interface PlotOptions {
  /** The plots that the reader starts from. By default, each probe and each state against time. */
  given?: () => readonly Axes[];
  /**
   * More curves to lay over a chart, such as measurements. They are drawn anew at `viewer.redraw()` if their arrays
   * are others than before.
   */
  extra?: (chart: Chart) => Curve[];
}

/** As a demo's attribute `plots` writes it. */
const nameOf = ({ y, x }: Axes) => (x === TIME ? y : `${y}:${x}`);

function tracesOf({ recording }: Player): Axes[] {
  return recording ? tracedIn(recording.layouts[0]).map(({ name }) => ({ y: name, x: TIME })) : [];
}

/** The time axis doubles when a run outlasts it. */
function durationOf({ recording }: Player): number {
  const { dt, steps } = recording?.layouts[0] ?? { dt: 1, steps: 1 };
  const doublings = Math.max(Math.ceil(Math.log2((recording?.latest.step ?? 0) / steps)), 0);
  return dt * steps * 2 ** doublings;
}

/** Live plots, whose axes the reader may choose. They go with the viewer. */
export function mountPlots(viewer: Viewer, element: HTMLElement, { given, extra }: PlotOptions = {}): void {
  const { player } = viewer;
  const plots = new Map<Element, Plot>();
  const seek = (time: number) => player.seek(Math.round(time / (viewer.layout?.dt ?? 1)));
  /** What the reader has put in the place of a given plot, by its name. */
  const chosen = new Map<string, Axes[]>();
  /** The figure whose axes are being chosen. */
  let choosing: number | undefined;
  let drawn: unknown[] = [];
  let titles = '';
  let design: number | undefined;
  let units: Units[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** A choice of something that the scene no longer has gives way to the given plot. */
  function figuresFor(original: Axes) {
    const valid = chosen.get(nameOf(original))?.filter((axes) => chartsOf(player, axes).length > 0) ?? [];
    const own = valid.length > 0 ? valid : [original];
    return own.flatMap((axes, index) => {
      const replace = (others: Axes[]) => {
        chosen.set(nameOf(original), [...own.slice(0, index), ...others, ...own.slice(index + 1)]);
        // The choice goes on in a plot that is added, and ends with one that is removed.
        if (others.length === 1) update();
        else choose(others.length > 1 ? (choosing ?? 0) + 1 : undefined);
      };
      return chartsOf(player, axes).map((run) => {
        const added = extra?.(run) ?? [];
        const chart = { ...run, curves: [...run.curves, ...added] };
        return { chart, added, axes, replace, removable: own.length > 1 };
      });
    });
  }

  /** The keyboard's focus follows. */
  function choose(index: number | undefined): void {
    const focused = index ?? choosing ?? 0;
    choosing = index;
    update();
    const figures = [...element.querySelectorAll('figure')];
    const figure = figures.at(focused) ?? figures.at(-1);
    figure?.querySelector<HTMLElement>('select, button')?.focus();
    figure?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  function update(): void {
    // The strip stays while a mistake is mended, so that the stage keeps its size.
    element.classList.toggle('outdated', player.unbuilt);
    if (player.unbuilt && viewer.layout?.bodies.length && design === player.setup?.design) return;
    if (design !== player.setup?.design && !given) chosen.clear();
    if (design !== player.setup?.design) choosing = undefined;
    design = player.setup?.design;
    const { palette } = viewer;
    const figures = (given?.() ?? tracesOf(player)).flatMap(figuresFor);
    const charts = figures.map(({ chart }) => chart);
    const added = figures.flatMap((figure) => figure.added.flatMap(({ x, y }) => [x, y]));
    const state = [
      player.recording?.latest,
      palette,
      element.clientWidth,
      element.clientHeight,
      choosing,
      added.length,
      ...added,
    ];
    const before = titles;
    titles = String(charts.map(({ title }) => title));
    const due = titles !== before || (!timer && state.some((part, index) => part !== drawn[index]));
    if (due) units = charts.map((chart) => unitsOf(chart, durationOf(player)));

    const quantities = [...(player.recording?.histories[0].quantities.values() ?? [])];
    const figure = ({ chart, axes, replace, removable }: (typeof figures)[number], index: number) => {
      const letters = index === choosing ? CHOOSER_LETTERS : lettersOf(chart);
      const heading =
        index === choosing
          ? chooser(axes, quantities, { replace, removable, close: () => choose(undefined) })
          : caption(chart, units[index].y, palette, player.runs.length > 1, () => choose(index));
      return html`<figure
        aria-label=${chart.title}
        data-plot=${nameOf(axes)}
        style=${styleMap({ '--letters': letters })}
      >
        ${heading}
        <div class="plot"></div>
      </figure>`;
    };
    render(charts.length > 0 ? html`<div class="plots">${figures.map(figure)}</div>` : nothing, element);

    for (const [place, plot] of plots) if (!place.isConnected && plots.delete(place)) plot.dispose();
    element.querySelectorAll<HTMLElement>('.plot').forEach((place, index) => {
      const plot = plots.get(place) ?? new Plot(place, seek);
      plots.set(place, plot);
      if (due) plot.draw(charts[index], units[index], durationOf(player), palette);
      plot.showMoment(charts[index], player.reviewing, palette);
    });
    if (!due) return;
    drawn = state;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      update();
    }, INTERVAL);
  }

  viewer.subscribe(update);
  viewer.redrawOnResize(element);
  viewer.onDispose(() => {
    clearTimeout(timer);
    for (const plot of plots.values()) plot.dispose();
  });
}
