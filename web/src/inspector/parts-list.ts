import { html, nothing } from 'lit/html.js';
import { styleMap } from 'lit/directives/style-map.js';
import {
  Activity,
  Box,
  ChartLine,
  type IconNode,
  Layers,
  MemoryStick,
  Plus,
  Settings2,
  Shapes,
  SlidersHorizontal,
  TriangleAlert,
  Zap,
} from 'lucide';
import { namesIn, type Part, pathOf, samePart } from '../design/parts';
import { getIn, setIn } from '../design/path';
import { choicesAt } from '../design/references';
import { type Scene, type Section, TABLES } from '../design/scene';
import { schemaAt } from '../design/schema';
import { icon } from '../ui/icon';
import { cssColour, type Palette } from '../view/palette';
import { newPart } from './edits';
import type { Form } from './form';

const SECTIONS: Record<Section, { noun: string; icon: IconNode }> = {
  bodies: { noun: 'body', icon: Shapes },
  colliders: { noun: 'collider', icon: Box },
  actuators: { noun: 'actuator', icon: Zap },
  probes: { noun: 'probe', icon: ChartLine },
  materials: { noun: 'material', icon: Layers },
  parameters: { noun: 'parameter', icon: SlidersHorizontal },
  signals: { noun: 'signal', icon: Activity },
  states: { noun: 'state', icon: MemoryStick },
};

/** Such as "soft body", "tendon" or "angle probe". */
export function describe(scene: Scene, part: Part): string {
  const word = (key: string, otherwise = '') => {
    const value = getIn(scene, [...(pathOf(scene, part) ?? []), key]);
    return typeof value === 'string' ? value.replaceAll('_', ' ') : otherwise;
  };
  const { noun } = SECTIONS[part.section];
  if (part.section === 'actuators') return word('type', noun);
  return `${part.section === 'bodies' ? word('kind', 'soft') : word('shape', word('type'))} ${noun}`.trim();
}

function item(form: Form, palette: Palette, part: Part) {
  const { design } = form;
  const path = pathOf(design.scene, part) ?? [];
  const selected = samePart(part, design.selection);
  const colours: Partial<Record<string, number>> = part.section === 'actuators' ? palette.actuators : {};
  const colour = colours[describe(design.scene, part)];
  return html`<li>
    <button
      type="button"
      class="item"
      aria-pressed=${selected}
      @click=${() => design.select(selected ? undefined : part)}
    >
      <span style=${styleMap({ color: typeof colour === 'number' ? cssColour(colour) : undefined })}
        >${icon(SECTIONS[part.section].icon)}</span
      >
      <span class="name">${part.name}</span>
      ${form.errorAt(path, true) ? html`<span class="faulty" role="img" aria-label="has a mistake">${icon(TriangleAlert)}</span>` : nothing}
      <small>${describe(design.scene, part)}</small>
    </button>
  </li>`;
}

function addMenu(form: Form) {
  const { design } = form;
  const types = (section: Section) => schemaAt({}, [section, 0])?.properties?.type.enum ?? [];
  // A probe of a tendon, say, needs a tendon.
  const isUnmet = (section: Section, type: string) => {
    const scene = setIn(design.scene, [section], [{ type }]);
    return schemaAt(scene, [section, 0])?.required?.some((key) => choicesAt(scene, [section, 0, key])?.length === 0);
  };
  const group = (label: string, section: Section) =>
    html`<optgroup label=${label} ?disabled=${namesIn(design.scene, 'bodies').length === 0}>
      ${types(section).map((type) => html`<option value="${section} ${type}" ?disabled=${isUnmet(section, type)}>${type.replaceAll('_', ' ')}</option>`)}
    </optgroup>`;
  const add = ({ target }: Event) => {
    const select = target as HTMLSelectElement;
    const [section, type] = select.value.split(' ');
    select.value = '';
    const { scene, select: part } = newPart(form.query, section as Section, type);
    design.edit(() => scene, { select: part });
  };
  return html`<span class="kinds row add-part">
    ${icon(Plus)} Add
    <select aria-label="Add a part" @change=${add}>
      <option value="" selected hidden></option>
      ${TABLES.map((section) => html`<option value=${section}>${SECTIONS[section].noun}</option>`)}
      ${group('Actuator', 'actuators')} ${group('Probe', 'probes')}
    </select>
  </span>`;
}

export function partsList(form: Form, palette: Palette, showSettings: () => void) {
  const { scene } = form.design;
  const parts = (Object.keys(SECTIONS) as Section[]).flatMap((section) =>
    namesIn(scene, section).map((name) => ({ section, name })),
  );
  return html`<section class="panel parts" aria-label="Parts">
    <header class="row">
      <h2>Parts</h2>
      ${addMenu(form)}
    </header>
    <ul>
      <li>
        <button type="button" class="item" @click=${showSettings}>
          <span>${icon(Settings2)}</span><span class="name">Scene</span><small>time, gravity, solver</small>
        </button>
      </li>
      ${parts.map((part) => item(form, palette, part))}
    </ul>
  </section>`;
}
