import type { Layout } from 'pliant-wasm';
import type { Actuator } from '../design/scene';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { type SceneQuery, tryMap } from './scene-query';

/** A sealed void, as the core found it. */
export interface Chamber {
  body: string;
  /** Of its wall and any islands, with the material on their left. */
  edges: Segment[];
  area: number;
}

const NONE: Chamber[] = [];
const known = new WeakMap<Layout, Chamber[]>();

export function chambersOf(layout: Layout | undefined): Chamber[] {
  if (!layout) return NONE;
  const chambers =
    known.get(layout) ??
    layout.bodies.flatMap(({ name, nodes, chambers }) =>
      chambers.map(({ loops: indices, area }) => {
        const loops = indices.map((loop) => Array.from(loop, (node) => g.pointAt(nodes, node)));
        return { body: name, edges: loops.flatMap((loop) => g.segmentsOf(loop, true)), area };
      }),
    );
  known.set(layout, chambers);
  return chambers;
}

/** The innermost. */
export function chamberAt(chambers: readonly Chamber[], point: Point): Chamber | undefined {
  return chambers
    .filter(({ edges }) => g.encloses(edges, point))
    .sort((a, b) => a.area - b.area)
    .at(0);
}

export function inflates(query: SceneQuery, actuator: Actuator, chamber: Chamber): boolean {
  if (actuator.type !== 'pressure' || actuator.body !== chamber.body || actuator.ambient) return false;
  return !actuator.at || tryMap([actuator.at], (at) => g.encloses(chamber.edges, query.point(at))).includes(true);
}

export function pressureIn(query: SceneQuery, chamber: Chamber): Actuator | undefined {
  return query.scene.actuators?.find((actuator) => inflates(query, actuator, chamber));
}
