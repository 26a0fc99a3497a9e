// The row of options for the tool in hand.

import { live } from 'lit/directives/live.js';
import { html, nothing } from 'lit/html.js';
import { Copy, Crop, Grid2x2Plus, RotateCcw, RotateCw, Lock, Trash2 } from 'lucide';
import { isRound, type Scene } from '../design/scene';
import type { ColliderShape } from '../edit/colliders';
import { type Ink, paintableMaterials } from '../edit/inks';
import { refineGrid, resizeGrid, splitPixels, trimGrid } from '../edit/regrid';
import { PROBES, type ProbeType } from '../edit/rig';
import type { SceneQuery } from '../edit/scene-query';
import { PixelShape } from '../edit/shape';
import { flipBody } from '../edit/transform';
import { textButton } from '../ui/button';
import { iconButton } from '../ui/icon';
import { slider } from '../ui/inputs';
import { cssColour } from '../view/palette';
import { drawing } from './catalogue';
import { changeBody, deleteSelection, duplicateSelection, MAX_WIDTH, toggleMirror, turnSelection } from './commands';
import { inkColour } from './guides';
import type { EditTool } from './tool';
import type { Settings, Workbench } from './workbench';

const LEFT_RIGHT = drawing('m3 7 5 5-5 5zm18 0-5 5 5 5z', 'M12 2v3m0 3v2.5m0 3V16m0 3v3');
const UP_DOWN = drawing('m7 3 5 5 5-5zm0 18 5-5 5 5z', 'M2 12h3m3 0h2.5m3 0H16m3 0h3');

function group(label: string, content: unknown) {
  return html`<div class="option-group row" role="group" aria-label=${label}>${content}</div>`;
}

function toggle(content: unknown, pressed: boolean, press: () => void, tip?: string) {
  return textButton(content, press, { style: 'quiet', pressed, tip });
}

function choice<Key extends keyof Settings>(
  bench: Workbench,
  label: string,
  key: Key,
  choices: [Settings[Key], string][],
) {
  const buttons = choices.map(([value, text]) =>
    toggle(text, bench.settings[key] === value, () => bench.configure({ [key]: value })),
  );
  return group(label, buttons);
}

function inks(bench: Workbench) {
  const materials = paintableMaterials(bench.design.scene).map((name): [Ink, string, string] => [
    { kind: 'material', name },
    name,
    'A soft material',
  ]);
  const all: [Ink, string, string][] = [
    ...materials,
    [{ kind: 'rigid' }, 'Rigid', 'Bone: it does not deform'],
    [{ kind: 'muscle' }, 'Muscle', 'It contracts along the stroke'],
    [{ kind: 'empty' }, 'Empty', 'Cuts holes and chambers'],
  ];
  const swatch = ([ink, name, title]: (typeof all)[number]) =>
    toggle(
      html`<i class="ink" style="background: ${cssColour(inkColour(bench, ink))}"></i
        ><span class="ink-name">${name}</span>`,
      JSON.stringify(ink) === JSON.stringify(bench.ink),
      () => bench.configure({ ink }),
      title,
    );
  return group('Paint', all.map(swatch));
}

function width(bench: Workbench, label: string, key: 'brushWidth' | 'wallWidth') {
  const set = (value: number) => bench.configure({ [key]: value });
  return html`<label class="choice option-width" title="In pixels ([ and ])">
    ${label} ${slider(label, [1, MAX_WIDTH, 1], bench.settings[key], set)}
    <span aria-hidden="true">${bench.settings[key]}</span>
  </label>`;
}

function aids(bench: Workbench, canStayInside: boolean) {
  const { mirror, inside } = bench.settings;
  const mirrors = group('Mirror', [
    html`<span class="choice" aria-hidden="true">Mirror</span>`,
    iconButton('Mirror left and right', LEFT_RIGHT, () => toggleMirror(bench, 'leftRight'), {
      keys: 'Y',
      pressed: mirror?.leftRight ?? false,
    }),
    iconButton('Mirror up and down', UP_DOWN, () => toggleMirror(bench, 'upDown'), {
      keys: 'Shift+Y',
      pressed: mirror?.upDown ?? false,
    }),
  ]);
  const stay = iconButton('Paint only on material', Lock, () => bench.configure({ inside: !inside }), {
    pressed: inside,
  });
  return [mirrors, canStayInside ? stay : nothing];
}

function count(label: string, value: number, most: number, set: (value: number) => void) {
  const change = ({ target }: { target: HTMLInputElement }) =>
    target.reportValidity() ? set(target.valueAsNumber) : undefined;
  return html`<input
    type="number"
    aria-label=${label}
    title=${label}
    required
    min="1"
    max=${most}
    .value=${live(String(value))}
    @change=${change}
  />`;
}

type Change = (query: SceneQuery, name: string) => Scene;

