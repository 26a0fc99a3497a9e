// The Embed dialog.

import { html, nothing } from 'lit/html.js';
import { SPEEDS } from '../controls/transport';
import { COLOURINGS } from '../controls/view-controls';
import type { Design } from '../design/design';
import { titleOf } from '../design/scene';
import { type AttributeMap, iframeAddress, iframeSnippet, scriptSnippet, setupAttributes } from '../embed/snippets';
import { hasRange } from '../engine/parameters';
import { packScene } from '../storage/link';
import { choice, valueOf } from '../ui/choice';
import { singleClick } from '../ui/clicks';
import { lazyLoad, runOrNotify } from '../ui/notices';
import type { Viewer } from '../view/viewer';
import { download, examples } from '../workspace/examples';
import './embedding.css';
import { openPausing } from './pausing-dialog';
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

export async function showEmbedding(design: Design, viewer: Viewer): Promise<void> {
  const layout = requireLayout(viewer);
  const { shown } = design;
  const [source] = await Promise.all([sourceOf(shown.text), loadElement()]);
  const dialog = openPausing(viewer, 'Embed this design', 'embedding');

  const preview = document.createElement('pliant-scene');
  const choices = new Map(Object.entries(initialAttributes(viewer)));
  const ranged = layout.parameters.filter(hasRange).filter(({ name }) => name !== viewer.player.sweep?.name);
  const picked = {
    sliders: new Set(ranged.map(({ name }) => name)),
    plots: new Set(layout.probes.slice(0, 1).map(({ name }) => name)),
  };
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
    html`<label><input type="checkbox" .checked=${checked} @change=${() => change(!checked)} /> ${label}</label>`;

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
          <legend>${legend}</legend>
          ${ticks}
        </fieldset>`
      : nothing;
  }

  function move(event: Event): void {
    try {
      const typed = new URL(
        valueOf(event)
          .trim()
          .replace(/[?#].*/, '')
          .replace(/(\/|\/index\.html)?$/, '/'),
      );
      if (!/^https?:$/.test(typed.protocol)) throw new Error();
      site = typed;
      show();
    } catch {
      show('That is no web address. Write it whole, with https:// in front.');
    }
  }

  function result() {
    const attributes = { ...Object.fromEntries(choices), ...setupAttributes(preview.overrides) };
    if (way === 'file') {
      const save = () => runOrNotify(savePage(shown, attributes, site).then(show));
      return html`<button type="button" class="button primary" @click=${singleClick(save)}>Download the page</button>`;
    }
    const text = { script: scriptSnippet, frame: iframeSnippet, address: iframeAddress }[way](
      site,
      { ...attributes, ...source },
      titleOf(shown.scene),
    );
    const copy = () =>
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(
          () => show('Copied to the clipboard.'),
          () => show('Select the text and copy it.'),
        );
    const selectAll = ({ target }: Event) => (target as HTMLTextAreaElement).select();
    return html`<div class="copy">
        <textarea readonly wrap="off" aria-label="Text to paste" .value=${text} @focus=${selectAll}></textarea>
        <button type="button" class="button primary" @click=${copy}>Copy</button>
      </div>
      <label class="site"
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
      return html`<button type="button" class="button quiet" aria-pressed=${id === way} @click=${press}>
        ${WAYS[id][0]}
      </button>`;
    };
    dialog.show(html`
      <div class="setup">
        <section aria-label="Preview">${preview}</section>
        <div class="choices">
          ${list('sliders', 'Sliders', ranged)} ${list('plots', 'Plots', layout.probes)}
          <fieldset>
            <legend>The demo</legend>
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
