// A body's nodes and elements, and what a selection picks of them. Only the core knows how they are numbered.

import type { Core, Mesh } from 'pliant-wasm';
import { orThrow } from '../engine/core';
import * as g from '../math/geometry';
import type { Kind, Selection } from './selections';

/** The garbage collector does not see the core's memory, so only the last few meshes are kept there. */
const KEPT = 3;
const meshes = new Map<string, Mesh>();

function meshOf(core: Core, scene: string): Mesh {
  const mesh = meshes.get(scene) ?? orThrow(core.mesh(scene));
  meshes.delete(scene);
  meshes.set(scene, mesh);
  for (const [text, old] of [...meshes].slice(0, -KEPT)) {
    old.delete();
    meshes.delete(text);
  }
  return mesh;
}

export type Numbering = ReturnType<typeof numberingOf>;

/** Of a scene's first body. Throws if that has a mistake. */
export function numberingOf(core: Core, scene: string) {
  const body = orThrow(meshOf(core, scene).body());
  const nodes = g.pointsOf(body.nodes);
  const centroids = Array.from(body.pieces, (_, t) => g.mean([0, 1, 2].map((k) => nodes[body.triangles[3 * t + k]])));
  const known = new Map<string, number[]>();

  /** Ascending. There are none if the core refuses the selection. */
  function select(kind: Kind, selection?: Selection): number[] {
    if (!selection) return [...(kind === 'nodes' ? nodes : centroids).keys()];
    const text = JSON.stringify(selection);
    const picked = known.get(kind + text) ?? meshOf(core, scene).select(kind, text);
    const indices = picked instanceof Error ? [] : [...picked];
    known.set(kind + text, indices);
    return indices;
  }
  return { body, nodes, centroids, select };
}
