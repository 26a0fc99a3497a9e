import { html, nothing } from 'lit/html.js';
import { Trash2, X } from 'lucide';
import { literalOf, NO_UNIT, realIn, sliderFor } from '../design/entry';
import { inExpressions, nameError, renamePart, usesOf } from '../design/names';
import { type Part, partAt } from '../design/parts';
import { getIn, type Path, setIn } from '../design/path';
import { isObject, LISTS, type Real, type Scene, type Slider, TABLES } from '../design/scene';
import { schemaAt } from '../design/schema';
import { valuePath } from '../design/sliders';
import { deletePart, update } from '../edit/parts';
import { textButton } from '../ui/button';
import { iconButton } from '../ui/icon';
import { type Drive, driveOf, drivesFor, type Pressure, withDrive } from './drives';
import { removeName } from './edits';
import { fieldInfo } from './field-info';
import { field, fields } from './fields';
import { errorText, evaluate, type Form, menu, row, textInput } from './form';
import { asReal } from './number-field';
import { describe } from './parts-list';

/** A bare number is SI, and beside any other unit it has to say so. */
function withUnit(form: Form, scene: Scene, path: Path, symbol: string): Scene {
  const unit = form.query.unit(symbol) ?? NO_UNIT;
  const numbers = ['value', 'min', 'max'].map((key) => [...path, key]);
  const restated = update<Real | undefined>(scene, numbers, (value) => {
    const bare = literalOf(value);
    return bare?.amount && !bare.symbol ? realIn(bare.amount, unit) : value;
  });
  return setIn(restated, [...path, 'unit'], symbol || undefined);
}

function parameterFields(form: Form, name: string) {
  const { design, query } = form;
  const path = ['parameters', name];
  const parameter = getIn(design.scene, path);
  const value: Real = asReal(getIn(design.scene, valuePath(design.scene, name))) ?? 0;
  const stated = String(asReal(getIn(parameter, ['unit'])) ?? '');
  const unit = query.unit(stated || (literalOf(value)?.symbol ?? '')) ?? NO_UNIT;
  const inUnit = (place: Path, label = fieldInfo(design.scene, place).label) => field(form, place, { label, unit });
  const withRange = (): Slider => sliderFor(value, evaluate(form, value) ?? 0, unit, name, {});
  const { title = '', description } = schemaAt(design.scene, [...path, 'unit']) ?? {};
  const showIn = (symbol: string) => design.edit((scene) => withUnit(form, scene, path, symbol.trim()));
  const users = usesOf(design.scene, name).map((use) => partAt(design.scene, use)?.name ?? use[0]);
  return [
    inUnit(valuePath(design.scene, name), 'Value'),
    isObject(parameter)
      ? [
          inUnit([...path, 'min']),
          inUnit([...path, 'max']),
          row(title, textInput(title, stated, showIn), description),
          errorText(form.errorAt([...path, 'unit'])),
          fields(form, path, ['value', 'min', 'max', 'unit']),
        ]
      : textButton('Give it a range', () => design.set(path, withRange())),
    html`<p class="hint">
      ${users.length > 0 ? `Used by ${[...new Set(users)].join(', ')}.` : `Type ${name} in any field to use it.`}
    </p>`,
  ];
}

/** A menu chooses the drive, and only that drive has fields. */
function pressureFields(form: Form, path: Path) {
  const { design } = form;
  const entry = getIn(design.scene, path) as Pressure;
  const drive = driveOf(entry);
  const choose = (chosen: string) => design.edit((scene) => withDrive(form.query.of(scene), path, chosen as Drive));
  const drives = row('Filled by', menu('Filled by', drivesFor(design.scene), drive, choose));
  const idle = (['pressure', 'area', 'volume'] as const).filter((key) => key !== drive && entry[key] === undefined);
  return [
    field(form, [...path, 'body']),
    entry.ambient ? nothing : drives,
    drive === 'valve' ? fields(form, [...path, 'gas']) : errorText(form.errorAt([...path, 'gas'], true)),
    drive === 'sealed'
      ? html`<p class="hint">It starts at one atmosphere, and pushes back when squeezed.</p>`
      : nothing,
    fields(form, path, ['name', 'type', 'body', 'gas', ...idle]),
  ];
}

/** The fields of the selected part. */
export function partDetails(form: Form, part: Part, path: Path) {
  const { design, uiState } = form;
  const rename = (typed: string) => {
    const name = typed.trim();
    const objection = nameError(design.scene, part, name);
    uiState.set('name', objection ?? '');
    if (objection) form.update();
    else design.edit((scene) => renamePart(scene, part, name), { select: { ...part, name } });
  };
  const content = () => {
    if (part.section === 'parameters') return parameterFields(form, part.name);
    if (part.section === 'signals') return field(form, path);
    if (part.section === 'actuators' && getIn(design.scene, [...path, 'type']) === 'pressure')
      return [errorText(form.errorAt(path)), pressureFields(form, path)];
    return [
      errorText(form.errorAt(path)),
      fields(form, path, part.section === 'actuators' ? ['name', 'type'] : ['name']),
    ];
  };
  return html`<section class="panel details" aria-label="Inspector" tabindex="-1">
    <header class="row">
      <h2>${describe(design.scene, part)}</h2>
      ${iconButton(`Delete ${part.name}`, Trash2, () => design.edit((scene) => (inExpressions(part) ? removeName(form.query, part) : deletePart(scene, part))))}
      ${iconButton('Close the inspector', X, () => design.select(undefined))}
    </header>
    <div class="title">${textInput('Name', part.name, rename)}</div>
    ${errorText(uiState.get('name'))} ${content()}
  </section>`;
}

export function sceneDetails(form: Form, close: () => void) {
  return html`<section class="panel details" aria-label="Inspector" tabindex="-1">
    <header class="row">
      <h2>Scene</h2>
      ${iconButton('Close the inspector', X, close)}
    </header>
    ${fields(form, [], ['pliant', 'title', ...LISTS, ...TABLES])}
  </section>`;
}

export function about({ design }: Form) {
  const { description } = design.scene;
  return typeof description === 'string' && description !== ''
    ? html`<p class="panel about">${description}</p>`
    : nothing;
}
