import type { Core, Parameter } from 'pliant-wasm';
import { attempt } from '../attempt';
import type { Part } from '../design/parts';
import { getIn } from '../design/path';
import { type Body, FORMAT, type Pixels, type Scene, type Signal, type VectorSignal } from '../design/scene';
import { orThrow } from '../engine/core';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Unit } from '../math/units';
import { Bitmap, Lattice, PLAIN } from './grid';
import { type Numbering, numberingOf } from './numbering';
import { rotate } from './plane';
import { selectionsIn } from './selections';
import { meshShape, PixelShape, type Shape } from './shape';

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
  return (items ?? []).flatMap((item) => attempt(() => [read(item)]) ?? []);
}

/** Each with the other parts of the scene that it was made from. */
const shapes = new WeakMap<Body, { sources: unknown[]; shape: Shape }>();
const numbers = new WeakMap<Scene, Map<Signal, number>>();

/** What the core says of a scene: its numbers, units and rest shapes. Every edit starts from one. Mistakes throw. */
export class SceneQuery {
  constructor(
    readonly scene: Scene,
    readonly core: Core,
  ) {}

  of(scene: Scene): SceneQuery {
    return new SceneQuery(scene, this.core);
  }

  /** A constant or a signal at `steps + 1` even times from 0 to `duration`. It must suit the unit, if one is given. */
  sample(value: Signal, duration: number, steps: number, unit = ''): number[] {
    const { parameters, states, probes, depth, plane } = this.scene;
    const signals = { ...this.scene.signals, 'x-value': value };
    const text = JSON.stringify({ pliant: FORMAT, parameters, states, signals, probes, depth, plane });
    const values = this.core.sample(text, 'x-value', unit, duration, steps);
    if (values instanceof Error) throw new Error(values.message.replace(/^signals\.x-value\S*: /, ''));
    return [...values];
  }

  /** At t = 0. */
  number(value: Signal | undefined, absent = 0): number {
    if (typeof value === 'number' || value === undefined) return value ?? absent;
    const known = numbers.get(this.scene) ?? new Map<Signal, number>();
    // A mistake in the parameters must not spoil a plain quantity, such as "4 mm".
    const plain = known.get(value) ?? (typeof value === 'string' && this.core.quantity(value, ''));
    const number = typeof plain === 'number' ? plain : this.sample(value, 0, 0)[0];
    numbers.set(this.scene, known.set(value, number));
    return number;
  }

  /** What a force per metre is multiplied by, to size it for this scene. In a round part it is a circumference. */
  depth(): number {
    const { depth, plane, bodies } = this.scene;
    if (plane !== 'axisymmetric') return this.number(depth, 1);
    const radii = tryMap(bodies, ({ name }) => g.boundingBox(this.shape(name).nodes)).map(
      ([low, high]) => (low[0] + high[0]) / 2,
    );
    return 2 * Math.PI * (radii.find((radius) => radius > 0) ?? 0.01);
  }

  parameters(): Parameter[] {
    return orThrow(this.core.parameters(JSON.stringify({ pliant: FORMAT, parameters: this.scene.parameters }), {}));
  }

  /** The unit with this symbol, if there is one, and it measures the same as `like`. */
  readonly unit = (symbol: string, like?: Unit): Unit | undefined => {
    const size = this.core.quantity(`1 ${symbol}`, like?.symbol ?? '');
    return size instanceof Error ? undefined : { symbol: symbol === 'deg' ? '°' : symbol, size };
  };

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
    const { parameters, actuators, probes } = this.scene;
    const sources = body.shape ? [parameters, actuators, probes] : [parameters];
    const known = shapes.get(body);
    if (known?.sources.every((source, i) => source === sources[i])) return known.shape;
    const shape = body.pixels ? this.readPixels(body, body.pixels) : this.readTriangles(body);
    if (!(shape.area > 0)) throw new EditError(`“${name}” has no shape.`);
    shapes.set(body, { sources, shape });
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
    const [centroid, angle] = [flat.centreOf(g.mean(bitmap.solidCells())), this.number(body.pose?.angle)];
    const origin = g.add(
      g.add(centroid, this.point(body.pose?.translation)),
      rotate(g.subtract(flat.origin, centroid), angle),
    );
    return new PixelShape(bitmap, new Lattice(origin, flat.pixel, angle), refine, () => this.numbering(body));
  }

  /** Tools snap to the size of a cell, so one that the scene does not state is rounded. */
  private readTriangles(body: Body): Shape {
    const numbering = this.numbering(body);
    const { area, elementSize, pieces } = numbering.body;
    if (!body.shape) return meshShape(numbering, Number(Math.sqrt((2 * area) / pieces.length).toPrecision(1)));
    const size = this.number(body.order, 1) * elementSize;
    const round = 1e-3 * 2 ** Math.round(Math.log2(size / 1e-3));
    return meshShape(numbering, body.shape.element_size === undefined ? round : size);
  }

  /** A shape's mesh is fitted to what is selected of it. Halfway through an edit, that may not be on the body yet. */
  private numbering({ name, kind, order, pose, pixels, mesh, shape, fill, E_scale }: Body): Numbering {
    const { scene, core } = this;
    const body = { name, kind, order, pose, pixels, mesh, shape };
    const selecting = (section: string) =>
      selectionsIn(scene, name)
        .filter(({ path }) => path[0] === section)
        .map(({ path, kind: key, selection }, i) => {
          if (section === 'bodies') return { elements: selection, rigid: false };
          // The mesh is finer at the ends of a clamp, but not at those of a roller.
          const [type, along] = ['type', 'along'].map((own) => getIn(scene, [section, path[1], own]));
          return { name: `_${i}`, type, along, body: name, [key]: selection };
        });
    const fitted = shape && {
      bodies: [{ ...body, regions: selecting('bodies'), fill, E_scale }],
      actuators: selecting('actuators'),
      probes: selecting('probes'),
    };
    const ask = (more: object) =>
      numberingOf(core, JSON.stringify({ pliant: FORMAT, parameters: scene.parameters, bodies: [body], ...more }));
    for (const more of fitted ? [fitted, {}] : [{}]) for (const found of tryMap([more], ask)) return found;
    return ask({ parameters: undefined });
  }
}
