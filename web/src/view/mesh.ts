import type { Body, BodyPoint } from 'pliant-wasm';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';

/** In pixels; markers end up between half and twice as far apart. */
const MARKER_SPACING = 64;

export type Edge = readonly [from: number, to: number];

export function boundaryOf(body: Body): Edge[] {
  return g.pointsOf(body.boundary);
}

export function placeEdges(edges: readonly Edge[], nodes: Float64Array): Segment[] {
  return edges.map(([from, to]) => [g.pointAt(nodes, from), g.pointAt(nodes, to)]);
}

export function placeNodes(indices: ArrayLike<number>, nodes: Float64Array): Point[] {
  return Array.from(indices, (node) => g.pointAt(nodes, node));
}

export function placePoint({ nodes: indices, weights }: BodyPoint, nodes: Float64Array): Point {
  return placeNodes(indices, nodes).reduce((sum, node, k) => g.shift(sum, node, weights[k]), [0, 0]);
}

function cornersOf(body: Body, element: number): Int32Array {
  return body.triangles.subarray(3 * element, 3 * element + 3);
}

/** The edges round a set of elements, with those on their left. */
export function outlineOf(body: Body, elements: Iterable<number>): Edge[] {
  const open = new Map<number, Edge>();
  for (const element of elements) {
    const [a, b, c] = cornersOf(body, element);
    for (const edge of [
      [a, b],
      [b, c],
      [c, a],
    ] as const) {
      const key = Math.min(...edge) * body.nodes.length + Math.max(...edge);
      if (!open.delete(key)) open.set(key, edge);
    }
  }
  return [...open.values()];
}

/** The nodes that only round off a rigid body's arcs. Each splits a triangle, a short way from the next. */
export function roundingNodes({ kind, nodes, triangles, boundary, elementSize }: Body): Set<number> {
  if (kind === 'soft') return new Set();
  const uses = new Uint32Array(nodes.length / 2);
  for (const node of triangles) uses[node]++;
  const reach = (node: number, end: number) =>
    g.length(g.subtract(g.pointAt(nodes, node), g.pointAt(nodes, boundary[end ^ 1])));
  return new Set(boundary.filter((node, end) => uses[node] === 2 && reach(node, end) < elementSize / 3));
}

/** A point of the material, which moves and turns with one element. */
export class MaterialPoint {
  private readonly corners: Int32Array;

  constructor(
    private readonly body: Body,
    element: number,
    private readonly rest: Point,
  ) {
    this.corners = cornersOf(body, element);
  }

  position(nodes: Float64Array): Point {
    const [origin] = this.corners;
    return g.add(
      g.pointAt(nodes, origin),
      this.pushForward(g.subtract(this.rest, g.pointAt(this.body.nodes, origin)), nodes),
    );
  }

  /** A vector of the rest shape, times the element's deformation gradient. */
  pushForward(vector: Point, nodes: Float64Array): Point {
    const sides = (flat: Float64Array) => {
      const [a, b, c] = placeNodes(this.corners, flat);
      return [g.subtract(b, a), g.subtract(c, a)];
    };
    const [restU, restV] = sides(this.body.nodes);
    const [u, v] = sides(nodes);
    const area = g.cross(restU, restV);
    return g.add(g.scale(u, g.cross(vector, restV) / area), g.scale(v, g.cross(restU, vector) / area));
  }
}

interface Sample {
  element: number;
  centre: Point;
}

/** Splits the samples like a k-d tree until no cell is longer than `spacing`, and marks the middle of each. */
function spread(body: Body, samples: Sample[], spacing: number): MaterialPoint[] {
  if (samples.length === 0) return [];
  const centres = samples.map(({ centre }) => centre);
  const box = g.boundingBox(centres);
  const size = g.sizeOf(box);
  const axis = size[0] >= size[1] ? 0 : 1;
  if (size[axis] > spacing) {
    const cut = g.centreOf(box)[axis];
    const half = (lower: boolean) => samples.filter(({ centre }) => centre[axis] <= cut === lower);
    return [...spread(body, half(true), spacing), ...spread(body, half(false), spacing)];
  }
  const middle = g.mean(centres);
  const distance = ({ centre }: Sample) => g.length(g.subtract(centre, middle));
  const nearest = samples.reduce((best, other) => (distance(other) < distance(best) ? other : best));
  // The middle of a bent cell may lie outside the region.
  return [new MaterialPoint(body, nearest.element, distance(nearest) < body.elementSize ? middle : nearest.centre)];
}

/** For each zoom, markers spread evenly over a set of elements. They change only when the zoom doubles or halves. */
export function markersOn(body: Body, elements: ArrayLike<number>): (zoom: number) => MaterialPoint[] {
  const samples = Array.from(elements, (element) => ({
    element,
    centre: g.mean(placeNodes(cornersOf(body, element), body.nodes)),
  }));
  let last = { spacing: 0, markers: [] as MaterialPoint[] };
  return (zoom) => {
    const spacing = 2 ** Math.ceil(Math.log2(MARKER_SPACING / zoom));
    if (spacing !== last.spacing) last = { spacing, markers: spread(body, samples, spacing) };
    return last.markers;
  };
}
