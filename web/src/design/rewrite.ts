import { type Node, parseTree, stripComments } from 'jsonc-parser';
import { formatJson, formatMember } from './format';
import { isArray, isObject } from './scene';

const end = ({ offset, length }: Node) => offset + length;
const hasComment = (text: string) => text.includes('/') && stripComments(text) !== text;

/** The space between two members, comments included, on either side of its comma. */
function withoutComma(gap: string): string {
  const comma = stripComments(gap, ' ').indexOf(',');
  return comma < 0 ? gap : gap.slice(0, comma) + gap.slice(comma + 1);
}

interface Member {
  label: string;
  value: unknown;
  /** Its place among the old members, or -1, and its value there. */
  origin: number;
  before: unknown;
}

function matchMembers(node: Node, before: unknown, after: unknown): Member[] | undefined {
  if (isArray(before) && isArray(after)) {
    return after.map((value, index) => {
      const origin = before.length === after.length ? index : before.indexOf(value);
      return { label: '', value, origin, before: before[origin] };
    });
  }
  if (!isObject(before) || !isObject(after)) return undefined;
  const keys = node.children?.map(({ children }): unknown => children?.[0].value) ?? [];
  return Object.entries(after)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({
      label: `${JSON.stringify(key)}: `,
      value,
      origin: keys.lastIndexOf(key),
      before: before[key],
    }));
}

/** The new text of a value that stands at `node`, or nothing if it is better written afresh. */
function patch(text: string, node: Node, before: unknown, after: unknown): string | undefined {
  const source = text.slice(node.offset, end(node));
  if (Object.is(before, after)) return source;
  const olds = node.children ?? [];
  const members = matchMembers(node, before, after);
  if (!members?.length || olds.length === 0) return undefined;

  const starts = [node.offset + 1, ...olds.map(end)];
  const gaps = starts.map((start, i) => withoutComma(text.slice(start, olds.at(i)?.offset ?? end(node) - 1)));
  const stacked = gaps.every((gap) => gap.includes('\n'));
  if (!stacked && !hasComment(source)) return undefined;

  const indent = /[ \t]*$/.exec(gaps[0])?.[0] ?? '';
  const fresh = stacked ? `\n${indent}` : ' ';
  const lines = members.map((member) => {
    const old = member.origin < 0 ? undefined : olds[member.origin];
    const value = old?.type === 'property' ? old.children?.[1] : old;
    const kept = value && patch(text, value, member.before, member.value);
    const lead = old ? gaps[member.origin] : fresh;
    if (!old || !value || !kept) return lead + formatMember(member.value, indent || ' ', member.label);
    return lead + text.slice(old.offset, value.offset) + kept;
  });
  return source[0] + lines.join(',') + gaps[olds.length] + source.slice(-1);
}

/** Turns the text of `before` into one of `after`, and keeps the comments and the layout of all that did not change. */
export function rewrite(text: string, before: unknown, after: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return formatJson(after);
  return (
    text.slice(0, root.offset) +
    (patch(text, root, before, after) ?? formatJson(after).trimEnd()) +
    text.slice(end(root))
  );
}
