// The Embed dialog.

import { html, nothing } from 'lit/html.js';
import { attempt } from '../attempt';
import { SPEEDS } from '../controls/transport';
import { COLOURINGS } from '../controls/view-controls';
import { titleOf } from '../design/scene';
import { type AttributeMap, iframeAddress, iframeSnippet, scriptSnippet, setupAttributes } from '../embed/snippets';
import { hasRange } from '../engine/parameters';
import { tracedIn } from '../engine/quantities';
import { packScene } from '../storage/link';
import { textButton } from '../ui/button';
import { choice, valueOf } from '../ui/choice';
import { singleClick } from '../ui/clicks';
import { elementById } from '../ui/dom';
import { checkbox } from '../ui/inputs';
import { lazyLoad, runOrNotify } from '../ui/notices';
import { download, examples } from '../workspace/examples';
import './embedding.css';
import type { Page } from './page';
import { openPausing } from './pausing-dialog';
import { copyText, selectAll } from './share';
import { here, initialAttributes, isLocal, requireLayout, savePage } from './web-page';

const WAYS = {
  script: ['Two lines', 'Paste them into any HTML page, Markdown site or reveal.js slide.'],
  frame: ['Iframe', 'For learning platforms and other sites that remove scripts.'],
  address: ['Address', 'For a site that asks for the address of the page to embed.'],
  file: ['One file', 'A web page with the simulator inside. It works offline, and can be mailed or uploaded.'],
} as const;
type Way = keyof typeof WAYS;

const THEMES = [['auto', "The reader's"] as const, ['light', 'Light'] as const, ['dark', 'Dark'] as const];
const SWITCHES = { autoplay: 'Starts by itself', loop: 'Repeats', drag: 'Can be pulled' };

let script: Promise<unknown> | undefined;

/** The preview is the real element. */
function loadElement(): Promise<unknown> {
  return (script ??= lazyLoad(
    new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement('script'), { src: 'embed/pliant-scene.js', onload, onerror }),
      );
    }),
  ));
}

/** An example goes by its name, and any other scene in the attribute itself. */
async function sourceOf(text: string): Promise<AttributeMap> {
  const example = examples.find(({ name }) => location.hash === `#${name}`);
  return example && (await download(example)) === text
    ? { example: example.name }
    : { src: `#scene=${await packScene(text)}` };
}

/** As the attribute `plots` names them. It cannot hold a name with a space. */
function plotsOnShow(strip: HTMLElement): string[] {
  const names = [...strip.querySelectorAll('figure')].flatMap(({ dataset }) => dataset.plot ?? []);
  return [...new Set(names)].filter((name) => !/[\s,;]/.test(name));
}