function gridOptions(bench: Workbench, { bitmap: { columns, rows }, refine }: PixelShape) {
  const change = (how: Change) => changeBody(bench, how);
  return [
    group('Grid', [
      html`<span class="choice">
        Grid
        ${count('Columns', columns, 4000, (value) => change((query, name) => resizeGrid(query, name, [value, rows])))} ×
        ${count('Rows', rows, 4000, (value) => change((query, name) => resizeGrid(query, name, [columns, value])))}
      </span>`,
      iconButton('Trim the grid to the material', Crop, () => change(trimGrid)),
      iconButton('Split each pixel in four, for finer drawing', Grid2x2Plus, () => change(splitPixels)),
    ]),
    html`<span class="choice"
      >Refine
      ${count('Refine the mesh', refine, 16, (value) => change((query, name) => refineGrid(query, name, value)))}</span
    >`,
  ];
}

function selectionOptions(bench: Workbench) {
  const { selection } = bench.design;
  if (!selection) return html`<span class="choice">Nothing is selected.</span>`;
  const shape =
    selection.section === 'bodies' && bench.query.shapes().find(({ name }) => name === selection.name)?.shape;
  const [flip, mirror] = isRound(bench.design.scene)
    ? ['Flip top for bottom', UP_DOWN]
    : ['Flip left for right', LEFT_RIGHT];
  const turn = (quarters: number) => () => turnSelection(bench, (quarters * Math.PI) / 2);
  const isSolid = selection.section === 'bodies' || selection.section === 'colliders';
  return [
    html`<b class="option-subject">${selection.name}</b>`,
    group('Selection', [
      shape
        ? [
            iconButton('Turn left', RotateCcw, turn(1)),
            iconButton('Turn right', RotateCw, turn(-1)),
            iconButton(flip, mirror, () => changeBody(bench, flipBody), { keys: 'Shift+H' }),
          ]
        : nothing,
      isSolid ? iconButton('Duplicate', Copy, () => duplicateSelection(bench), { keys: 'Ctrl+D' }) : nothing,
      iconButton('Delete the selection', Trash2, () => deleteSelection(bench), { keys: 'Delete' }),
    ]),
    shape instanceof PixelShape ? gridOptions(bench, shape) : nothing,
  ];
}

const COLLIDERS: Record<ColliderShape, string> = {
  ground: 'Ground',
  plane: 'Wall',
  box: 'Box',
  disc: 'Disc',
  ellipse: 'Ellipse',
  triangle: 'Triangle',
};

export function options(bench: Workbench, tool: EditTool | undefined): unknown {
  switch (bench.tool) {
    case 'grab':
      return html`<span class="choice option-note">Drag a body to pull on it. Pick a tool to change it.</span>`;
    case 'select':
      return selectionOptions(bench);
    case 'brush':
    case 'line':
      return [inks(bench), width(bench, 'Width', 'brushWidth'), aids(bench, true)];
    case 'eraser':
      return [width(bench, 'Width', 'brushWidth'), aids(bench, false)];
    case 'rectangle':
    case 'ellipse': {
      const { hollow } = bench.settings;
      const flip = () => bench.configure({ hollow: !hollow });
      const style = group('Style', toggle('Hollow', hollow, flip, 'Draws only the wall, which seals a chamber'));
      return [inks(bench), style, hollow ? width(bench, 'Wall', 'wallWidth') : nothing, aids(bench, true)];
    }
    case 'fill':
      return [inks(bench), aids(bench, false)];
    case 'shape':
      return choice(bench, 'Outline', 'outline', [
        ['disc', 'Disc'],
        ['rectangle', 'Rectangle'],
        ['polygon', 'Polygon'],
      ]);
    case 'hold':
      return choice(bench, 'Motion', 'holdTravels', [
        [false, 'Fixed'],
        [true, 'Travelling'],
      ]);
    case 'pressure':
      return choice(bench, 'Fills', 'wholeBody', [
        [false, 'One chamber'],
        [true, 'Whole body'],
      ]);
    case 'tendon':
      return textButton('Finish the tendon', () => tool?.finish?.(), { disabled: !tool?.finish });
    case 'spring':
      return choice(bench, 'Kind', 'springPulls', [
        [true, 'Contracting'],
        [false, 'Passive'],
      ]);
    case 'joint':
      return choice(bench, 'Kind', 'joint', [
        ['hinge', 'Hinge'],
        ['motor', 'Motor'],
        ['weld', 'Weld'],
      ]);
    case 'probe':
      return choice(bench, 'Measures', 'probe', Object.entries(PROBES) as [ProbeType, string][]);
    case 'collider':
      return choice(bench, 'Shape', 'collider', Object.entries(COLLIDERS) as [ColliderShape, string][]);
    default:
      return nothing;
  }
}
