import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** In the page's own colours, so that it follows the theme. */
export const theme = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.string, color: 'var(--accent)' },
      { tag: [tags.number, tags.bool, tags.null], color: 'var(--warning)' },
      { tag: [tags.separator, tags.bracket], color: 'var(--muted)' },
    ]),
  ),
  EditorView.theme({
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' }, // The caret shows the focus.
    '.cm-scroller': { fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '1.5' },
    '.cm-content': { caretColor: 'var(--text)' },
    '.cm-gutters': { border: 0, background: 'var(--surface)', color: 'var(--muted)' },
    '.cm-activeLine': { background: 'color-mix(in srgb, var(--accent) 9%, transparent)' },
    '.cm-foldPlaceholder': { border: 0, background: 'var(--hover)', color: 'var(--muted)' },
    '.cm-panels, .cm-tooltip': { borderColor: 'var(--line)', background: 'var(--surface)', color: 'var(--text)' },
    '.cm-tooltip': { maxWidth: 'min(420px, 90vw)', borderRadius: '6px', boxShadow: 'var(--shadow)' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--tint)', color: 'var(--text)' },
    '.cm-textfield': { border: '1px solid var(--line)', borderRadius: '5px', background: 'var(--surface)' },
    '.cm-button': { border: '1px solid var(--line)', borderRadius: '5px', background: 'var(--hover)' },
  }),
];
