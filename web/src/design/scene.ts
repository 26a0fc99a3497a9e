// The scene document, as docs/scene-format.md describes it. Only the core checks one: a document that was typed or
// opened can break these types, so code that reads it must not rely on more than `isDocument` promises.

/** A number in SI units, or an expression such as "4 mm" or "2 * P". */
export type Real = number | string;
export type Vector = readonly [x: Real, y: Real];
export type Corners = readonly [Vector, Vector];

export interface Keyframes {
  keyframes: readonly Vector[];
  ease?: 'linear' | 'smooth';
  repeat?: boolean;
}

export type Signal = Real | Keyframes;
export type VectorSignal = readonly [x: Signal, y: Signal];

export interface Nodes {
  side?: 'left' | 'right' | 'top' | 'bottom';
  box?: Corners;
  near?: Vector;
  indices?: readonly Real[];
  group?: string;
}

export interface Elements {
  paint?: string;
  box?: Corners;
  indices?: readonly Real[];
  group?: string;
}

export interface Slider {
  value: Real;
  min?: Real;
  max?: Real;
  unit?: string;
  label?: string;
}

export interface Material {
  E?: Real;
  nu?: Real;
  density?: Real;
  model?: 'neo_hookean' | 'yeoh' | 'mooney_rivlin';
  C?: readonly Real[];
  preset?: string;
  viscosity?: Real;
}

export interface State {
  initial?: Real;
  rate?: Real;
  next?: Real;
}

export interface Pixels {
  size: Vector;
  center?: Vector;
  rows?: readonly string[];
  grid?: Vector;
  refine?: Real;
  diagonals?: 'alternate' | 'rising';
}

export type Groups = Readonly<Partial<Record<string, { nodes?: readonly Real[]; elements?: readonly Real[] }>>>;

export interface Mesh {
  vertices: readonly Vector[];
  triangles: readonly (readonly [Real, Real, Real])[];
  groups?: Groups;
  quadrilaterals?: boolean;
  scale?: Real;
  element_size?: Real;
}

/** A body's `shape`, or a hole in one, which has no holes or element size of its own. */
export type Outline = { center?: Vector; element_size?: Real; refine?: Real; holes?: readonly Outline[] } & (
  | { type: 'disc'; radius: Real }
  | { type: 'rectangle'; size: Vector }
  | { type: 'polygon'; vertices: readonly Vector[] }
);

export interface Region {
  elements?: Elements;
  material?: string;
  rigid?: boolean;
}

export type ElementMap = readonly Real[] | readonly (readonly Real[])[];

export interface Body {
  name: string;
  kind?: 'soft' | 'rigid' | 'kinematic';
  material?: string;
  mu?: Real;
  pixels?: Pixels;
  mesh?: Mesh;
  shape?: Outline;
  order?: Real;
  regions?: readonly Region[];
  pose?: { translation?: Vector; angle?: Real };
  velocity?: Vector;
  omega?: Real;
  E_scale?: ElementMap;
  fill?: ElementMap;
  fill_keeps_mass?: boolean;
}

export type Collider = { name: string; mu?: Real } & (
  | { shape: 'ground'; height?: Signal }
  | { shape: 'plane'; normal: Vector; origin?: VectorSignal }
  | { shape: 'disc'; center?: VectorSignal; radius: Real }
  | { shape: 'ellipse'; center?: VectorSignal; rx: Real; ry: Real }
  | { shape: 'box'; center?: VectorSignal; rx: Real; ry: Real; corner_radius?: Real }
  | { shape: 'triangle'; center?: VectorSignal; radius: Real; corner_radius?: Real }
);

export type Actuator = { name: string; body: string } & (
  | { type: 'hold'; nodes?: Nodes; translation?: VectorSignal; angle?: Signal; about?: Vector }
  | { type: 'pressure'; pressure?: Signal; area?: Signal; at?: Vector; ambient?: boolean }
  | { type: 'tendon'; through: readonly Vector[]; eyelets?: Real; tension?: Signal; stiffness?: Real; reel?: Signal }
  | { type: 'active'; elements?: Elements; stretch: Signal; fiber?: Real; transverse?: Signal }
  | { type: 'spring'; at: Vector; to: { body?: string; at: Vector }; stiffness: Real; length?: Signal }
  | { type: 'pin'; at: Vector }
  | {
      type: 'joint';
      at: Vector;
      to: { body: string };
      kind?: 'hinge' | 'weld';
      radius?: Real;
      torque?: Signal;
      angle?: Signal;
      stiffness?: Real;
    }
  | { type: 'force'; nodes?: Nodes; force: VectorSignal }
  | { type: 'magnet'; elements?: Elements; magnetization: Vector; field: VectorSignal }
);

export interface Probe {
  name: string;
  type: string;
  body?: string;
  nodes?: Nodes;
  part?: 'normal' | 'friction';
  with?: string;
  collider?: string;
  actuator?: string;
  material?: string;
  elements?: Elements;
  average_over?: Real;
}

export interface Scene {
  pliant: number;
  title?: string;
  description?: string;
  parameters?: Readonly<Record<string, Real | Slider>>;
  signals?: Readonly<Record<string, Signal>>;
  states?: Readonly<Record<string, State>>;
  integrator?: 'auto' | 'euler' | 'bdf2' | 'static';
  plane?: 'strain' | 'stress';
  depth?: Real;
  gravity?: VectorSignal;
  damping?: Real;
  dt?: Real;
  duration?: Real;
  materials?: Readonly<Record<string, Material>>;
  contact?: Readonly<Record<string, Real>>;
  solver?: Readonly<Record<string, Real | boolean>>;
  view?: { bounds?: Corners; field?: string };
  bodies?: readonly Body[];
  colliders?: readonly Collider[];
  actuators?: readonly Actuator[];
  probes?: readonly Probe[];
}

/** The sections that are lists of named entries, and those that are objects with names for keys. */
export const LISTS = ['bodies', 'colliders', 'actuators', 'probes'] as const;
export const TABLES = ['materials', 'parameters', 'signals', 'states'] as const;
export type List = (typeof LISTS)[number];
export type Table = (typeof TABLES)[number];
export type Section = List | Table;

export function isList(section: unknown): section is List {
  return LISTS.includes(section as List);
}

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** Keys that the core keeps and ignores. */
export function isNote(key: string): boolean {
  return key.startsWith('x-') || key === '$schema';
}

/** The least that the editor needs: each section is of its kind, and each entry of a list has a name. */
export function isDocument(value: unknown): value is Scene {
  const named = (entry: unknown) => isObject(entry) && typeof entry.name === 'string';
  const isEntries = (list: unknown) => list === undefined || (isArray(list) && list.every(named));
  return (
    isObject(value) &&
    LISTS.every((key) => isEntries(value[key])) &&
    TABLES.every((key) => value[key] === undefined || isObject(value[key]))
  );
}

export function titleOf({ title }: Scene): string {
  return (typeof title === 'string' && title.trim()) || 'Untitled';
}
