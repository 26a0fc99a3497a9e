import type { Parameter } from 'pliant-wasm';
import { unitOf } from '../math/units';
import { realIn } from './entry';
import { getIn, type Path, setIn } from './path';
import { isObject, type Scene } from './scene';

/** Where a parameter's value stands: it is either bare, or inside a slider. */
export function valuePath(scene: Scene, name: string): Path {
  return isObject(scene.parameters?.[name]) ? ['parameters', name, 'value'] : ['parameters', name];
}

/** With another value for a parameter, to so many digits and in its unit. */
export function withParameter(scene: Scene, parameter: Parameter, si: number, digits?: number): Scene {
  const path = valuePath(scene, parameter.name);
  return setIn(scene, path, realIn(si, unitOf(parameter), digits, getIn(scene, path)));
}
