import type { Body as BuiltBody } from 'pliant-wasm';
import type { Part } from '../design/parts';
import type { Body, Mesh, Outline, Pixels, Scene, Signal, VectorSignal } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { Bitmap, Lattice, PLAIN } from './grid';
import { type Landmarks, landmarksOf } from './landmarks';
import { rotate } from './plane';
import { meshShape, PixelShape, type Shape } from './shape';

/** Evaluates expressions and meshes bodies, through the core. Throws on invalid input. */
export interface Evaluate {
  /** The number for a value, at t = 0. */
  (scene: Scene, value: Signal): number;
  mesh(scene: Scene, body: Body, landmarks?: Landmarks): BuiltBody;
}

/** Why an edit cannot be made, in words for the user. */
export class EditError extends Error {}

/** A changed scene, and the part to select in it. */
export interface Edit {
  scene: Scene;
  select?: Part;
}

/** With more pixels than this, a stroke would hold up the page. */
export const MAX_PIXELS = 500_000;

export function checkPixelCount(count: number): void {
  if (count > MAX_PIXELS)
    throw new EditError('That takes too many pixels to edit here. Zoom in, or use larger pixels.');
}

/** Maps the items, and skips those that throw. The core reports their errors when it builds the scene. */
export function tryMap<Item, Result>(items: readonly Item[] | undefined, read: (item: Item) => Result): Result[] {
  return (items ?? []).flatMap((item) => {
    try {
      return [read(item)];
    } catch {
      return [];
    }
  });
}

const shapes = new WeakMap<Body, { parameters: Scene['parameters']; fit?: string; shape: Shape }>();

/** Read-only queries on a scene: evaluated numbers and cached rest shapes. Every edit starts from one. */
export class SceneQuery {
  constructor(
    readonly scene: Scene,
    private readonly evaluate: Evaluate,
  ) {}

  of(scene: Scene): SceneQuery {
    return new SceneQuery(scene, this.evaluate);
  }

  number(value: Signal | undefined, absent = 0): number {
    return typeof value === 'number' ? value : value === undefined ? absent : this.evaluate(this.scene, value);
  }

  point(vector: VectorSignal | undefined): Point {
    return [this.number(vector?.[0]), this.number(vector?.[1])];
  }

  body(name: string): Body {
    const body = this.scene.bodies?.find((body) => body.name === name);
    if (!body) throw new EditError(`There is no body named “${name}”.`);
    return body;
  }

  shape(name: string): Shape {
    const body = this.body(name);
    const { parameters } = this.scene;
    const landmarks = body.shape && landmarksOf(this.scene, name);
    const [known, fit] = [shapes.get(body), landmarks && JSON.stringify(landmarks)];
    if (known && known.parameters === parameters && known.fit === fit) return known.shape;
    const shape = body.pixels ? this.readPixels(body, body.pixels) : this.readTriangles(body, landmarks);
    if (!shape || !(shape.area > 0)) throw new EditError(`“${name}” has no shape.`);
    shapes.set(body, { parameters, fit, shape });
    return shape;
  }

  pixels(name: string): PixelShape {
    const shape = this.shape(name);
    if (!(shape instanceof PixelShape))
      throw new EditError(`“${name}” is made of triangles, and has no pixels to edit.`);
    return shape;
  }

  /** The bodies whose shapes can be read. */
  shapes(): { name: string; shape: Shape }[] {
    return tryMap(this.scene.bodies, ({ name }) => ({ name, shape: this.shape(name) }));
  }

  private poseTransform({ pose }: Body, centroid: Point): (point: Point) => Point {
    const [angle, centre] = [this.number(pose?.angle), g.add(centroid, this.point(pose?.translation))];
    return (point) => g.add(centre, rotate(g.subtract(point, centroid), angle));
  }

