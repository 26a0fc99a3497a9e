// Many people double-click on buttons. A mouse event's `detail` counts the clicks in a row.

/** The usual limits of a double click, in milliseconds and pixels. */
const INTERVAL = 500;
const REACH = 4;

/** For a button that starts something, which a double click must not start twice. */
export function singleClick(press: () => void) {
  return ({ detail }: MouseEvent): void => {
    if (detail < 2) press();
  };
}

/** A pointerdown has no count. */
function follows(event: MouseEvent, click: MouseEvent): boolean {
  if (event.type !== 'pointerdown') return event.detail > 1;
  return event.timeStamp - click.timeStamp < INTERVAL && Math.hypot(event.x - click.x, event.y - click.y) <= REACH;
}

/**
 * A button may give way to something else: a dialog, the stage behind one, or a Stop. The rest of a double click on the
 * button is not meant for that.
 */
export function dropStrayClicks(): void {
  let first: { click: MouseEvent; button: EventTarget } | undefined;
  function check(event: MouseEvent): void {
    const path = event.composedPath();
    if (first && follows(event, first.click)) {
      if (path.includes(first.button)) return;
      event.stopPropagation();
      if (event.type !== 'pointerdown') event.preventDefault();
    } else if (event.type === 'click') {
      const button = path.find((target) => target instanceof Element && target.matches('button, a'));
      first = button && { click: event, button };
    }
  }
  for (const type of ['pointerdown', 'mousedown', 'click', 'dblclick'] as const)
    addEventListener(type, check, { capture: true });
}
