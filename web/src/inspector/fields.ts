// A field for whatever the schema allows at a place in the scene.

import { html, nothing } from 'lit/html.js';
import { repeat } from 'lit/directives/repeat.js';
import { Pencil, Plus, X } from 'lucide';
import { choicesAt } from '../design/choices';
import { getIn, type Path } from '../design/path';
import { isArray, isObject, type Scene } from '../design/scene';
import { type Schema, schemaAt, takesNumber } from '../design/schema';
import { withoutOrphans } from '../design/uses';
import { withRig } from '../edit/reshape';
import { icon, iconButton } from '../ui/icon';
import { changeKind, idleKeys, seed, setField } from './edits';
import { checkbox, type Form, menu, mistake, row, textInput, typed } from './form';
import { asReal, numberInput } from './number-field';
import { signalField } from './signal-field';
import type { SignalSlot } from './signal-kinds';
import { inWords, type Term, termIn } from './vocabulary';

/** A longer list is edited as text. */
const LONGEST_LIST = 24;

interface Place {
  form: Form;
  path: Path;
  schema: Schema;
  value: unknown;
  term: Term;
  set: (value: unknown) => void;
}

function writeField(form: Form, scene: Scene, path: Path, value: unknown): Scene {
  return withRig(form.survey(scene), setField(scene, path, value), path);
}

function placeAt(form: Form, path: Path, term = termIn(form.design.scene, path)): Place {
  const { design } = form;
  const set = (value: unknown) => design.edit((scene) => writeField(form, scene, path, value));
  return { form, path, term, set, schema: schemaAt(design.scene, path) ?? {}, value: getIn(design.scene, path) };
}

function isRequired(scene: Scene, path: Path): boolean {
  const key = path.at(-1);
  return typeof key === 'number' || (schemaAt(scene, path.slice(0, -1))?.required?.includes(key ?? '') ?? false);
}

function slotOf({ form, path, schema, value, term }: Place): SignalSlot {
  const stem = path.filter((key) => typeof key === 'string').at(-1) ?? '';
  const whole = isArray(schema.type) && schema.type.includes('integer');
  const write = (scene: Scene, to: unknown) =>
    to === undefined && isRequired(scene, path) ? scene : writeField(form, scene, path, to);
  return { ...term, path, value, stem, whole, limits: schema, write };
}

/** One half of a pair. Emptying both removes a pair that is optional. */
function halfOf(pair: Place, axis: number): SignalSlot {
  const { form, path, term } = pair;
  const name = 'xy'[axis];
  const slot = slotOf(placeAt(form, [...path, axis], { ...term, label: `${term.label} ${name}` }));
  const write = (scene: Scene, to: unknown) => {
    const other = getIn(scene, [...path, 1 - axis]) ?? 0;
    const cleared = to === undefined && (other === 0 || term.fallback !== '0') && !isRequired(scene, path);
    return writeField(form, scene, path, cleared ? undefined : axis === 0 ? [to ?? 0, other] : [other, to ?? 0]);
  };
  return { ...slot, stem: `${slot.stem}_${name}`, write };
}

function pairInputs(place: Place) {
  return [0, 1]
    .map((axis) => halfOf(place, axis))
    .map((slot) => numberInput(place.form, { ...slot, value: asReal(slot.value) }));
}

function asText({ form, path, value, term, schema }: Place) {
  const count = isArray(value) ? `${value.length} · ` : '';
  const button = html`<button
    type="button"
    class="link"
    aria-label="Edit ${term.label} as text"
    @click=${() => form.showText(path)}
  >
    ${count}edit as text
  </button>`;
  return row(term.label, button, schema.description);
}