  private readPixels(body: Body, pixels: Pixels): Shape {
    const [columns, rows] = pixels.rows ? [pixels.rows[0].length, pixels.rows.length] : this.point(pixels.grid);
    const refine = this.number(pixels.refine, 1);
    checkPixelCount(columns * rows * refine ** 2);
    const bitmap = pixels.rows ? Bitmap.read(pixels.rows) : Bitmap.of(columns, rows, () => PLAIN);
    const size = this.point(pixels.size);
    const flat = new Lattice(g.shift(this.point(pixels.center), size, -0.5), [
      size[0] / bitmap.columns,
      size[1] / bitmap.rows,
    ]);
    const origin = this.poseTransform(body, flat.centreOf(g.mean(bitmap.solidCells())))(flat.origin);
    const lattice = new Lattice(origin, flat.pixel, this.number(body.pose?.angle));
    return new PixelShape(bitmap, lattice, refine, pixels.diagonals === 'rising', this.number(body.order, 1));
  }

  private readTriangles(body: Body, landmarks?: Landmarks): Shape | undefined {
    const order = this.number(body.order, 1);
    if (!body.shape && order === 1) return body.mesh && this.readMesh(body, body.mesh);
    // Halfway through an edit, the rig may not be on the body yet.
    const fitted = tryMap(landmarks && [landmarks], (each) => this.evaluate.mesh(this.scene, body, each)).at(0);
    const { nodes, triangles, elementSize, area } = fitted ?? this.evaluate.mesh(this.scene, body);
    const corners = Array.from({ length: triangles.length / 3 }, (_, t) => [...triangles.subarray(3 * t, 3 * t + 3)]);
    const shape = meshShape(g.pointsOf(nodes), corners);
    if (!body.shape) return shape;
    // Tools snap to it, so one that the core chose is rounded.
    const size = order * elementSize;
    const round = 1e-3 * 2 ** Math.round(Math.log2(size / 1e-3));
    const hasSize = body.shape.element_size !== undefined;
    // The core turns a mesh of one size about its own centroid, and any other about that of the true outline.
    const isEven = hasSize || body.order !== undefined || (body.kind ?? 'soft') !== 'soft';
    const centroid = isEven ? shape.centroid : g.add(this.centroidOf(body.shape), this.point(body.pose?.translation));
    return { ...shape, area, centroid, cellSize: hasSize ? size : round };
  }

  private centroidOf(shape: Outline): Point {
    const figures = [this.measure(shape, [0, 0])];
    for (const hole of shape.holes ?? []) {
      const { area, centroid } = this.measure(hole, this.point(hole.center));
      figures.push({ area: -area, centroid });
    }
    const total = figures.reduce((sum, { area }) => sum + area, 0);
    return figures.reduce((sum, { area, centroid }) => g.shift(sum, centroid, area / total), this.point(shape.center));
  }

  /** Of what one outline encloses, without regard to its holes. */
  private measure(outline: Outline, centre: Point): { area: number; centroid: Point } {
    if (outline.type === 'disc') return { area: Math.PI * this.number(outline.radius) ** 2, centroid: centre };
    if (outline.type === 'rectangle')
      return { area: this.number(outline.size[0]) * this.number(outline.size[1]), centroid: centre };
    const corners = outline.vertices.map((vertex) => this.point(vertex));
    const area = g.signedArea(corners);
    const centroid = g
      .segmentsOf(corners, true)
      .reduce((sum, [a, b]) => g.shift(sum, g.add(a, b), g.cross(a, b) / (6 * area)), centre);
    return { area: Math.abs(area), centroid };
  }

  private readMesh(body: Body, mesh: Mesh): Shape {
    const scale = this.number(mesh.scale, 1);
    const nodes = mesh.vertices.map((vertex) => g.scale(this.point(vertex), scale));
    const triangles = mesh.triangles.map((triangle) => triangle.map((node) => this.number(node)));
    const flat = meshShape(nodes, triangles);
    return {
      ...(body.pose ? meshShape(nodes.map(this.poseTransform(body, flat.centroid)), triangles) : flat),
      members: (name, kind) => {
        const group = mesh.groups?.[name];
        return group?.[kind] ?? group?.elements?.flatMap((element) => triangles[this.number(element)]) ?? [];
      },
    };
  }
}
