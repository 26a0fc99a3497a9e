// A field for whatever the schema allows at a place in the scene.

import { html, nothing } from 'lit/html.js';
import { repeat } from 'lit/directives/repeat.js';
import { Pencil, Plus, X } from 'lucide';
import { getIn, type Path } from '../design/path';
import { choicesAt } from '../design/references';
import { isArray, isObject, type Real, type Scene } from '../design/scene';
import { type Schema, schemaAt, takesNumber, takesSignal } from '../design/schema';
import { withoutOrphans } from '../design/uses';
import { withRig } from '../edit/reshape';
import { EditError } from '../edit/scene-query';
import { button } from '../ui/button';
import { icon, iconButton } from '../ui/icon';
import { checkbox } from '../ui/inputs';
import { withDepth, withPlane } from './depth';
import { changeKind, initialValue, isSwitched, setField, unusedKeys } from './edits';
import { type FieldInfo, fieldInfo, inWords } from './field-info';
import { errorText, type Form, menu, onCommit, row, textInput } from './form';
import { asReal, numberInput } from './number-field';
import { signalField } from './signal-field';
import type { SignalSlot } from './signal-kinds';

/** A longer list is edited as text. */
const MAX_LIST_LENGTH = 24;

interface FieldContext {
  form: Form;
  path: Path;
  schema: Schema;
  value: unknown;
  info: FieldInfo;
  set: (value: unknown) => void;
}

function writeField(form: Form, scene: Scene, path: Path, value: unknown): Scene {
  const query = form.query.of(scene);
  if (path.join() === 'plane') return withPlane(query, value as Scene['plane']);
  if (path.join() !== 'depth') return withRig(query, setField(scene, path, value), path);
  form.uiState.delete('objection depth');
  form.update();
  try {
    return withDepth(query, value as Real | undefined);
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    form.uiState.set('objection depth', error.message);
    return scene;
  }
}

function placeAt(form: Form, path: Path, info = fieldInfo(form.design.scene, path)): FieldContext {
  const { design } = form;
  const set = (value: unknown) => design.edit((scene) => writeField(form, scene, path, value));
  return { form, path, info, set, schema: schemaAt(design.scene, path) ?? {}, value: getIn(design.scene, path) };
}

function isRequired(scene: Scene, path: Path): boolean {
  const key = path.at(-1);
  return typeof key === 'number' || (schemaAt(scene, path.slice(0, -1))?.required?.includes(key ?? '') ?? false);
}

function slotOf({ form, path, schema, value, info }: FieldContext): SignalSlot {
  const stem = path.filter((key) => typeof key === 'string').at(-1) ?? '';
  const whole = isArray(schema.type) && schema.type.includes('integer');
  const write = (scene: Scene, to: unknown) =>
    to === undefined && isRequired(scene, path) ? scene : writeField(form, scene, path, to);
  return { ...info, path, value, stem, whole, limits: schema, write };
}

/** One component of a vector. Emptying both removes a vector that is optional. */
function componentOf(pair: FieldContext, axis: number): SignalSlot {
  const { form, path, info } = pair;
  const name = 'xy'[axis];
  // A default that is in words is of the whole vector, unless it lists both numbers.
  const usual = /^([\d.]+), ([\d.]+)$/.exec(info.fallback ?? '')?.slice(1);
  const fallback = pair.schema['x-otherwise'] ? usual?.[axis] : info.fallback;
  const slot = slotOf(placeAt(form, [...path, axis], { ...info, fallback, label: `${info.label} ${name}` }));
  const write = (scene: Scene, to: unknown) => {
    const other = getIn(scene, [...path, 1 - axis]) ?? Number(usual?.[1 - axis] ?? 0);
    const cleared = to === undefined && (other === 0 || info.fallback !== '0') && !isRequired(scene, path);
    return writeField(form, scene, path, cleared ? undefined : axis === 0 ? [to ?? 0, other] : [other, to ?? 0]);
  };
  return { ...slot, stem: `${slot.stem}_${name}`, write };
}

function pairInputs(place: FieldContext) {
  return [0, 1]
    .map((axis) => componentOf(place, axis))
    .map((slot) => numberInput(place.form, { ...slot, value: asReal(slot.value) }));
}

function asText({ form, path, value, info, schema }: FieldContext) {
  const count = isArray(value) ? `${value.length} · ` : '';
  const link = button('link', `${count}edit as text`, () => form.showText(path), {
    label: `Edit ${info.label} as text`,
  });
  return row(info.label, link, schema.description);
}

