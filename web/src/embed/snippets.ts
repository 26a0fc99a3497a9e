// The snippets that embed a demo: a script tag, an iframe, an address or a standalone page.

import type { Values } from '../engine/protocol';
import type { Sweep } from '../player/session';

/** A demo's attributes. A boolean attribute has an empty value. */
export type AttributeMap = Readonly<Record<string, string>>;

const FRAME_HEIGHT = 480;
/** As in standalone.html. */
const EMPTY_ELEMENT = '<pliant-scene></pliant-scene>';

/** The attributes that `setupOf` reads back to the same bits. That is why the numbers are in SI. */
export function setupAttributes(values: Values, sweep?: Sweep): AttributeMap {
  const assignments = Object.entries(values).map(([name, value]) => `${name} = ${value}`);
  return {
    ...(assignments.length > 0 && { values: assignments.join(', ') }),
    ...(sweep && { sweep: `${sweep.name} = ${sweep.values.join(', ')}` }),
  };
}

function quoted(value: string): string {
  return `"${value.replace(/[&"<>\n\r]/g, (letter) => (letter === '&' ? '&amp;' : `&#${letter.charCodeAt(0)};`))}"`;
}

function startTag(choices: AttributeMap): string {
  const attributes = Object.entries(choices).map(([name, value]) => (value ? `${name}=${quoted(value)}` : name));
  return `<${['pliant-scene', ...attributes].join(' ')}>`;
}

/** `site` is the playground's folder. */
export function scriptSnippet(site: URL, choices: AttributeMap): string {
  const script = new URL('embed/pliant-scene.js', site).href;
  return `<script defer src=${quoted(script)}></script>\n${startTag(choices)}</pliant-scene>`;
}

/** A `src` here is a packed scene, "#scene=…". */
export function iframeAddress(site: URL, { src, ...others }: Partial<AttributeMap>): string {
  const pairs = Object.entries(others).map(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : name));
  return new URL(`embed/frame.html#${[...(src ? [src.slice(1)] : []), ...pairs].join('&')}`, site).href;
}

export function iframeSnippet(site: URL, choices: AttributeMap, title: string): string {
  const size = `width="100%" height="${FRAME_HEIGHT}" style="border: 0" loading="lazy"`;
  return `<iframe src=${quoted(iframeAddress(site, choices))} title=${quoted(title)} ${size}></iframe>`;
}

/** A scene has a "<" only in strings and comments. Escaped, none can end the script that holds it. */
export function standalonePage(template: string, choices: AttributeMap, scene: string): string {
  if (!template.includes(EMPTY_ELEMENT)) throw new Error('This copy of Pliant lacks embed/standalone.html.');
  const inline = `<script type="application/json">\n${scene.replaceAll('<', '\\u003c')}</script>`;
  return template.replace(EMPTY_ELEMENT, () => `${startTag(choices)}${inline}</pliant-scene>`);
}
