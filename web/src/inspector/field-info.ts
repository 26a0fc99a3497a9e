// What the inspector calls each key, and the unit that it shows it in. A key that is not here is shown under its own name.

import { getIn, type Path } from '../design/path';
import type { Scene } from '../design/scene';

export interface FieldInfo {
  label: string;
  unit?: string;
  /** What applies when it is left out. */
  fallback?: string;
  /** Folded away until it has a value. */
  rare?: boolean;
}

const info = (label: string, unit = '', fallback?: string): FieldInfo => ({ label, unit, fallback });
const rare = (...terms: Parameters<typeof info>): FieldInfo => ({ ...info(...terms), rare: true });

const FIELD_INFO = new Map(
  Object.entries({
    gravity: info('Gravity', 'm/s²', '0'),
    damping: info('Damping', '1/s', '0'),
    dt: info('Time step', 'ms', '2'),
    duration: info('Duration', 's', '1'),
    integrator: info('Integrator', '', 'auto'),
    plane: info('Plane', '', 'strain'),
    depth: info('Depth', 'mm', 'per metre'),
    contact: rare('Contact'),
    solver: rare('Solver'),
    view: rare('View'),
    bodies: info('Between bodies', '', 'ipc'),
    law: info('Law', '', 'auto'),
    dhat: info('Barrier reach', 'mm', 'auto'),
    kappa: info('Barrier at colliders', 'kPa', 'auto'),
    body_kappa: info('Barrier at bodies', 'kPa', 'auto'),
    epsv: info('Creep while stuck', 'mm/s', 'none'),
    body_friction: info('Body friction', '', '0'),
    method: info('Method', '', 'auto'),
    tolerance: info('Tolerance', '', '1e-4'),
    step_error: info('Sub-step error', '', '2e-5'),
    max_iterations: info('Iterations', '', 'until solved'),
    min_fill: info('Least fill', '', '0.001'),
    precision: info('Precision', '', 'double'),
    rigid_modes: info('Rigid modes', '', 'true'),
    rigid_modulus: info('Rigid modulus', 'GPa', '1'),
    bounds: info('Bounds', 'mm'),
    'view.field': info('Colour by'),

    preset: info('Preset', '', 'none'),
    model: info('Model', '', 'neo_hookean'),
    C: info('C', 'kPa', '0'),
    viscosity: info('Viscosity', 'Pa s', '0'),
    initial: info('Starts at', '', '0'),
    rate: info('Rate'),
    next: info('Or next value'),
    E: info('Young’s modulus', 'MPa', '1'),
    nu: info('Poisson’s ratio', '', '0.4'),
    density: info('Density', 'kg/m³', '1000'),
    min: info('From'),
    max: info('To'),
    unit: info('Shown in'),

    kind: info('Kind', '', 'soft'),
    order: rare('Element order', '', 'auto'),
    mu: info('Friction', '', 'default'),
    'colliders.mu': info('Friction', '', '0.5'),
    size: info('Size', 'mm'),
    center: info('Centre', 'mm', '0'),
    grid: info('Columns, rows'),
    refine: info('Refine', '', '1'),
    diagonals: rare('Diagonals', '', 'alternate'),
    scale: info('Scale', '', '1'),
    element_size: rare('Element size', 'mm', 'auto'),
    groups: rare('Groups'),
    quadrilaterals: rare('Pairs are rectangles'),
    vertices: info('Vertex', 'mm'),
    'mesh.vertices': info('Vertices'),
    pose: rare('Pose'),
    translation: info('Move by', 'mm', '0'),
    angle: info('Turn by', '°', '0'),
    velocity: rare('Starting velocity', 'mm/s', '0'),
    omega: rare('Starting spin', 'rad/s', '0'),
    E_scale: rare('Stiffness map'),
    fill: rare('Fill map'),
    fill_keeps_mass: rare('Fill keeps the mass'),
    box: info('Corner', 'mm'),
    near: info('Near', 'mm'),

    height: info('Height', 'mm', '0'),
    origin: info('Through', 'mm', '0'),
    radius: info('Radius', 'mm'),
    rx: info('Half width', 'mm'),
    ry: info('Half height', 'mm'),
    corner_radius: info('Corner radius', 'mm', '0'),

    about: rare('Turn about', 'mm'),
    pressure: info('Pressure', 'kPa'),
    area: info('Chamber area', 'mm²'),
    at: info('At', 'mm'),
    'pressure.at': rare('Chamber', 'mm'),
    ambient: rare('On the outline'),
    through: info('Point', 'mm'),
    eyelets: info('Eyelets', '', 'at the points'),
    tension: info('Tension', 'N/m'),
    stiffness: info('Stiffness', 'kPa'),
    reel: info('Reel in', 'mm', '0'),
    fiber: info('Fibre angle', '°', 'none'),
    transverse: rare('Stretch across', '', '1'),
    to: info('Other end'),
    'to.body': info('Body', '', 'the world'),
    length: info('Rest length', 'mm', 'as built'),
    'joint.kind': info('Kind', '', 'hinge'),
    'joint.radius': rare('No contact within', 'mm', 'auto'),
    'joint.angle': info('Servo angle', '°', 'free'),
    'joint.stiffness': info('Servo stiffness', 'N/rad', 'firm'),
    torque: info('Motor torque', 'N', '0'),
    force: info('Force', 'N/m'),
    magnetization: info('Magnetization', 'kA/m'),
    field: info('Field', 'mT'),
    part: info('Part', '', 'both'),
    with: info('With', '', 'anything'),
    collider: info('Collider', '', 'all'),
    average_over: info('Average over', 'mm', 'a point'),
    'max_stress.material': info('Material', '', 'all'),
    'max_strain.material': info('Material', '', 'all'),
    ease: info('Easing', '', 'linear'),
  }),
);

