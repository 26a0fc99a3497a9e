// What the inspector calls each key, and the unit that it shows it in. A key that is not here is shown under its own name.

import { getIn, type Path } from '../design/path';
import type { Scene } from '../design/scene';

export interface Term {
  label: string;
  unit?: string;
  /** What applies when it is left out. */
  fallback?: string;
  /** Folded away until it has a value. */
  rare?: boolean;
}

const term = (label: string, unit = '', fallback?: string): Term => ({ label, unit, fallback });
const rare = (...terms: Parameters<typeof term>): Term => ({ ...term(...terms), rare: true });

const TERMS = new Map(
  Object.entries({
    gravity: term('Gravity', 'm/s²', '0'),
    damping: term('Damping', '1/s', '0'),
    dt: term('Time step', 'ms', '2'),
    duration: term('Duration', 's', '1'),
    integrator: term('Integrator', '', 'euler'),
    plane: term('Plane', '', 'strain'),
    depth: term('Depth', 'mm', 'per metre'),
    contact: rare('Contact'),
    solver: rare('Solver'),
    view: rare('View'),
    bodies: term('Between bodies', '', 'ipc'),
    dhat: term('Barrier reach', 'mm', 'auto'),
    kappa: term('Barrier at colliders', 'kPa', 'auto'),
    body_kappa: term('Barrier at bodies', 'kPa', 'auto'),
    epsv: term('Sticking speed', 'mm/s', '1'),
    body_friction: term('Body friction', '', '0'),
    method: term('Method', '', 'auto'),
    tolerance: term('Tolerance', '', '1e-4'),
    max_iterations: term('Iterations', '', '1000'),
    min_fill: term('Least fill', '', '0.001'),
    precision: term('Precision', '', 'double'),
    rigid_modes: term('Rigid modes', '', 'true'),
    rigid_modulus: term('Rigid modulus', 'GPa', '1'),
    bounds: term('Bounds', 'mm'),
    'view.field': term('Colour by'),

    preset: term('Preset', '', 'none'),
    model: term('Model', '', 'neo_hookean'),
    C: term('C', 'kPa', '0'),
    viscosity: term('Viscosity', 'Pa s', '0'),
    initial: term('Starts at', '', '0'),
    rate: term('Rate'),
    next: term('Or next value'),
    E: term('Young’s modulus', 'MPa', '1'),
    nu: term('Poisson’s ratio', '', '0.4'),
    density: term('Density', 'kg/m³', '1000'),
    min: term('From'),
    max: term('To'),
    unit: term('Shown in'),

    kind: term('Kind', '', 'soft'),
    order: term('Element order', '', '1'),
    mu: term('Friction', '', 'default'),
    'colliders.mu': term('Friction', '', '0.5'),
    size: term('Size', 'mm'),
    center: term('Centre', 'mm', '0'),
    grid: term('Columns, rows'),
    refine: term('Refine', '', '1'),
    diagonals: rare('Diagonals', '', 'alternate'),
    scale: term('Scale', '', '1'),
    element_size: rare('Element size', 'mm', 'auto'),
    groups: rare('Groups'),
    'shape.element_size': term('Element size', 'mm', 'auto'),
    vertices: term('Vertex', 'mm'),
    'mesh.vertices': term('Vertices'),
    pose: rare('Pose'),
    translation: term('Move by', 'mm', '0'),
    angle: term('Turn by', '°', '0'),
    velocity: rare('Starting velocity', 'mm/s', '0'),
    omega: rare('Starting spin', 'rad/s', '0'),
    E_scale: rare('Stiffness map'),
    fill: rare('Fill map'),
    box: term('Corner', 'mm'),
    near: term('Near', 'mm'),

    height: term('Height', 'mm', '0'),
    origin: term('Through', 'mm', '0'),
    radius: term('Radius', 'mm'),
    rx: term('Half width', 'mm'),
    ry: term('Half height', 'mm'),
    corner_radius: term('Corner radius', 'mm', '0'),

    about: rare('Turn about', 'mm'),
    pressure: term('Pressure', 'kPa'),
    area: term('Chamber area', 'mm²'),
    at: term('At', 'mm'),
    'pressure.at': rare('Chamber', 'mm'),
    ambient: rare('On the outline'),
    through: term('Point', 'mm'),
    eyelets: term('Eyelets', '', 'at the points'),
    tension: term('Tension', 'N/m'),
    stiffness: term('Stiffness', 'kPa'),
    reel: term('Reel in', 'mm', '0'),
    fiber: term('Fibre angle', '°', 'none'),
    transverse: rare('Stretch across', '', '1'),
    to: term('Other end'),
    'to.body': term('Body', '', 'the world'),
    length: term('Rest length', 'mm', 'as built'),
    'joint.kind': term('Kind', '', 'hinge'),
    'joint.radius': rare('No contact within', 'mm', 'auto'),
    'joint.angle': term('Servo angle', '°', 'free'),
    'joint.stiffness': term('Servo stiffness', 'N/rad', 'firm'),
    torque: term('Motor torque', 'N', '0'),
    force: term('Force', 'N/m'),
    magnetization: term('Magnetization', 'kA/m'),
    field: term('Field', 'mT'),
    part: term('Part', '', 'both'),
    with: term('With', '', 'anything'),
    collider: term('Collider', '', 'all'),
    ease: term('Easing', '', 'linear'),
  }),
);

/** What a force, a stiffness or a torque for a metre of depth becomes, in a scene that gives its depth. */
function withDepth(found: Term, key: string): Term {
  const units: Partial<Record<string, string>> = { 'N/m': 'N', N: 'N m', 'N/rad': 'N m/rad', kPa: 'N/m' };
  const isPerMetre = ['tension', 'force', 'torque', 'stiffness'].includes(key);
  return isPerMetre ? { ...found, unit: units[found.unit ?? ''] } : found;
}

/** What applies instead of the usual, given the rest of the scene. */
function otherFallback(scene: Scene, path: Path): string | undefined {
  const has = (key: string) => getIn(scene, [...path.slice(0, -1), key]) !== undefined;
  if (path.at(-1) === 'nu' && (has('C') || has('preset'))) return scene.plane === 'stress' ? '0.49999' : '0.49';
  if (path.at(-1) === 'density' && has('preset')) return 'the preset’s';
  return path.join() === 'dt' && scene.integrator === 'static' ? 'auto' : undefined;
}

export function inWords(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ');
}

/** The term for the last key of a path. A prefix in the table is its entry's type, or the key above it. */
export function termIn(scene: Scene, path: Path): Term {
  const keys = path.filter((key) => typeof key === 'string');
  const key = keys.at(-1) ?? '';
  if (keys[0] === 'signals' && keys.length === 2) return { label: 'Value' };
  const type = String(getIn(scene, [...path.slice(0, 2), 'type']));
  const found = TERMS.get(`${type}.${key}`) ??
    TERMS.get(keys.slice(-2).join('.')) ??
    TERMS.get(key) ?? { label: inWords(key) };
  return {
    ...(scene.depth === undefined ? found : withDepth(found, key)),
    fallback: otherFallback(scene, path) ?? found.fallback,
  };
}
