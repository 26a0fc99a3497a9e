// The types of pliant.mjs. They mirror core/include/pliant, which documents each member.

export type Point = readonly [x: number, y: number];
export type Field = 'stress' | 'strain' | 'signed_stress' | 'signed_strain' | 'contact_pressure';
/** As in the scene format. */
export type ActuatorType = string;

export interface Parameter {
  name: string;
  label: string;
  unit: string;
  /** Of that unit, in SI. */
  unitSize: number;
  value: number;
  min: number | undefined;
  max: number | undefined;
  live: boolean;
}

export interface Chamber {
  /** Node indices: its wall, and then any islands. */
  loops: Int32Array[];
  area: number;
}

/** Lists of points, triangles and edges are flat: x₀, y₀, x₁, y₁, … */
export interface Body {
  name: string;
  kind: 'soft' | 'rigid' | 'kinematic';
  nodes: Float64Array;
  triangles: Int32Array;
  boundary: Int32Array;
  materials: Int32Array;
  pieces: Int32Array;
  /** Empty if the scene gives none. */
  fill: Float64Array;
  pieceCount: number;
  chambers: Chamber[];
  area: number;
  elementSize: number;
}

export interface Collider {
  name: string;
  shape: 'ground' | 'plane' | 'disc' | 'ellipse' | 'box' | 'triangle';
  normal: Point;
  outline: Float64Array;
}

export interface Actuator {
  name: string;
  type: ActuatorType;
  body: number;
  commands: string[];
  nodes: Int32Array;
  elements: Int32Array;
  loops: Int32Array[];
  ambient: boolean;
  direction: Point | undefined;
  toBody: number;
  toNode: number;
  anchor: Point;
}

export interface Probe {
  name: string;
  type: string;
  unit: string;
  size: number;
}

export interface Layout {
  title: string;
  description: string;
  dt: number;
  steps: number;
  depth: number;
  /** x is the radius, and pictures show both halves. */
  axisymmetric: boolean;
  bounds: readonly [Point, Point] | undefined;
  field: string;
  materials: string[];
  parameters: Parameter[];
  bodies: Body[];
  colliders: Collider[];
  actuators: Actuator[];
  probes: Probe[];
  /** The states, and then the named signals and the commands. Their types are "state", "signal" and "command". */
  signals: Probe[];
  warnings: string[];
}

/** What is drawn for one entry of the scene. */
export interface Part {
  section: 'fluid' | 'colliders' | 'bodies' | 'actuators';
  name: string;
  /** Packed; web/src/view/items.ts reads them. */
  items: Float64Array;
}

/** A frame as a display list. core/src/picture/picture.hpp documents it, and the skins. */
export interface DisplayList {
  bodies: {
    positions: Float64Array;
    /** A soft body has all: three values for each element, at its corners, and where a scale for them should end. */
    fields: Partial<Record<Field, { values: Float32Array; reach: number }>>;
  }[];
  parts: Part[];
  largestForce: number;
}

export interface Skin {
  keys: { name: string; light: number; dark: number; isSoft: boolean }[];
  keyOf: Int32Array;
  wires: Int32Array;
}

/** The colours of one theme, each as 0xRRGGBB. */
export interface Inks extends Record<'outline' | 'rigid' | 'rest' | 'restEdge' | 'error' | 'contact', number> {
  materials: number[];
  /** For curves, and the variants of a sweep. */
  series: number[];
  actuators: Record<ActuatorType, number>;
}

export interface Look extends Record<'light' | 'dark', Inks> {
  fields: Record<Field, { label: string; unit: string; signed: boolean; stops: number[] }>;
}

export interface Statistics {
  steps: number;
  unconvergedSteps: number;
  iterations: number;
}

export interface Failure extends Error {
  /** InputError, SolveError, a failed allocation, or a fault in Pliant. */
  kind: 'input' | 'solve' | 'memory' | 'internal';
  /** The place in the scene, or empty. */
  path: string;
  /** Counted from 1; 0 if it is not known. */
  line: number;
  /** Where in the plane the mistake is, or the solver failed, if there is such a place. */
  point?: Point;
}

/** A call that fails returns its error; it does not throw. */
export type Outcome<Value> = Value | Failure;

/** Every array that it returns is a copy. */
export interface Simulation {
  layout(): Outcome<Layout>;
  step(): Outcome<undefined>;
  run(): Outcome<undefined>;
  reset(): Outcome<undefined>;
  setParameter(name: string, value: number): Outcome<undefined>;
  grab(body: string, node: number, x: number, y: number): Outcome<undefined>;
  releaseGrab(): void;
  time(): number;
  statistics(): Statistics;
  stateHash(): string;
  probe(name: string): Outcome<Float64Array>;
  probeWarnings(): Outcome<string[]>;
  positions(body: string): Outcome<Float64Array>;
  /** As built, the bodies are where the scene puts them, with no fields or forces. */
  picture(asBuilt: boolean): Outcome<DisplayList>;
  skins(): Outcome<Skin[]>;
  field(body: string, field: Field): Outcome<Float64Array>;
  /** Three values for each element, recovered to its corners. */
  cornerField(body: string, field: Field): Outcome<Float64Array>;
  commandValue(actuator: string, key: string): Outcome<Float64Array>;
  /** Those of the layout's signals, one after another. */
  signalValues(): Outcome<Float64Array>;
  /** Frees its memory, which the garbage collector does not see. */
  delete(): void;
}

/** One body on its own, meshed and numbered as in a run. */
export interface Mesh {
  /** Its pose turns it about the pivot. */
  body(): Outcome<Body & { pivot: Float64Array }>;
  /** What a selection picks, which is given as JSON. */
  select(kind: 'nodes' | 'elements', selection: string): Outcome<Int32Array>;
  delete(): void;
}

/** In its queries, an empty unit stands for any. */
export interface Core {
  /** Of a scene's first body. */
  mesh(scene: string): Outcome<Mesh>;
  /** It needs no more of the scene. */
  parameters(scene: string | Uint8Array, values: Record<string, number>): Outcome<Parameter[]>;
  /** The SI value of numbers and units, such as "18 kPa", which must suit the unit. */
  quantity(text: string, unit: string): Outcome<number>;
  /** A member of a scene's "signals" at `steps + 1` even times. It needs only the scene's names. */
  sample(scene: string, name: string, unit: string, duration: number, steps: number): Outcome<Float64Array>;
  /** Builds a scene, given as text or as its bytes in UTF-8, with other values for some of its parameters. */
  simulate(scene: string | Uint8Array, parameters: Record<string, number>): Outcome<Simulation>;
  look(): Look;
  /** A scene of any format, with other values, as JSON of the present one. The warnings are those of its migration. */
  plainJson(scene: string | Uint8Array, values: Record<string, number>): Outcome<{ json: string; warnings: string[] }>;
  /** The heap in use. */
  allocatedBytes(): number;
}

export default function createCore(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): object;
}): Promise<Core>;
