import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Path } from '../design/path';

export interface Range {
  from: number;
  to: number;
}

/** The first line of what stands at a path, with its key; or of the nearest thing above it that is there. */
export function rangeOf(text: string, path: Path): Range {
  const root = parseTree(text, [], { allowTrailingComma: true });
  for (let depth = path.length; root && depth >= 0; depth--) {
    const found = findNodeAtLocation(root, path.slice(0, depth));
    if (!found) continue;
    const { offset, length } = found.parent?.type === 'property' ? found.parent : found;
    return { from: offset, to: offset + text.slice(offset, offset + length).split('\n', 1)[0].length };
  }
  return { from: 0, to: 0 };
}

/** The one replacement that turns a text into another, and leaves their common start and end alone. */
export function difference(before: string, after: string): Range & { insert: string } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