function choiceField({ form, path, value, info, schema, set }: FieldContext, choices: string[]) {
  const { scene } = form.design;
  const key = String(path.at(-1));
  const spell = (word: string) => (schema.enum ? word.replaceAll('_', ' ') : word);
  const implied = info.fallback && choices.includes(info.fallback) ? info.fallback : '';
  const options = choices.map((word) => [word, spell(word)] as const);
  const isRule = schemaAt(scene, path.slice(0, -1))?.oneOf?.some(({ required }) => required?.includes(key));
  const optional = !implied && !isRequired(scene, path) && !isRule;
  const asKind = (now: Scene, word: string) =>
    withRig(form.query, withoutOrphans(now, changeKind(form.query, path.slice(0, -1), key, word)), path);
  const choose = (word: string) =>
    schema['x-role'] === 'tag' ? form.design.edit((now) => asKind(now, word)) : set(word || undefined);
  const all = optional ? [['', info.fallback ?? 'default'] as const, ...options] : options;
  const name = String(asReal(value) ?? implied);
  const open = () => form.design.select({ section: 'materials', name });
  const link =
    schema['x-role'] === 'materials' && choices.includes(name) ? iconButton(`Edit ${name}`, Pencil, open) : nothing;
  return row(info.label, [menu(info.label, all, name, choose), link], schema.description);
}

/** Nodes or elements: all of them, or those that one rule picks. */
function selectionField({ form, path, value, info, schema, set }: FieldContext) {
  const hasGroups = getIn(value, ['group']) !== undefined || choicesAt(form.design.scene, [...path, 'group'])?.length;
  const rules = Object.keys(schema.properties ?? {}).filter((key) => key !== 'group' || hasGroups);
  const rule = rules.find((key) => getIn(value, [key]) !== undefined) ?? '';
  const choose = (key: string) => set(key ? { [key]: initialValue(form.query, [...path, key]) } : undefined);
  const options = [
    ['', 'all'] as const,
    ...rules.map((key) => [key, key === 'near' ? 'nearest to' : `by ${key}`] as const),
  ];
  return [
    row(info.label, menu(info.label, options, rule, choose), schema.description),
    rule ? html`<div class="nested">${field(form, [...path, rule])}</div>` : nothing,
  ];
}

function addButton(label: string, press: () => void) {
  return button('button quiet add', [icon(Plus), label], press);
}

