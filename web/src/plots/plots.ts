import { html, nothing, render } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import { swatch } from '../controls/readouts';
import { formatIn, inUnit, type Unit } from '../math/units';
import type { Player } from '../player/player';
import { type Palette, seriesColour } from '../view/palette';
import type { Viewer } from '../view/viewer';
import { AXES, type Chart, chartsOf } from './curves';
import { Plot, unitOf } from './plot';
import './plots.css';

/** Curves are drawn again no sooner than this many milliseconds, since a long run's take a while. */
const INTERVAL = 60;

function caption({ title, probe, readings, curves }: Chart, unit: Unit, palette: Palette, swept: boolean) {
  const reading = (value: number, index: number) =>
    html`<span>${swatch(seriesColour(palette, index))}${swept ? '' : `${AXES[index]} `}${inUnit(value, unit)}</span> `;
  const note = swept
    ? unit.symbol
    : curves.some(({ ghost }) => ghost)
      ? html`<i class="ghost" title="The last run"></i><span>last run</span>`
      : '';
  return html`<figcaption title="${title}: ${probe.type.replaceAll('_', ' ')}">
    <b>${title} <small>${note}</small></b>
    <span class="reading">
      ${readings.length > 1 ? [readings.map(reading), swept ? '' : unit.symbol] : formatIn(readings, unit)}
    </span>
  </figcaption>`;
}

/** About how long its caption is, whatever the values. */
function lettersOf({ title, readings }: Chart): number {
  return Math.min(title.length, 24) + 4 + (readings.length > 2 ? 8 : 9.5) * readings.length;
}

/** The time axis doubles when a run outlasts it. */
function durationOf({ recording }: Player): number {
  const { dt, steps } = recording?.layouts[0] ?? { dt: 1, steps: 1 };
  const doublings = Math.max(Math.ceil(Math.log2((recording?.latest.step ?? 0) / steps)), 0);
  return dt * steps * 2 ** doublings;
}

/** A live plot of each probe, or of the charts that `pick` gives. They go with the viewer. */
export function mountPlots(viewer: Viewer, element: HTMLElement, pick = (all: Chart[]) => all): void {
  const { player } = viewer;
  const plots = new Map<Element, Plot>();
  const seek = (time: number) => player.seek(Math.round(time / (viewer.layout?.dt ?? 1)));
  let drawn: unknown[] = [];
  let design: number | undefined;
  let units: Unit[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function update(): void {
    // The strip stays while a mistake is mended, so that the stage keeps its size.
    element.classList.toggle('outdated', player.unbuilt);
    if (player.unbuilt && viewer.layout?.bodies.length && design === player.setup?.design) return;
    design = player.setup?.design;
    const { palette } = viewer;
    const charts = pick(chartsOf(player));
    const state = [
      player.recording?.latest,
      palette,
      element.clientWidth,
      element.clientHeight,
      String(charts.map(({ title }) => title)),
    ];
    const due = state.some((part, index) => part !== drawn[index]) && (!timer || units.length !== charts.length);
    if (due) units = charts.map(unitOf);

    const figure = (chart: Chart, index: number) =>
      html`<figure aria-label=${chart.title} style=${styleMap({ '--letters': lettersOf(chart) })}>
        ${caption(chart, units[index], palette, player.runs.length > 1)}
        <div class="plot"></div>
      </figure>`;
    render(charts.length > 0 ? html`<div class="plots">${charts.map(figure)}</div>` : nothing, element);

    for (const [place, plot] of plots) if (!place.isConnected && plots.delete(place)) plot.dispose();
    element.querySelectorAll<HTMLElement>('.plot').forEach((place, index) => {
      const plot = plots.get(place) ?? new Plot(place, seek);
      plots.set(place, plot);
      if (due) plot.draw(charts[index], units[index], durationOf(player), palette);
      plot.showTime(player.reviewing ? player.run?.frame.time : undefined);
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