function choiceField({ form, path, value, term, schema, set }: Place, choices: string[]) {
  const { scene } = form.design;
  const key = String(path.at(-1));
  const spell = (word: string) => (schema.enum ? word.replaceAll('_', ' ') : word);
  const implied = term.fallback && choices.includes(term.fallback) ? term.fallback : '';
  const options = choices.map((word) => [word, spell(word)] as const);
  const optional = !implied && !isRequired(scene, path) && !['side', 'paint', 'group'].includes(key);
  const asKind = (now: Scene, word: string) =>
    withRig(form.survey(now), withoutOrphans(now, changeKind(now, path.slice(0, -1), key, word, form.sketch)), path);
  const choose = (word: string) =>
    key === 'type' || key === 'shape' ? form.design.edit((now) => asKind(now, word)) : set(word || undefined);
  const all = optional ? [['', term.fallback ?? 'default'] as const, ...options] : options;
  const name = String(asReal(value) ?? implied);
  const open = () => form.design.select({ section: 'materials', name });
  const link = key === 'material' && choices.includes(name) ? iconButton(`Edit ${name}`, Pencil, open) : nothing;
  return row(term.label, [menu(term.label, all, name, choose), link], schema.description);
}

/** Nodes or elements: all of them, or those that one rule picks. */
function selectionField({ form, path, value, term, schema, set }: Place) {
  const hasGroups = getIn(value, ['group']) !== undefined || choicesAt(form.design.scene, [...path, 'group'])?.length;
  const rules = Object.keys(schema.properties ?? {}).filter((key) => key !== 'group' || hasGroups);
  const rule = rules.find((key) => getIn(value, [key]) !== undefined) ?? '';
  const choose = (key: string) =>
    set(key ? { [key]: seed(form.design.scene, [...path, key], form.sketch) } : undefined);
  const options = [
    ['', 'all'] as const,
    ...rules.map((key) => [key, key === 'near' ? 'nearest to' : `by ${key}`] as const),
  ];
  return [
    row(term.label, menu(term.label, options, rule, choose), schema.description),
    rule ? html`<div class="nested">${field(form, [...path, rule])}</div>` : nothing,
  ];
}

function addButton(label: string, press: () => void) {
  return html`<button type="button" class="button quiet add" @click=${press}>${icon(Plus)} ${label}</button>`;
}

function pointsField(place: Place) {
  const { form, path, value, term, schema, set } = place;
  if (!isArray(value))
    return row(
      term.label,
      addButton('Set', () => set(seed(form.design.scene, path, form.sketch))),
    );
  const growing = schema.maxItems === undefined;
  const points = value.map((_, index) => {
    const point = placeAt(form, [...path, index], { ...term, label: `${term.label} ${index + 1}` });
    const remove = iconButton(`Remove ${point.term.label}`, X, () => point.set(undefined), {
      disabled: value.length <= (schema.minItems ?? 2),
    });
    return row(point.term.label, [pairInputs(point), growing ? remove : nothing]);
  });
  const append = addButton('Add a point', () => set([...value, value.at(-1)]));
  if (growing)
    return html`<details>
      <summary>Its ${path[0] === 'bodies' ? 'outline' : 'path'} of ${value.length} points</summary>
      ${points}${append}
    </details>`;
  return [
    points,
    path[0] === 'view'
      ? row(
          '',
          addButton('Fit the scene', () => set(undefined)),
        )
      : nothing,
  ];
}

/** Lists of objects: what one is called, and what a new one holds. */
const MEMBERS: Partial<Record<string, [noun: string, first: object]>> = {
  regions: ['region', { rigid: false }],
  holes: ['hole', { type: 'disc', radius: '1 mm' }],
};

function membersField({ form, path, value, set }: Place, [noun, first]: [string, object]) {
  const members = isArray(value) ? value : [];
  const remove = (index: number) => set(members.length > 1 ? members.filter((_, i) => i !== index) : undefined);
  return [
    members.map(
      (_, index) =>
        html`<div role="group" aria-label="${inWords(noun)} ${index + 1}">
          <h3>${inWords(noun)} ${index + 1} ${iconButton(`Remove ${noun} ${index + 1}`, X, () => remove(index))}</h3>
          ${mistake(form.mistakeAt([...path, index]))} ${fields(form, [...path, index])}
        </div>`,
    ),
    addButton(`Add a ${noun}`, () => set([...members, first])),
  ];
}

