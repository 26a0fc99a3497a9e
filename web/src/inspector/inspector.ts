import { html, render } from 'lit/html.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Core } from 'pliant-wasm';
import type { Design } from '../design/design';
import { namesIn, pathOf } from '../design/parts';
import { parsePath, type Path } from '../design/path';
import { SceneQuery } from '../edit/scene-query';
import type { Page } from '../page/page';
import { button } from '../ui/button';
import { elementById } from '../ui/dom';
import { about, partDetails, sceneDetails } from './details';
import type { Form } from './form';
import './inspector.css';
import { partsList } from './parts-list';

/** A render key from the part's index. Unlike the name, it survives a rename, so the focus does too. */
function slotOf({ scene, selection }: Design): string {
  return selection ? `${selection.section} ${namesIn(scene, selection.section).indexOf(selection.name)}` : '';
}

export function mountInspector({ design, viewer }: Page, core: Core, showText: Form['showText']): void {
  const { player } = viewer;
  const [details, list] = [elementById('details'), elementById('parts')];
  let request = 0;
  let settings = false;
  let shown = { slot: '', problem: player.problem, palette: viewer.palette };

  // Deferred, so that a field that is being edited first commits its text to the part that it belongs to.
  const update = () => void (request ||= requestAnimationFrame(draw));

  function errorAt(path: Path, inside = false): string | undefined {
    const problem = design.preview ? undefined : player.problem;
    const place = problem?.path ? parsePath(problem.path) : [];
    const here =
      place.length > 0 && (inside || place.length === path.length) && path.every((key, i) => key === place[i]);
    return here ? problem?.message.replace(`${problem.path}: `, '') : undefined;
  }

  const form: Form = {
    design,
    get query() {
      return new SceneQuery(design.scene, core);
    },
    showText,
    update,
    errorAt,
    uiState: new Map(),
  };

  function showSettings(open: boolean): void {
    design.select(undefined);
    settings = open;
    update();
  }

  function content() {
    const { selection, scene, broken } = design;
    const path = selection && pathOf(scene, selection);
    if (broken)
      return html`<p class="panel about">
        The text has a mistake. ${button('link', 'Mend it', () => showText())}, or undo.
      </p>`;
    if (path) return partDetails(form, selection, path);
    return settings ? sceneDetails(form, () => showSettings(false)) : about(form);
  }

  function draw(): void {
    request = 0;
    settings &&= !design.selection;
    const slot = settings ? 'scene' : slotOf(design);
    const moved = slot !== shown.slot;
    const hadFocus = [details, list].some((element) => element.contains(document.activeElement));
    if (moved) form.uiState.clear();
    shown = { slot, problem: player.problem, palette: viewer.palette };
    render(keyed(slot, content()), details);
    render(design.broken ? undefined : partsList(form, viewer.palette, () => showSettings(true)), list);
    if (!moved) return;
    // The keyboard goes from the list to the fields, and back when they close.
    const fields = details.querySelector('section');
    if (hadFocus) (fields ?? list.querySelector<HTMLElement>('li button'))?.focus({ preventScroll: true });
    details.parentElement?.scrollTo(0, 0);
  }

  design.subscribe((change) => {
    settings &&= change !== 'load';
    update();
  });
  viewer.subscribe(() => (player.problem !== shown.problem || viewer.palette !== shown.palette) && update());
  draw();
}
