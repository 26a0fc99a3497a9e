// What can be painted, and the character that stands for it in a body's rows.

import { setIn } from '../design/path';
import { type Body, isNote, type Material, type Region, type Scene } from '../design/scene';
import { PLAIN } from './grid';
import { bodyPart, setInPart } from './parts';
import { EditError, type SceneQuery } from './scene-query';
import { selectionsIn } from './selections';

export type Ink = { kind: 'material'; name: string } | { kind: 'rigid' | 'muscle' | 'empty' };

/** Each is added to the scene when it is first used. */
const STOCK_MATERIALS: Readonly<Record<string, Material>> = {
  silicone: { E: '0.3 MPa', nu: 0.4, density: 1070, viscosity: 100 },
  stiff: { E: '5 MPa', nu: 0.4, density: 1100 },
  plastic: { density: 600 },
};

/** The soft materials on offer: the scene's, and stock ones to make at least two. */
export function paintableMaterials({ materials = {}, bodies = [] }: Scene): string[] {
  const users = (name: string) => bodies.filter(({ material }) => material === name);
  const isRigid = (name: string) =>
    users(name).some(({ kind }) => kind === 'rigid') && users(name).every(({ kind }) => kind === 'rigid');
  const own = Object.keys(materials).filter((name) => !isNote(name) && !isRigid(name));
  const stock = own.length === 0 || own[0] === 'stiff' ? ['silicone', 'stiff'] : ['stiff'];
  return own.length >= 2 ? own : [...new Set([...own, ...stock])];
}

export function withMaterial(scene: Scene, name: string | undefined): Scene {
  const isMissing = name !== undefined && Object.hasOwn(STOCK_MATERIALS, name) && !scene.materials?.[name];
  return isMissing ? setIn(scene, ['materials', name], STOCK_MATERIALS[name]) : scene;
}

/** What a paint makes its pixels of. */
export interface PaintMaterial {
  material: string | undefined;
  rigid: boolean;
}

export function materialOfPaint({ regions = [], material, kind }: Body, paint: string): PaintMaterial {
  const own = regions.filter(({ elements }) => !elements || elements.paint === paint);
  return {
    material: own.reduce((last, region) => region.material ?? last, material),
    rigid: kind === 'rigid' || own.some(({ rigid }) => rigid),
  };
}

export function isActuated({ actuators = [] }: Scene, body: string, paint: string): boolean {
  return actuators.some((entry) => entry.body === body && 'elements' in entry && entry.elements?.paint === paint);
}

function withRegions(scene: Scene, body: Body, regions: Region[]): Scene {
  return setInPart(scene, bodyPart(body.name), ['regions'], [...(body.regions ?? []), ...regions]);
}

/** A rigid body that is to have soft parts becomes a soft one with rigid regions. */
function softened(query: SceneQuery, body: Body, paints: Set<string>): SceneQuery {
  const regions = [...paints].map((paint) => ({ elements: { paint }, rigid: true }));
  return query.of(setInPart(withRegions(query.scene, body, regions), bodyPart(body.name), ['kind'], undefined));
}

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/**
 * Finds or allocates a paint for this material, with the region that it needs. `own` asks for an unshared one, for an
 * actuator to select, and gives the preferred letter.
 */
export function paintFor(
  query: SceneQuery,
  name: string,
  wanted: PaintMaterial,
  own?: string,
): { scene: Scene; paint: string } {
  const body = query.body(name);
  const drawn = query.pixels(name).bitmap.paintsInUse();
  if (body.kind === 'rigid' && !wanted.rigid) return paintFor(softened(query, body, drawn), name, wanted, own);
  const scene = withMaterial(query.scene, wanted.material);
  const taken = new Set([...drawn, ...selectionsIn(scene, name).flatMap(({ selection }) => selection?.paint ?? [])]);
  // A region that selects by position can only be overridden by a later region, so the paint then needs its own.
  const isCovered = body.regions?.some(({ elements, material }) => material && elements && !elements.paint);
  const hasRegion = (paint: string) => body.regions?.some(({ elements }) => elements?.paint === paint);
  const fits = (paint: string) => {
    const { material, rigid } = materialOfPaint(body, paint);
    const isSame = material === wanted.material && rigid === wanted.rigid;
    return isSame && !isActuated(scene, name, paint) && (!isCovered || hasRegion(paint));
  };
  const known = own === undefined ? [PLAIN, ...taken].find(fits) : undefined;
  if (known) return { scene, paint: known };

  const hint = own ?? (wanted.rigid ? 'R' : (wanted.material ?? '').charAt(0).toUpperCase());
  const paint = [hint, ...Array.from(LETTERS)].find(
    (letter) => letter && LETTERS.includes(letter) && !taken.has(letter),
  );
  if (!paint) throw new EditError(`“${name}” has too many paints for another.`);
  const bare = materialOfPaint(body, paint);
  const region: Region = { elements: { paint } };
  if (wanted.material && (wanted.material !== bare.material || isCovered)) region.material = wanted.material;
  if (wanted.rigid && !bare.rigid) region.rigid = true;
  return { scene: region.material || region.rigid ? withRegions(scene, body, [region]) : scene, paint };
}
