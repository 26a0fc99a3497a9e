// Assigns the comments between two members of a JSON list or object to the member that they describe.

const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?\*\//g;

/** The text between two members, or between a bracket and a member, in the order of these parts and less its comma. */
export interface Gap {
  /** The previous member's: before its comma, and on the rest of its line. */
  beforeComma: string;
  afterComma: string;
  /** Comments of neither member, because a blank line or the closing bracket follows them. */
  loose: string;
  /** The next member's: the lines above it, and the start of its own line. */
  lead: string;
}

/** With each comment blacked out, so that its commas and line breaks do not count. */
const masked = (text: string) => text.replace(COMMENT, (comment) => '#'.repeat(comment.length));

export function splitGap(text: string, isLast: boolean): Gap {
  const comma = masked(text).indexOf(',');
  const gap = comma < 0 ? text : text.slice(0, comma) + text.slice(comma + 1);
  const mask = masked(gap);
  const endOfComments = (limit: number) => mask.slice(0, limit).lastIndexOf('#') + 1;
  const lineEnd = mask.search(/[\r\n]/);
  const trail = endOfComments(lineEnd >= 0 ? lineEnd : isLast ? gap.length : Math.max(comma, 0));
  const close = comma >= 0 && comma < trail ? endOfComments(comma) : lineEnd < 0 ? trail : 0;
  const blankLine = [...mask.matchAll(/\n[ \t\r]*(?=\n)/g)].at(-1)?.index ?? 0;
  const loose = Math.max(trail, endOfComments(isLast ? gap.length : blankLine));
  return {
    beforeComma: gap.slice(0, close),
    afterComma: gap.slice(close, trail),
    loose: gap.slice(trail, loose),
    lead: gap.slice(loose),
  };
}
