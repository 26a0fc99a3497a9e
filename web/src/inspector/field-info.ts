// How the inspector shows a key, from the schema.

import { NO_UNIT } from '../design/entry';
import { getIn, type Path } from '../design/path';
import type { Scene } from '../design/scene';
import { schemaAt, unitIn } from '../design/schema';
import { tidy, type Unit } from '../math/units';

export interface FieldInfo {
  label: string;
  unit: Unit;
  /** What applies when it is left out. */
  fallback?: string;
}

/** What applies instead of the usual, given the rest of the scene. */
function otherFallback(scene: Scene, path: Path): string | undefined {
  const has = (key: string) => getIn(scene, [...path.slice(0, -1), key]) !== undefined;
  if (path.at(-1) === 'nu' && ['C', 'Jm', 'moduli', 'preset'].some(has))
    return scene.plane === 'stress' ? '0.49999' : '0.4999';
  if (path.at(-1) === 'density' && has('preset')) return 'the preset’s';
  if (path.join() === 'contact.epsv' && scene.contact?.law === 'diff2dfem') return '1';
  if (path.join() === 'solver.max_iterations' && scene.solver?.method === 'pncg') return '2000';
  return path.join() === 'dt' && scene.integrator === 'static' ? 'auto' : undefined;
}

export function inWords(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ');
}

export function fieldInfo(scene: Scene, path: Path): FieldInfo {
  const schema = schemaAt(scene, path) ?? {};
  const unit = unitIn(scene, schema) ?? NO_UNIT;
  const usual = typeof schema.default === 'object' ? schema.default[0] : schema.default;
  const fallback = typeof usual === 'number' ? String(tidy(usual / unit.size)) : usual?.toString();
  return { label: schema.title ?? '', unit, fallback: otherFallback(scene, path) ?? schema['x-otherwise'] ?? fallback };
}