/** What a force, a stiffness or a torque for a metre of depth becomes, in a scene that gives its depth. */
function withDepth(found: FieldInfo, key: string): FieldInfo {
  const units: Partial<Record<string, string>> = { 'N/m': 'N', N: 'N m', 'N/rad': 'N m/rad', kPa: 'N/m' };
  const isPerMetre = ['tension', 'force', 'torque', 'stiffness'].includes(key);
  return isPerMetre ? { ...found, unit: units[found.unit ?? ''] } : found;
}

/** What applies instead of the usual, given the rest of the scene. */
function otherFallback(scene: Scene, path: Path): string | undefined {
  const has = (key: string) => getIn(scene, [...path.slice(0, -1), key]) !== undefined;
  if (path.at(-1) === 'nu' && (has('C') || has('preset'))) return scene.plane === 'stress' ? '0.49999' : '0.4999';
  if (path.at(-1) === 'density' && has('preset')) return 'the preset’s';
  if (path.join() === 'contact.epsv' && scene.contact?.law === 'diff2dfem') return '1';
  if (path.join() === 'solver.max_iterations' && scene.solver?.method === 'pncg') return '2000';
  return path.join() === 'dt' && scene.integrator === 'static' ? 'auto' : undefined;
}

export function inWords(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ');
}

/** The term for the last key of a path. A prefix in the table is its entry's type, or the key above it. */
export function fieldInfo(scene: Scene, path: Path): FieldInfo {
  const keys = path.filter((key) => typeof key === 'string');
  const key = keys.at(-1) ?? '';
  if (keys[0] === 'signals' && keys.length === 2) return { label: 'Value' };
  const type = String(getIn(scene, [...path.slice(0, 2), 'type']));
  const found = FIELD_INFO.get(`${type}.${key}`) ??
    FIELD_INFO.get(keys.slice(-2).join('.')) ??
    FIELD_INFO.get(key) ?? { label: inWords(key) };
  return {
    ...(scene.depth === undefined ? found : withDepth(found, key)),
    fallback: otherFallback(scene, path) ?? found.fallback,
  };
}
