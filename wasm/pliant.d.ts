// The types of pliant.mjs. They mirror core/include/pliant, which documents each member.

export type Point = readonly [x: number, y: number];
export type Field = 'stress' | 'strain' | 'signed_stress' | 'signed_strain';
export type ActuatorType = 'hold' | 'pressure' | 'tendon' | 'active' | 'spring' | 'pin' | 'joint' | 'force' | 'magnet';

export interface Parameter {
  name: string;
  label: string;
  unit: string;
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
  /** Whether triangles 2k and 2k + 1 act as one element. */
  quadrilaterals: boolean;
}

export interface Collider {
  name: string;
  shape: 'ground' | 'plane' | 'disc' | 'ellipse' | 'box' | 'triangle';
  normal: Point;
  outline: Float64Array;
}

/** A point that moves with a body: the sum of these nodes' positions, each times its weight. */
export interface BodyPoint {
  nodes: Int32Array;
  weights: Float64Array;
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
  points: BodyPoint[];
  toPoint: BodyPoint;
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
  bounds: readonly [Point, Point] | undefined;
  field: string;
  materials: string[];
  parameters: Parameter[];
  bodies: Body[];
  colliders: Collider[];
  actuators: Actuator[];
  probes: Probe[];
  warnings: string[];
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
  contactForces(body: string): Outcome<Float64Array>;
  field(body: string, field: Field): Outcome<Float64Array>;
  /** Three values for each element, recovered to its corners. */
  cornerField(body: string, field: Field): Outcome<Float64Array>;
  colliderPosition(collider: string): Outcome<Float64Array>;
  commandValue(actuator: string, key: string): Outcome<Float64Array>;
  /** Frees its memory, which the garbage collector does not see. */
  delete(): void;
}

export interface Core {
  /** Builds a scene, given as text or as its bytes in UTF-8, with other values for some of its parameters. */
  simulate(scene: string | Uint8Array, parameters: Record<string, number>): Outcome<Simulation>;
  /** A scene as people save it, with comments or in UTF-16, as JSON that any parser reads. */
  plainJson(scene: string | Uint8Array): Outcome<string>;
  /** The heap in use. */
  allocatedBytes(): number;
}

export default function createCore(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): object;
}): Promise<Core>;
