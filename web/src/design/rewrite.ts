import { type Node, parseTree, stripComments } from 'jsonc-parser';
import { splitGap } from './comments';
import { formatJson, formatMember } from './format';
import { entryOrigins, propertyOrigins } from './origins';
import type { Path } from './path';
import { isArray, isObject } from './scene';

const end = ({ offset, length }: Node) => offset + length;
const hasComment = (text: string) => text.includes('/') && stripComments(text) !== text;

interface Original {
  text: string;
  /** Whether even a list or an object on one line keeps its layout when something in it changes. */
  isKeptWhole: boolean;
}

interface Member {
  key: string | number;
  value: unknown;
  /** Its place among the old members, or -1, and its value there. */
  origin: number;
  before: unknown;
}

function matchMembers(node: Node, path: Path, before: unknown, after: unknown): Member[] | undefined {
  if (isArray(before) && isArray(after))
    return entryOrigins(path, before, after).map((origin, key) => ({
      key,
      value: after[key],
      origin,
      before: before[origin],
    }));
  if (!isObject(before) || !isObject(after)) return undefined;
  const keys = (node.children ?? []).map(({ children }) => String(children?.[0].value));
  const olds = Object.entries(before).filter(([, value]) => value !== undefined);
  const news = Object.entries(after).filter(([, value]) => value !== undefined);
  return propertyOrigins(path, olds, news).map((old, index) => {
    const [key, value] = news[index];
    if (old < 0) return { key, value, origin: -1, before: undefined };
    return { key, value, origin: keys.lastIndexOf(olds[old][0]), before: olds[old][1] };
  });
}

/** The blanks that start the line of a place in the text. */
function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** The text of a member, which is that of `old` as far as it can be. */
function patchMember(original: Original, old: Node | undefined, path: Path, member: Member, indent: string): string {
  const [{ text }, { key, before, value }] = [original, member];
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const afresh = () => formatMember(value, indent || ' ', label).slice(label.length);
  if (!old) return label + afresh();
  if (old.type !== 'property' || !old.children) return patch(original, old, [...path, key], before, value) ?? afresh();
  const [name, node] = old.children;
  const written = name.value === key ? text.slice(name.offset, end(name)) : JSON.stringify(key);
  return (
    written + text.slice(end(name), node.offset) + (patch(original, node, [...path, key], before, value) ?? afresh())
  );
}

/** The new text of a value that stands at `node`, or nothing if it is better written afresh. */
function patch(original: Original, node: Node, path: Path, before: unknown, after: unknown): string | undefined {
  const { text, isKeptWhole } = original;
  const source = text.slice(node.offset, end(node));
  if (Object.is(before, after)) return source;
  const olds = node.children ?? [];
  const starts = [node.offset + 1, ...olds.map(end)];
  const spaces = starts.map((start, i) => text.slice(start, olds.at(i)?.offset ?? end(node) - 1));
  const stacked = spaces.every((space) => space.includes('\n'));
  if (!isKeptWhole && !(stacked && olds.length > 0) && !hasComment(source)) return undefined;
  const members = matchMembers(node, path, before, after);
  if (!members) return undefined;

  const gaps = spaces.map((space, i) => splitGap(space, i === olds.length));
  const indent = olds.length > 0 ? indentAt(text, olds[0].offset) : `${indentAt(text, node.offset)}  `;
  const pieces = [source[0]];
  /** A comment that ended its line must still end one, or it would comment out or seem to describe what follows. */
  let endsLine = false;
  const append = (piece: string, isLineEnd = false) => {
    if (piece === '') return;
    pieces.push(endsLine && !/^[ \t]*[\r\n]/.test(piece) ? `\n${indent}${piece.trimStart()}` : piece);
    endsLine = isLineEnd;
  };
  let passed = 0;
  const appendLoose = (upTo: number) => {
    for (; passed <= upTo; passed++) append(gaps[passed].loose, spaces[passed].includes('\n'));
  };

  append(gaps[0].beforeComma + gaps[0].afterComma, spaces[0].includes('\n'));
  members.forEach((member, index) => {
    const { origin } = member;
    const comma = index < members.length - 1 ? ',' : '';
    // A new member goes before trailing comments, unless the container holds nothing else.
    appendLoose(olds.length === 0 ? 0 : origin);
    const lead = origin >= 0 ? gaps[origin].lead : stacked ? `\n${indent}` : index > 0 ? ' ' : '';
    append(lead + patchMember(original, origin < 0 ? undefined : olds[origin], path, member, indent));
    const { beforeComma = '', afterComma = '' } = origin < 0 ? {} : gaps[origin + 1];
    append(beforeComma + comma);
    append(afterComma, true);
  });
  appendLoose(olds.length);
  if (pieces.length === 1) return undefined;
  append(gaps[olds.length].lead + source.slice(-1));
  return pieces.join('');
}

/**
 * Turns the text of `before` into one of `after`. It keeps the layout of all that did not change, and each comment with
 * what it describes.
 */
export function rewrite(text: string, before: unknown, after: unknown, isKeptWhole = false): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return formatJson(after);
  return (
    text.slice(0, root.offset) +
    (patch({ text, isKeptWhole }, root, [], before, after) ?? formatJson(after).trimEnd()) +
    text.slice(end(root))
  );
}