export async function showEmbedding({ design, viewer }: Page): Promise<void> {
  const layout = requireLayout(viewer);
  const { shown } = design;
  const [source] = await Promise.all([sourceOf(shown.text), loadElement()]);
  const dialog = openPausing(viewer, 'Embed this design', 'embedding');

  const preview = document.createElement('pliant-scene');
  const choices = new Map(Object.entries(initialAttributes(viewer)));
  const ranged = layout.parameters.filter(hasRange).filter(({ name }) => name !== viewer.player.sweep?.name);
  // The plots whose axes were chosen here go into the demo.
  const traced = tracedIn(layout).map(({ name }) => name);
  const chosen = plotsOnShow(elementById('plots')).filter((name) => !traced.includes(name));
  const plots = [...traced, ...chosen].map((name) => ({ name, label: name.replace(':', ' vs ') }));
  const picked = {
    sliders: new Set(ranged.map(({ name }) => name)),
    plots: new Set(chosen.length > 0 ? chosen : layout.probes.slice(0, 1).map(({ name }) => name)),
  };
  if (chosen.length > 0) choices.set('plots', chosen.join(' '));
  let way: Way = 'script';
  let site = here();

  function choose(name: string, value: string | undefined): void {
    if (value === undefined) choices.delete(name);
    else choices.set(name, value);
    if (value === undefined) preview.removeAttribute(name);
    else preview.setAttribute(name, value);
    show();
  }

  const tick = (label: string, checked: boolean, change: (checked: boolean) => void) =>
    html`<label>${checkbox(label, checked, change)} ${label}</label>`;

  function list(key: keyof typeof picked, legend: string, items: { name: string; label?: string }[]) {
    const toggle = (name: string, checked: boolean) => {
      picked[key][checked ? 'add' : 'delete'](name);
      choose(key, items.flatMap((item) => (picked[key].has(item.name) ? item.name : [])).join(' ') || 'none');
    };
    const ticks = items.map(({ name, label }) =>
      tick(label ?? name, picked[key].has(name), (checked) => toggle(name, checked)),
    );
    return items.length > 0
      ? html`<fieldset>
          <legend class="overline">${legend}</legend>
          ${ticks}
        </fieldset>`
      : nothing;
  }

  function move(event: Event): void {
    const folder = valueOf(event)
      .trim()
      .replace(/[?#].*/, '');
    const typed = attempt(() => new URL(folder.replace(/(\/|\/index\.html)?$/, '/')));
    const isWeb = typed && /^https?:$/.test(typed.protocol);
    if (isWeb) site = typed;
    show(isWeb ? '' : 'That is no web address. Write it whole, with https:// in front.');
  }

  function result() {
    const attributes = { ...Object.fromEntries(choices), ...setupAttributes(preview.overrides) };
    if (way === 'file') {
      const save = () => runOrNotify(savePage(shown, attributes, site).then(show));
      return textButton('Download the page', singleClick(save), { style: 'primary' });
    }
    const text = { script: scriptSnippet, frame: iframeSnippet, address: iframeAddress }[way](
      site,
      { ...attributes, ...source },
      titleOf(shown.scene),
    );
    const copy = () => void copyText(text, 'text').then(show);
    return html`<div class="copy row">
        <textarea readonly wrap="off" aria-label="Text to paste" .value=${text} @focus=${selectAll}></textarea>
        ${textButton('Copy', copy, { style: 'primary' })}
      </div>
      <label class="site row"
        >Pliant is served from <input type="text" inputmode="url" .value=${site.href} @change=${move}
      /></label>
      ${isLocal(site) ? html`<p class="warning">Only this computer can reach that address. Copy the folder web/dist to any web host and give its address here, or choose One file.</p>` : nothing}`;
  }

  function show(status = ''): void {
    const fields = COLOURINGS.map(([field, text]) => [field ?? 'none', text] as const);
    const speeds = SPEEDS.map(([speed, text]) => [speed?.toString(), text] as const);
    const wayButton = (id: Way) => {
      const press = () => {
        way = id;
        show();
      };
      return textButton(WAYS[id][0], press, { style: 'quiet', pressed: id === way });
    };
    dialog.show(html`
      <div class="setup">
        <section aria-label="Preview">${preview}</section>
        <div class="choices">
          ${list('sliders', 'Sliders', ranged)} ${list('plots', 'Plots', plots)}
          <fieldset>
            <legend class="overline">The demo</legend>
            ${Object.entries(SWITCHES).map(([name, label]) => tick(label, choices.has(name), (on) => choose(name, on ? '' : undefined)))}
            ${choice('Colour', fields, choices.get('field'), (field) => choose('field', field))}
            ${choice('Speed', speeds, choices.get('speed'), (speed) => choose('speed', speed))}
            ${choice('Theme', THEMES, choices.get('theme') ?? 'auto', (theme) => choose('theme', theme === 'auto' ? undefined : theme))}
          </fieldset>
        </div>
      </div>
      <div class="ways" role="group" aria-label="Way to publish">${(Object.keys(WAYS) as Way[]).map(wayButton)}</div>
      <p>${WAYS[way][1]} <span role="status">${status}</span></p>
      ${result()}
    `);
  }

  for (const [name, value] of [...choices, ...Object.entries(source)]) preview.setAttribute(name, value);
  for (const type of ['change', 'error']) preview.addEventListener(type, () => show());
  show();
}