/** A rubber's constants. One that is emptied is 0. */
function constantsField({ form, path, value, term, schema }: Place) {
  const isYeoh = getIn(form.design.scene, [...path.slice(0, -1), 'model']) === 'yeoh';
  const names = isYeoh ? ['C1', 'C2', 'C3'] : ['C10', 'C01'];
  return names.map((label, index) => {
    const slot = slotOf(placeAt(form, [...path, index], { ...term, label }));
    const write = (scene: Scene, to: unknown) =>
      setField(
        scene,
        path,
        names.map((_, i) => (i === index ? to : getIn(value, [i])) ?? 0),
      );
    return row(
      label,
      numberInput(form, { ...slot, stem: label, value: asReal(slot.value), write }),
      schema.description,
    );
  });
}

function control(place: Place): unknown {
  const { form, path, schema, value, term, set } = place;
  const { definition, description, items } = schema;
  const choices = choicesAt(form.design.scene, path);
  const text = String(asReal(value) ?? '');
  const setText = (input: string) => set(input || undefined);
  if (choices) return choiceField(place, choices);
  if (definition === 'signal') return signalField(form, slotOf(place), description);
  if (definition === 'vector_signal') return [0, 1].map((axis) => signalField(form, halfOf(place, axis), description));
  if (definition === 'nodes' || definition === 'elements') return selectionField(place);
  if (definition === 'map' || (isArray(value) && value.length > LONGEST_LIST)) return asText(place);
  if (takesNumber(schema))
    return row(term.label, numberInput(form, { ...slotOf(place), value: asReal(value) }), description);
  if (schema.type === 'boolean')
    return row(
      term.label,
      checkbox(term.label, value === true || (value === undefined && term.fallback === 'true'), set),
      description,
    );
  if (path.join() === 'description')
    return html`<textarea
      rows="4"
      aria-label="Description"
      placeholder="Description"
      .value=${text}
      @change=${typed(text, setText)}
    ></textarea>`;
  if (schema.type === 'string') return row(term.label, textInput(term.label, text, setText), description);
  if (schema.properties)
    return html`<div role="group" aria-label=${term.label}>
      <h3>${term.label}</h3>
      ${fields(form, path)}
    </div>`;
  if (path.at(-1) === 'C') return constantsField(place);
  const members = MEMBERS[String(path.at(-1))];
  if (members) return membersField(place, members);
  if (items?.$ref?.endsWith('/point') && path.at(-2) !== 'mesh') return pointsField(place);
  return schema.maxItems === 2 ? row(term.label, pairInputs(place), description) : asText(place);
}

export function field(form: Form, path: Path, term?: Term): unknown {
  const place = placeAt(form, path, term);
  const hasOwnFields = place.schema.properties !== undefined && place.schema.definition !== 'signal';
  return [control(place), mistake(form.mistakeAt(path, !hasOwnFields && !MEMBERS[String(path.at(-1))]))];
}

/** The fields of an object, but for those named. Rare ones that have no value are folded away. */
export function fields(form: Form, path: Path, except: readonly string[] = []): unknown {
  const { properties = {}, oneOf } = schemaAt(form.design.scene, path) ?? {};
  const object = getIn(form.design.scene, path);
  const has = (key: string) => isObject(object) && object[key] !== undefined;
  // A body is of pixels, a mesh or a shape, and that is not a field's to change. What drives a part is.
  const isDriven = path[0] === 'actuators' || path[0] === 'states';
  const forms = isDriven ? [] : (oneOf?.flatMap(({ required = [] }) => required) ?? []);
  const hidden = [...forms, ...idleKeys(form.design.scene, path)];
  const needs = schemaAt(form.design.scene, path)?.dependencies ?? {};
  const keys = Object.keys(properties).filter(
    (key) => !except.includes(key) && (has(key) || (!hidden.includes(key) && (needs[key] ?? []).every(has))),
  );
  const folded = keys.filter((key) => termIn(form.design.scene, [...path, key]).rare && !has(key));
  const show = (list: string[]) =>
    repeat(
      list,
      (key) => key,
      (key) => field(form, [...path, key]),
    );
  const summary = folded.map((key) => termIn(form.design.scene, [...path, key]).label.toLowerCase()).join(', ');
  return html`${show(keys.filter((key) => !folded.includes(key)))}
  ${
    folded.length > 0
      ? html`<details>
          <summary>More: ${summary}</summary>
          ${show(folded)}
        </details>`
      : nothing
  }`;
}
