// Made by ./run describe from the core's description of the scene format. Do not edit.

/** A number in SI units, or an expression such as "4 mm" or "2 * P". */
export type Real = number | string;
export type Vector = readonly [x: Real, y: Real];
export type Corners = readonly [Vector, Vector];
export type Signal = Real | Keyframes;
export type VectorSignal = readonly [x: Signal, y: Signal];
export type ElementMap = readonly Real[] | readonly (readonly Real[])[];

export interface Parameter { value: Real; min?: Real; max?: Real; unit?: string; label?: string }

export interface Keyframes { keyframes: readonly Vector[]; ease?: 'linear' | 'smooth'; repeat?: boolean }

export interface State { initial?: Real; rate?: Real; next?: Real }

export interface Contact { bodies?: 'ipc' | 'node' | 'off'; dhat?: Real; kappa?: Real; body_kappa?: Real; epsv?: Real;
  body_friction?: Real; law?: 'auto' | 'diff2dfem' }

export interface Solver { method?: 'auto' | 'newton' | 'pncg'; tolerance?: Real; max_iterations?: Real; precision?:
  'double' | 'single'; rigid_modes?: boolean; rigid_modulus?: Real; min_fill?: Real; step_error?: Real }

export interface View { bounds?: Corners; field?: 'none' | 'stress' | 'strain' | 'signed_stress' | 'signed_strain' |
  'contact_pressure' }

export interface Fluid { density?: Real; drag?: Vector; added_mass?: Real; level?: Real }

export interface Fiber { angle: Real; E: Real; meridian?: Real }

export interface Material { E?: Real; nu?: Real; density?: Real; model?: 'neo_hookean' | 'yeoh' | 'mooney_rivlin' |
  'gent' | 'ogden'; C?: readonly Real[]; preset?: 'ecoflex_00_30' | 'dragon_skin_10' | 'dragon_skin_30'; viscosity?:
  Real; fibers?: readonly Fiber[]; shear_modulus?: Real; Jm?: Real; moduli?: readonly Real[]; exponents?: readonly
  Real[] }

export interface Pixels { size: Vector; center?: Vector; grid?: Vector; rows?: readonly string[]; refine?: Real;
  diagonals?: 'alternate' | 'rising'; image?: string; columns?: Real; invert?: boolean; threshold?: Real;
  fill_outlines?: boolean; paints?: Readonly<Record<string, string>> }

export interface Group { nodes?: readonly Real[]; elements?: readonly Real[] }

export interface Mesh { vertices?: readonly Vector[]; triangles?: readonly (readonly [Real, Real, Real])[]; scale?:
  Real; element_size?: Real; file?: string; quadrilaterals?: boolean; groups?: Readonly<Record<string, Group>> }

export type Hole =
  | { type: 'disc'; radius: Real; center?: Vector }
  | { type: 'rectangle'; size: Vector; center?: Vector }
  | { type: 'polygon'; vertices: readonly Vector[]; center?: Vector };

export type Shape =
  | { type: 'disc'; radius: Real; center?: Vector; element_size?: Real; holes?: readonly Hole[]; refine?: Real }
  | { type: 'rectangle'; size: Vector; center?: Vector; element_size?: Real; holes?: readonly Hole[]; refine?: Real }
  | { type: 'polygon'; vertices: readonly Vector[]; center?: Vector; element_size?: Real; holes?: readonly Hole[];
      refine?: Real };

export interface ElementSelection { paint?: string; box?: Corners; indices?: readonly Real[]; group?: string }

export interface Region { elements?: ElementSelection; material?: string; rigid?: boolean }

export interface Placement { translation?: Vector; angle?: Real }

export interface DirectionalFriction { along: Vector; forward?: Real; backward?: Real }

export interface Body { name: string; kind?: 'soft' | 'rigid' | 'kinematic'; material?: string; mu?: Real; order?: Real;
  pixels?: Pixels; mesh?: Mesh; shape?: Shape; regions?: readonly Region[]; pose?: Placement; velocity?: Vector; omega?:
  Real; E_scale?: ElementMap; fill?: ElementMap; fill_keeps_mass?: boolean; directional_friction?: DirectionalFriction }

export type Collider =
  | { name: string; shape: 'ground'; height?: Signal; mu?: Real }
  | { name: string; shape: 'plane'; normal: Vector; origin?: VectorSignal; mu?: Real }
  | { name: string; shape: 'disc'; center?: VectorSignal; radius: Real; mu?: Real }
  | { name: string; shape: 'ellipse'; center?: VectorSignal; rx: Real; ry: Real; mu?: Real }
  | { name: string; shape: 'box'; center?: VectorSignal; rx: Real; ry: Real; corner_radius?: Real; mu?: Real }
  | { name: string; shape: 'triangle'; center?: VectorSignal; radius: Real; corner_radius?: Real; mu?: Real };

export interface NodeSelection { side?: 'left' | 'right' | 'top' | 'bottom'; box?: Corners; near?: Vector; indices?:
  readonly Real[]; group?: string }

