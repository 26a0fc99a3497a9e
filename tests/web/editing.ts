// Edits as the tools make them, in millimetres, and the result as the core builds it.

import type { Layout, Simulation } from 'pliant-wasm';
import type { Scene } from '../../web/src/design/scene';
import type { Ink } from '../../web/src/edit/inks';
import { type BrushOptions, paintStroke } from '../../web/src/edit/paint';
import { SceneQuery } from '../../web/src/edit/scene-query';
import type { Stroke, StrokeKind } from '../../web/src/edit/strokes';
import { orThrow } from '../../web/src/engine/core';
import * as g from '../../web/src/math/geometry';
import type { Point } from '../../web/src/math/geometry';
import { loadCore, read } from '../wasm/support';

const core = await loadCore();

export const EMPTY: Scene = { pliant: 2, dt: '10 ms', bodies: [] };
export const SILICONE: Ink = { kind: 'material', name: 'silicone' };
export const ERASER: Ink = { kind: 'empty' };

export const query = (scene: Scene) => new SceneQuery(scene, core);
export const mm = (x: number, y: number): Point => [x / 1000, y / 1000];
export const example = (path: string) => JSON.parse(read(path).toString()) as Scene;

/** `path` is x₀, y₀, x₁, y₁, … and names pixels of 1 mm by their bottom left corners. */
export function draw(scene: Scene, figure: StrokeKind, path: number[], more: Partial<Stroke & BrushOptions> = {}) {
  const points = g.pointsOf(path).map(([x, y]) => mm(x + 0.5, y + 0.5));
  return paintStroke(query(scene), { figure, path: points, width: 1, ...more }, { ink: SILICONE, pixel: 1e-3, ...more })
    .scene;
}

export function simulated<Result>(scene: Scene, use: (simulation: Simulation) => Result): Result {
  const simulation = orThrow(core.simulate(JSON.stringify(scene), {}));
  try {
    return use(simulation);
  } finally {
    simulation.delete();
  }
}

export function layoutOf(scene: Scene): Layout {
  return simulated(scene, (simulation) => orThrow(simulation.layout()));
}

/** Points in a form that compares as a set, to a tenth of a micrometre. */
export function asSet(points: readonly Point[]): string[] {
  return [...new Set(points.map((point) => point.map((place) => Math.round(place * 1e7 + 0.123) + 0).join()))].sort();
}

/** By actuator, the places of the nodes that the core gives it, or the middles of the boxes round its elements. */
export function placesOf({ bodies, actuators }: Layout): Record<string, Point[]> {
  const entries = actuators.map(({ name, body, nodes, elements }): [string, Point[]] => {
    const at = (node: number) => g.pointAt(bodies[body].nodes, node);
    const corners = (element: number) => Array.from(bodies[body].triangles.subarray(3 * element, 3 * element + 3), at);
    // The middle of a pixel is that of its triangles' longest edge, whichever way that runs.
    const middle = (element: number) => {
      const sides = g.segmentsOf(corners(element), true);
      return g.mix(...sides.sort((a, b) => g.length(g.subtract(...b)) - g.length(g.subtract(...a)))[0], 0.5);
    };
    return [name, [...Array.from(nodes, at), ...Array.from(elements, middle)]];
  });
  return Object.fromEntries(entries);
}
