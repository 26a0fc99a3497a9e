export interface Shortcut {
  /** Any of these, as `KeyboardEvent.key` names them, or "Space". "Mod+" is Ctrl or ⌘; "Shift+" goes with letters. */
  keys: readonly string[];
  label: string;
  /** Its heading in the help. */
  group: string;
  /** Whether a key that is held down runs it again. */
  repeats?: boolean;
  run: (event: KeyboardEvent) => void;
}

/** The direction of each arrow key, with y up. */
export const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const TYPING = 'input:not([type=range], [type=checkbox], [type=radio]), textarea, select, [contenteditable]';

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const letter = /^[a-z]$/i.test(key);
  const modifiers = (ctrlKey || metaKey ? 'Mod+' : '') + (letter && shiftKey ? 'Shift+' : '');
  return modifiers + (key === ' ' ? 'Space' : letter ? key.toUpperCase() : key);
}

/** Whether there is typing for the browser to undo. A field gives the value that it started from as its default. */
function hasTyping(target: Element): boolean {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return target.matches(TYPING) && (isField ? target.value !== target.defaultValue : !target.matches('select'));
}

const isOnShow = (element: Element) => element.getClientRects().length > 0;

/** Whether the control in focus, or an open menu, has its own use for the key. */
export function isKeyConsumed(event: KeyboardEvent): boolean {
  const [name, [target]] = [nameOf(event), event.composedPath()];
  if (!(target instanceof Element)) return false;
  // `event.target` is retargeted to a demo's host element, from which, unlike from its shadow tree, `closest` works.
  // The body has the focus once a dialog's control that had it is gone.
  if (event.target instanceof Element && event.target.closest('dialog, body:has(> dialog:modal)')) return true;
  if (name === 'Escape' && [...document.querySelectorAll('[popover]')].some(isOnShow)) return true;
  if (/^Mod\+(Shift\+)?[ZY]$/.test(name)) return hasTyping(target);
  if (target.matches(TYPING)) return !/^Mod\+[SO]$/.test(name);
  if (name === 'Space' || name === 'Enter') return target.matches('button, summary, a, [type=checkbox], [type=radio]');
  return /^(Arrow|Home|End)/.test(name) && target.matches('input, [role=slider], [role=tab]');
}

/** The keys that work, and the list of them for the help. */
export class Shortcuts {
  readonly all: Shortcut[] = [];
  /** Sees a shortcut's key first, and returns true to keep the shortcut from running. */
  intercept: ((key: string, shortcut: Shortcut) => boolean) | undefined;

  add(...shortcuts: Shortcut[]): void {
    this.all.push(...shortcuts);
  }

  /** A listener for `keydown`. */
  readonly handle = (event: KeyboardEvent): void => {
    const name = nameOf(event);
    const shortcut = this.all.find(({ keys }) => keys.includes(name));
    if (!shortcut || event.defaultPrevented || event.altKey || isKeyConsumed(event)) return;
    event.preventDefault();
    if ((!event.repeat || shortcut.repeats) && !this.intercept?.(name, shortcut)) shortcut.run(event);
  };
}