export interface Gas { supply?: Signal; resistance?: Signal }

export type Actuator =
  | { name: string; type: 'hold'; body: string; nodes?: NodeSelection; translation?: VectorSignal; angle?: Signal;
      about?: Vector; along?: Vector; active?: Signal }
  | { name: string; type: 'pressure'; body: string; pressure?: Signal; at?: Vector; ambient?: boolean; area?: Signal;
      volume?: Signal; gas?: Gas }
  | { name: string; type: 'active'; body: string; elements?: ElementSelection; stretch: Signal; fiber?: Real;
      transverse?: Signal }
  | { name: string; type: 'force'; body: string; nodes?: NodeSelection; force: VectorSignal }
  | { name: string; type: 'magnet'; body: string; elements?: ElementSelection; magnetization: Vector; field:
      VectorSignal }
  | { name: string; type: 'tendon'; body: string; through: readonly Vector[]; eyelets?: Real; tension?: Signal;
      stiffness?: Real; reel?: Signal; mu?: Real }
  | { name: string; type: 'spring'; body: string; at: Vector; to: { body?: string; at: Vector }; stiffness: Real;
      length?: Signal }
  | { name: string; type: 'pin'; body: string; at: Vector }
  | { name: string; type: 'joint'; body: string; to: { body: string }; at: Vector; kind?: 'hinge' | 'weld'; radius?:
      Real; torque?: Signal; angle?: Signal; stiffness?: Real };

export type Probe =
  | { name: string; type: 'position'; body: string; nodes?: NodeSelection }
  | { name: string; type: 'displacement'; body: string; nodes?: NodeSelection }
  | { name: string; type: 'velocity'; body: string; nodes?: NodeSelection }
  | { name: string; type: 'angle'; body: string; nodes?: NodeSelection }
  | { name: string; type: 'contact_force'; body: string; nodes?: NodeSelection; part?: 'normal' | 'friction'; with?:
      string }
  | { name: string; type: 'contact_length'; body: string; with?: string }
  | { name: string; type: 'collider_force'; collider?: string }
  | { name: string; type: 'reaction'; actuator: string }
  | { name: string; type: 'lag'; actuator: string }
  | { name: string; type: 'max_stress'; body: string; material?: string; elements?: ElementSelection; average_over?:
      Real }
  | { name: string; type: 'max_strain'; body: string; material?: string; elements?: ElementSelection; average_over?:
      Real }
  | { name: string; type: 'min_gap' }
  | { name: string; type: 'energy'; part?: 'kinetic' | 'elastic' | 'gravitational' | 'dissipated' | 'numerical'; body?:
      string }
  | { name: string; type: 'work'; actuator?: string; collider?: string }
  | { name: string; type: 'torque'; actuator: string; about?: Vector }
  | { name: string; type: 'expression'; expression: Real; unit?: string }
  | { name: string; type: 'chamber_area'; actuator: string }
  | { name: string; type: 'pressure'; actuator: string }
  | { name: string; type: 'chamber_volume'; actuator: string }
  | { name: string; type: 'length'; actuator: string }
  | { name: string; type: 'tension'; actuator: string }
  | { name: string; type: 'end_tension'; actuator: string };

export interface Scene { pliant: Real; title?: string; description?: string; parameters?: Readonly<Record<string, Real |
  Parameter>>; signals?: Readonly<Record<string, Signal>>; states?: Readonly<Record<string, State>>; gravity?:
  VectorSignal; damping?: Real; dt?: Real; duration?: Real; contact?: Contact; solver?: Solver; view?: View;
  integrator?: 'auto' | 'euler' | 'bdf2' | 'static'; plane?: 'strain' | 'stress' | 'axisymmetric'; depth?: Real; fluid?:
  Fluid; materials?: Readonly<Record<string, Material>>; bodies: readonly Body[]; colliders?: readonly Collider[];
  actuators?: readonly Actuator[]; probes?: readonly Probe[] }

export const FORMAT = 2;

/** By "type.key": the SI unit of each command, that in a scene with a depth, and any default. */
export const COMMANDS: Readonly<Partial<Record<string, readonly [string, string, number?]>>> = {
  "hold.translation": ["m","m",0],
  "hold.angle": ["rad","rad",0],
  "hold.active": ["",""],
  "pressure.pressure": ["Pa","Pa"],
  "pressure.area": ["m²","m²"],
  "pressure.volume": ["m³","m³"],
  "pressure.supply": ["Pa","Pa"],
  "pressure.resistance": ["Pa s/m²","Pa s/m³"],
  "active.stretch": ["",""],
  "active.transverse": ["","",1],
  "force.force": ["N/m","N"],
  "magnet.field": ["T","T"],
  "tendon.tension": ["N/m","N"],
  "tendon.reel": ["m","m",0],
  "spring.length": ["m","m"],
  "joint.torque": ["N","N m",0],
  "joint.angle": ["rad","rad"],
};
