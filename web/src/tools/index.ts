import { html, nothing, render } from 'lit/html.js';
import type { Core } from 'pliant-wasm';
import type { Design } from '../design/design';
import { tryMap } from '../edit/scene-query';
import { flipBody } from '../edit/transform';
import type { Page } from '../page/page';
import type { Player } from '../player/player';
import { elementById } from '../ui/dom';
import type { Shortcuts } from '../ui/shortcuts';
import { leaveField } from '../ui/typing';
import { TOOL_IDS, type ToolId, TOOLS } from './catalogue';
import { changeBody, deleteSelection, duplicateSelection, toggleMirror, widen } from './commands';
import { drawDesign } from './guides';
import { options } from './options';
import { Painter } from './painter';
import { rail } from './rail';
import { ToolDriver } from './tool-driver';
import './tools.css';
import { Workbench } from './workbench';

export interface Tools {
  bench: Workbench;
  /** Whether the user is in the middle of something, which a change of tool would drop. */
  isBusy: () => boolean;
}

function addShortcuts(
  shortcuts: Shortcuts,
  bench: Workbench,
  choose: (tool: ToolId) => void,
  escape: () => void,
): void {
  const group = 'Edit';
  shortcuts.add(
    ...TOOL_IDS.map((id) => ({ group: 'Tools', keys: [TOOLS[id].key], label: TOOLS[id].label, run: () => choose(id) })),
    { group, keys: ['Delete', 'Backspace'], label: 'Delete the selection', run: () => deleteSelection(bench) },
    { group, keys: ['Mod+D'], label: 'Duplicate', run: () => duplicateSelection(bench) },
    { group, keys: ['Shift+H'], label: 'Flip the body', run: () => changeBody(bench, flipBody) },
    { group, keys: ['Y'], label: 'Mirror left and right', run: () => toggleMirror(bench, 'leftRight') },
    { group, keys: ['Shift+Y'], label: 'Mirror up and down', run: () => toggleMirror(bench, 'upDown') },
    {
      group,
      keys: ['[', ']'],
      label: 'Narrower or wider brush',
      repeats: true,
      run: ({ key }) => widen(bench, key === ']' ? 1 : -1),
    },
    { group, keys: ['Escape'], label: 'Cancel, deselect, or go back to the run', run: escape },
  );
}

/** Calls back when the user starts the run. An edit starts it too, but then the scene is another. */
function onPlay(player: Player, design: Design, act: () => void): void {
  let last = { playing: player.playing, scene: design.shown.scene };
  player.subscribe(() => {
    const before = last;
    last = { playing: player.playing, scene: design.shown.scene };
    if (last.playing && !before.playing && last.scene === before.scene && last.scene.bodies?.length) act();
  });
}

/** Puts the tool rail, the options and the hint on the page, and gives the stage to the tool in hand. */
export function mountTools({ design, viewer: stage, shortcuts }: Page, core: Core): Tools {
  const { player } = stage;
  const places = { rail: elementById('tool-rail'), options: elementById('tool-options') };
  const bench = new Workbench(design, stage, core);
  const hint = Object.assign(document.createElement('div'), { className: 'tool-hint' });
  stage.element.append(hint);
  let active: ToolId = 'grab';
  let driver: ToolDriver | undefined;
  const isBusy = () => driver?.busy ?? player.grabbed !== undefined;

  function activateTool(): void {
    const old = driver;
    const tool = TOOLS[bench.tool].make?.(bench);
    active = bench.tool;
    driver = tool && new ToolDriver(bench, tool);
    old?.escape();
    stage.tool = driver;
    stage.atRest = driver !== undefined;
    places.options.scrollLeft = 0;
    places.rail.querySelector(`[data-tool=${active}]`)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  function choose(tool: ToolId): void {
    bench.choose(tool);
    stage.element.focus({ preventScroll: true });
  }

  function showHint(): void {
    const text = bench.notice || driver?.hint;
    render(html`<p role="status" class=${bench.notice ? 'refusal' : ''} ?hidden=${!text}>${text ?? nothing}</p>`, hint);
  }

  bench.subscribe(() => {
    if (active !== bench.tool) activateTool();
    render(rail(active, choose), places.rail);
    render(options(bench, driver?.tool), places.options);
    stage.redraw();
  });
  stage.subscribe(showHint);

  /** On an empty page there is nothing to do but draw. */
  function startAfresh(): void {
    driver?.escape();
    bench.configure({ mirror: undefined, ink: undefined });
    bench.choose(design.scene.bodies?.length || design.broken ? 'grab' : 'brush');
  }

  design.subscribe((change) => {
    // Picking a body or an obstacle from a list shows its handles, unless the user is typing in the text.
    const isSolid = ['bodies', 'colliders'].includes(design.selection?.section ?? '');
    const isTyping = document.activeElement instanceof HTMLElement && document.activeElement.isContentEditable;
    if (change === 'load') startAfresh();
    else if (change === 'select' && isSolid && !isTyping && active === 'grab') bench.choose('select');
    else bench.setNotice('');
  });

  onPlay(player, design, () => isBusy() || bench.choose('grab'));

  stage.addOverlay((context) => {
    const painter = new Painter(context, stage);
    const layers = driver ? [() => drawDesign(painter, bench), () => driver?.draw(painter)] : [];
    tryMap(layers, (draw) => draw());
  });

  // The options scroll sideways in a narrow window, and a mouse's wheel does not.
  places.options.addEventListener('wheel', ({ deltaY }) => places.options.scrollBy(deltaY, 0), { passive: true });
  // The browser blurs a field only after the press, so the drag would start from a scene without the typed value.
  stage.element.addEventListener('pointerdown', leaveField, { capture: true });
  stage.element.addEventListener('keydown', (event) => {
    const isPlain = event.target === stage.element && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (isPlain && driver?.key(event)) event.preventDefault();
  });
  addShortcuts(shortcuts, bench, choose, () => {
    if (driver?.escape()) return;
    if (design.selection && (active === 'select' || active === 'grab')) design.select(undefined);
    else bench.choose('grab');
  });
  // No key edits the scene under a gesture. Between the clicks of a route, one can still pick another tool.
  shortcuts.intercept = (key, { group }) => {
    const isHarmless = ['Run', 'View'].includes(group) || ['Escape', 'Mod+S'].includes(key);
    const isBetweenClicks = group === 'Tools' && driver?.tool.back !== undefined;
    return (driver?.takeBack(key) ?? false) || (isBusy() && !isHarmless && !isBetweenClicks);
  };

  startAfresh();
  return { bench, isBusy };
}
