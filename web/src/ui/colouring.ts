import { html, nothing } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Field, Layout } from 'pliant-wasm';
import { FIELDS } from '../engine/fields';
import type { Player } from '../player/player';
import type { ColourScale } from '../view/colour-scale';
import { type Colour, cssColour, materialColour, type Palette } from '../view/palette';
import type { Viewer } from '../view/viewer';
import { choice } from './choice';
import { fittingUnit, signed, tidy, withUnit } from './units';

const OPTIONS: [Field | undefined, string][] = [
  ['stress', 'Stress'],
  ['strain', 'Strain'],
  ['signed_stress', 'Signed stress'],
  ['signed_strain', 'Signed strain'],
  [undefined, 'Material'],
];

export function swatch(colour: Colour) {
  return html`<i class="swatch" style=${styleMap({ background: cssColour(colour) })}></i>`;
}

function colourBar({ field, stops, min, max }: ColourScale) {
  const unit = fittingUnit(FIELDS[field].unit, max);
  const show = (value: number) => signed(String(tidy(value / unit.size)));
  const gradient = `linear-gradient(to right, ${stops.map(cssColour).join()})`;
  return html`
    <span class="colour-bar">
      <span>${FIELDS[field].label}</span>
      <span class="ramp">
        <b>${min < 0 ? '≤ ' : ''}${show(min)}</b>
        <i style=${styleMap({ background: gradient })}></i>
        <b>≥ ${withUnit(show(max), unit)}</b>
      </span>
    </span>
  `;
}

function key(colour: Colour, text: string) {
  return html`<span class="key">${swatch(colour)}${text}</span>`;
}

/** What the bodies of a scene are drawn as. Looking through every element is too slow for every frame. */
const contents = new WeakMap<Layout, { materials: number[]; rigid: boolean; kinematic: boolean }>();

function contentsOf(layout: Layout) {
  const moving = layout.bodies.filter(({ kind }) => kind !== 'kinematic');
  const soft = () => moving.flatMap(({ materials, pieces }) => [...new Set(materials.filter((_, i) => pieces[i] < 0))]);
  const found = contents.get(layout) ?? {
    materials: [...new Set(soft())],
    rigid: moving.some(({ pieceCount }) => pieceCount > 0),
    kinematic: moving.length < layout.bodies.length,
  };
  contents.set(layout, found);
  return found;
}

function legend(layout: Layout, scale: ColourScale | undefined, palette: Palette) {
  const { materials, rigid, kinematic } = contentsOf(layout);
  const materialKey = (index: number) => key(materialColour(palette, index), layout.materials[index] || 'default');
  return [
    rigid ? key(palette.rigid, 'rigid') : nothing,
    kinematic ? key(palette.kinematic, 'kinematic') : nothing,
    scale && materials.length > 0 ? colourBar(scale) : materials.map(materialKey),
  ];
}

/** The choice of colours, and their legend. */
export function colouring(player: Player, { picture, palette }: Viewer) {
  return html`
    <div class="colouring">
      ${choice('Colour by', OPTIONS, player.settings.field, (field) => player.configure({ field }))}
      <div class="legend" role="group" aria-label="Legend">
        ${player.run && legend(player.run.layout, picture.scale, palette)}
      </div>
    </div>
  `;
}