function pointsField(place: FieldContext) {
  const { form, path, value, info, schema, set } = place;
  if (!isArray(value))
    return row(
      info.label,
      addButton('Set', () => set(initialValue(form.query, path))),
    );
  const growing = schema.maxItems === undefined;
  const points = value.map((_, index) => {
    const point = placeAt(form, [...path, index], { ...info, label: `${info.label} ${index + 1}` });
    const remove = iconButton(`Remove ${point.info.label}`, X, () => point.set(undefined), {
      disabled: value.length <= (schema.minItems ?? 2),
    });
    return row(point.info.label, [pairInputs(point), growing ? remove : nothing]);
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

/** Of regions or holes, say. */
const isListOfObjects = ({ items }: Schema) => (items?.properties ?? items?.oneOf) !== undefined;

function membersField({ form, path, value, schema, set }: FieldContext) {
  const noun = schema.title?.toLowerCase().replace(/s$/, '') ?? '';
  const members = isArray(value) ? value : [];
  const remove = (index: number) => set(members.length > 1 ? members.filter((_, i) => i !== index) : undefined);
  return [
    members.map(
      (_, index) =>
        html`<div role="group" aria-label="${inWords(noun)} ${index + 1}">
          <h3 class="row">
            ${inWords(noun)} ${index + 1} ${iconButton(`Remove ${noun} ${index + 1}`, X, () => remove(index))}
          </h3>
          ${errorText(form.errorAt([...path, index]))} ${fields(form, [...path, index])}
        </div>`,
    ),
    addButton(`Add a ${noun}`, () => set([...members, schema['x-first']])),
  ];
}

/** A rubber's lists of constants, each with what an empty entry stands for. Ogden's two must be equally long. */
const CONSTANT_LISTS: Record<string, number> = { C: 0, moduli: 0, exponents: 2 };

function constantsField({ form, path, info, schema }: FieldContext) {
  const [material, key] = [path.slice(0, -1), String(path.at(-1))];
  const stem = key === 'moduli' ? 'mu' : key === 'exponents' ? 'alpha' : 'C';
  const isMooney = getIn(form.design.scene, [...material, 'model']) === 'mooney_rivlin';
  const names = isMooney ? ['C10', 'C01'] : [1, 2, 3].map((term) => `${stem}${term}`);
  const filled = (scene: Scene, list: string) =>
    names.map((_, i) => getIn(scene, [...material, list, i]) ?? CONSTANT_LISTS[list]);
  return names.map((label, index) => {
    const slot = slotOf(placeAt(form, [...path, index], { ...info, label, fallback: String(CONSTANT_LISTS[key]) }));
    const write = (scene: Scene, to: unknown) =>
      (key === 'C' ? [key] : ['moduli', 'exponents']).reduce(
        (each, list) =>
          setField(
            each,
            [...material, list],
            filled(scene, list).map((own, i) => (list === key && i === index ? (to ?? CONSTANT_LISTS[key]) : own)),
          ),
        scene,
      );
    return row(
      label,
      numberInput(form, { ...slot, stem: label, value: asReal(slot.value), write }),
      schema.description,
    );
  });
}

function groupField({ form, path, value, info, schema, set }: FieldContext) {
  const toggle = (on: boolean) => set(on ? initialValue(form.query, path) : undefined);
  const isOff = isSwitched(schema) && value === undefined;
  return html`<div role="group" aria-label=${info.label}>
    <h3 class="row">${info.label} ${isSwitched(schema) ? checkbox(info.label, !isOff, toggle) : nothing}</h3>
    ${isOff ? html`<p class="hint">${schema.description}</p>` : fields(form, path)}
  </div>`;
}

function control(place: FieldContext): unknown {
  const { form, path, schema, value, info, set } = place;
  const { description, items, 'x-role': role } = schema;
  const choices = choicesAt(form.design.scene, path);
  const text = String(asReal(value) ?? '');
  const setText = (input: string) => set(input || undefined);
  if (choices) return choiceField(place, choices);
  if (takesSignal(schema) && !items) return signalField(form, slotOf(place), description);
  if (takesSignal(schema)) return [0, 1].map((axis) => signalField(form, componentOf(place, axis), description));
  if (role === 'nodes' || role === 'elements') return selectionField(place);
  if (role === 'map' || role === 'coordinates' || (isArray(value) && value.length > MAX_LIST_LENGTH))
    return asText(place);
  if (takesNumber(schema))
    return row(info.label, numberInput(form, { ...slotOf(place), value: asReal(value) }), description);
  if (schema.type === 'boolean')
    return row(
      info.label,
      checkbox(info.label, value === true || (value === undefined && info.fallback === 'true'), set),
      description,
    );
  if (role === 'prose')
    return html`<textarea
      rows="4"
      aria-label="Description"
      placeholder="Description"
      .value=${text}
      @change=${onCommit(text, setText)}
    ></textarea>`;
  if (schema.type === 'string') return row(info.label, textInput(info.label, text, setText), description);
  if (schema.properties) return groupField(place);
  if (path[0] === 'materials' && Object.hasOwn(CONSTANT_LISTS, String(path.at(-1)))) return constantsField(place);
  if (isListOfObjects(schema)) return membersField(place);
  if (items?.maxItems === 2) return pointsField(place);
  return schema.maxItems === 2 ? row(info.label, pairInputs(place), description) : asText(place);
}

export function field(form: Form, path: Path, info?: FieldInfo): unknown {
  const place = placeAt(form, path, info);
  const { schema } = place;
  const hasOwnFields = (schema.properties !== undefined && !takesSignal(schema)) || isListOfObjects(schema);
  return [control(place), errorText(form.uiState.get(`objection ${path.join()}`) ?? form.errorAt(path, !hasOwnFields))];
}

/** The fields of an object, but for those named. Rare ones that have no value are folded away. */
export function fields(form: Form, path: Path, except: readonly string[] = []): unknown {
  const { properties = {}, oneOf } = schemaAt(form.design.scene, path) ?? {};
  const object = getIn(form.design.scene, path);
  const has = (key: string) => isObject(object) && object[key] !== undefined;
  // A field cannot switch a body between pixels, mesh and shape, but can switch what drives an actuator or a state.
  const schemaOf = (key: string) => schemaAt(form.design.scene, [...path, key]) ?? {};
  const forms = oneOf?.flatMap(({ required = [] }) => required).filter((key) => !takesNumber(schemaOf(key))) ?? [];
  const hidden = [...forms, ...unusedKeys(form.design.scene, path)];
  const needs = schemaAt(form.design.scene, path)?.dependencies ?? {};
  const keys = Object.keys(properties).filter(
    (key) => !except.includes(key) && (has(key) || (!hidden.includes(key) && (needs[key] ?? []).every(has))),
  );
  // A field below a long group would look like one of that group's.
  const isLast = (schema: Schema) => isListOfObjects(schema) || Boolean(schema['x-rare'] && schema.properties);
  keys.sort((a, b) => Number(isLast(schemaOf(a))) - Number(isLast(schemaOf(b))));
  const folded = keys.filter((key) => schemaOf(key)['x-rare'] && !has(key));
  const show = (list: string[]) =>
    repeat(
      list,
      (key) => key,
      (key) => field(form, [...path, key]),
    );
  const summary = folded.map((key) => schemaOf(key).title?.toLowerCase()).join(', ');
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
