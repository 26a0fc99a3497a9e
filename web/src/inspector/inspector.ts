import { html, render } from 'lit/html.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Core, Layout } from 'pliant-wasm';
import type { Design } from '../design/design';
import { realOf } from '../design/entry';
import { namesIn, pathOf } from '../design/parts';
import { parsePath, type Path } from '../design/path';
import type { Vector } from '../design/scene';
import { evaluator } from '../edit/evaluator';
import { readable, Survey } from '../edit/survey';
import { sample } from '../engine/evaluate';
import { namedUnit } from '../math/units';
import type { Player } from '../player/player';
import type { Stage } from '../view/stage';
import { about, partDetails, sceneDetails } from './details';
import type { Sketch } from './edits';
import type { Form } from './form';
import './inspector.css';
import { partsList } from './parts-list';

export interface Surroundings extends Pick<Form, 'design' | 'showText'> {
  core: Core;
  player: Player;
  stage: Stage;
  /** For the selection's fields, and for the list of parts. */
  details: HTMLElement;
  list: HTMLElement;
}

function sketchOf(layout: Layout | undefined, name: unknown): ReturnType<Sketch> {
  const nodes = layout?.bodies.find((body) => body.name === name)?.nodes ?? [0, 0, 0.01, 0.01];
  const inMillimetres = (metres: number) => realOf(Number((1000 * metres).toFixed(3)), namedUnit('mm'));
  const point = (x: number, y: number): Vector => [inMillimetres(x), inMillimetres(y)];
  const corner = (pick: (a: number, b: number) => number) => {
    const [x, y] = [0, 1].map((axis) => [...nodes].filter((_, i) => i % 2 === axis).reduce((a, b) => pick(a, b)));
    return point(x, y);
  };
  const last = nodes.length - 2;
  return {
    ends: [point(nodes[0], nodes[1]), point(nodes[last], nodes[last + 1])],
    box: [corner(Math.min), corner(Math.max)],
  };
}

function calculator(core: Core, design: Design): Pick<Form, 'evaluate' | 'sample' | 'survey'> {
  const evaluate = evaluator(core);
  return {
    evaluate: (value) => readable([value], () => evaluate(design.scene, value)).at(0),
    survey: (scene) => new Survey(scene, evaluate),
    sample(...request) {
      const values = sample(core, design.scene, ...request);
      return values instanceof Error ? undefined : values;
    },
  };
}

/** Where a part stands in its section. Unlike its name, this outlasts a renaming, and so the focus does. */
function slotOf({ scene, selection }: Design): string {
  return selection ? `${selection.section} ${namesIn(scene, selection.section).indexOf(selection.name)}` : '';
}

export function mountInspector({ design, player, stage, core, showText, details, list }: Surroundings): void {
  let request = 0;
  let settings = false;
  let shown = { slot: '', problem: player.problem, palette: stage.palette };

  // Not at once: a field that is being typed in must first hand its text to the part that it belongs to.
  const update = () => void (request ||= requestAnimationFrame(draw));

  function mistakeAt(path: Path, inside = false): string | undefined {
    const problem = design.preview ? undefined : player.problem;
    const place = problem?.path ? parsePath(problem.path) : [];
    const here =
      place.length > 0 && (inside || place.length === path.length) && path.every((key, i) => key === place[i]);
    return here ? problem?.message.replace(`${problem.path}: `, '') : undefined;
  }

  const form: Form = {
    design,
    ...calculator(core, design),
    showText,
    update,
    mistakeAt,
    notes: new Map(),
    sketch: (body) => sketchOf(stage.layout, body),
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
        The text has a mistake. <button type="button" class="link" @click=${() => showText()}>Mend it</button>, or undo.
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
    if (moved) form.notes.clear();
    shown = { slot, problem: player.problem, palette: stage.palette };
    render(keyed(slot, content()), details);
    render(design.broken ? undefined : partsList(form, stage.palette, () => showSettings(true)), list);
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
  stage.subscribe(() => (player.problem !== shown.problem || stage.palette !== shown.palette) && update());
  draw();
}
