import { isArray, isObject } from './scene';

const WIDTH = 100;

function members(value: unknown): [label: string, value: unknown][] | undefined {
  if (isArray(value)) return value.map((entry) => ['', entry]);
  if (!isObject(value)) return undefined;
  const present = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return present.map(([key, entry]) => [`${JSON.stringify(key)}: `, entry]);
}

function bracket(value: unknown, inside: string): string {
  return isArray(value) ? `[${inside}]` : `{${inside}}`;
}

/** The value on one line, or nothing if that takes more than `room`. A picture's rows always stand one above another. */
function oneLine(value: unknown, room: number): string | undefined {
  const list = members(value);
  if (!list) return Object.is(value, -0) ? '-0.0' : JSON.stringify(value);
  let inside = '';
  for (const [label, entry] of list) {
    const text = label === '"rows": ' ? undefined : oneLine(entry, room - inside.length);
    if (text === undefined) return undefined;
    inside += (inside && ', ') + label + text;
    if (inside.length > room) return undefined;
  }
  return bracket(value, inside);
}

/** As many short entries to a line as fit. */
function pack(entries: string[], room: number): string[] {
  const lines: string[] = [];
  for (const entry of entries) {
    const last = lines.at(-1);
    if (last && last.length + entry.length + 2 <= room) lines[lines.length - 1] = `${last}, ${entry}`;
    else lines.push(entry);
  }
  return lines;
}

/** A value after its `label`, such as '"size": ', in a line that starts with `indent`. */
export function formatMember(value: unknown, indent: string, label: string): string {
  const list = members(value);
  const stacked = list?.length && (indent === '' || label === '"rows": ');
  const short = stacked ? undefined : oneLine(value, WIDTH - indent.length - label.length - 3);
  if (short !== undefined || !list?.length) return label + (short ?? JSON.stringify(value));
  const inner = `${indent}  `;
  const entries = list.map(([key, entry]) => formatMember(entry, inner, key));
  const packed = !stacked && isArray(value) && !value.some(isObject);
  const lines = packed ? pack(entries, WIDTH - inner.length) : entries;
  return label + bracket(value, `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`);
}

/** JSON as a person would lay it out. */
export function formatJson(value: unknown): string {
  return `${formatMember(value, '', '')}\n`;
}
