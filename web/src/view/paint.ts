// Paints the core's picture of one frame.

import type { Field } from 'pliant-wasm';
import type { Run } from '../engine/protocol';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import type { Camera } from './camera';
import { type Item, itemsOf } from './items';
import { blend, colourOn, FIELDS, type Palette } from './palette';
import type { Pen } from './pen';

/** The length of the arrow of the largest contact force, in pixels. */
export const FORCE_ARROW = 40;

/** What a picture shows. */
export interface Options {
  /** Without one, bodies are coloured by material. */
  field: Field | undefined;
  mesh: boolean;
  contacts: boolean;
  restShape: boolean;
}

export const PLAIN: Readonly<Options> = { field: undefined, mesh: false, contacts: false, restShape: false };

/** What all the panes of a picture share. */
export interface Easel {
  pen: Pen;
  camera: Camera;
  options: Options;
  /** The end of the field's scale. */
  reach: number;
  /** The contact force that the longest arrow stands for; 0 if none are drawn. */
  largestForce: number;
}

/** As much of an endless line as can be seen. For an area, all that can be seen on its left. */
function extended([from, to]: Point[], { spacing, width }: Item, view: Point): Point[] {
  const [ahead, far] = [g.unit(g.subtract(to, from)), g.length(view)];
  const toCentre = g.subtract(g.scale(view, 0.5), from);
  // Whole periods from its start, so that its ticks slide with it.
  const period = spacing || 1;
  const start = g.shift(from, ahead, period * Math.round((g.dot(toCentre, ahead) - far) / period));
  const end = g.shift(start, ahead, 2 * far);
  const depth = g.scale(g.perp(ahead), Math.max(g.cross(ahead, toCentre) + far, 0));
  return width > 0 ? [start, end] : [start, end, g.add(end, depth), g.add(start, depth)];
}

/** Those that can be seen. */
function ticksOf(paths: Point[][], { spacing, tick }: Item, view: Point): Point[][] {
  const row = (_: unknown, index: number) => [0, view[0]].map((x): Point => [x, (index + 0.5) * spacing]);
  const ticks = [];
  for (const path of paths.length > 0 ? paths : Array.from({ length: view[1] / spacing + 1 }, row)) {
    let next = spacing / 2;
    for (const [from, to] of g.segmentsOf(path)) {
      const [ahead, length] = [g.unit(g.subtract(to, from)), g.length(g.subtract(to, from))];
      const middle = g.dot(g.subtract(g.scale(view, 0.5), from), ahead);
      next += spacing * Math.ceil((Math.max(middle - g.length(view), 0) - next) / spacing);
      for (; next < Math.min(length, middle + g.length(view)); next += spacing)
        ticks.push(tick.map(([x, y]) => g.shift(g.shift(from, ahead, next + x), g.perp(ahead), y)));
      next -= length;
    }
  }
  return ticks;
}

function paintItem({ pen, camera }: Easel, palette: Palette, item: Item, offsetScale: number): void {
  const { centre, zoom } = camera.view;
  if (zoom < item.leastZoom || zoom >= item.mostZoom) return;
  const [width, height] = camera.size;
  let paths = item.paths.map((path) =>
    path.map(([at, offset]): Point => [
      width / 2 + (at[0] - centre[0]) * zoom + offsetScale * offset[0],
      height / 2 + (at[1] - centre[1]) * zoom + offsetScale * offset[1],
    ]),
  );
  if (item.endless) paths = [extended(paths[0], item, camera.size)];
  if (item.spacing > 0) paths = ticksOf(paths, item, camera.size);
  if (item.width === 0) {
    pen.fill(paths, item[palette.theme]);
    return;
  }
  const thickness = Math.min(item.width, Math.max(item.mostWidth * zoom, 0.6));
  if (item.heads > 0) paths = paths.flatMap((path) => withHeads(path, thickness, item.heads));
  if (item.halo) pen.lines(paths, thickness + 2, palette.background);
  pen.lines(paths, thickness, item[palette.theme]);
}

function withHeads(path: Point[], width: number, heads: number): Point[][] {
  const ends = [path.slice(-2).reverse(), path].slice(0, heads).map(([tip, behind]) => {
    const shaft = g.subtract(behind, tip);
    const back = g.scale(g.unit(shaft), Math.min(2 + 2.5 * width, 0.4 * g.length(shaft)));
    const barb = (side: number) => g.shift(g.add(tip, back), g.perp(back), side);
    return [barb(-0.6), tip, barb(0.6)];
  });
  return [path, ...ends];
}

/** The nodes on the screen: as they are if `side` is 1, or mirrored in the axis if it is -1. */
function halfOf(camera: Camera, nodes: Float64Array, side: number): Float64Array {
  return camera.project(side > 0 ? nodes : nodes.map((value, index) => (index & 1 ? value : -value)));
}

function paintRestShapes({ pen, camera }: Easel, palette: Palette, { layout }: Run, side: number): void {
  for (const body of layout.bodies) {
    const nodes = halfOf(camera, body.nodes, side);
    for (const node of body.triangles) pen.vertex(nodes[2 * node], nodes[2 * node + 1], palette.rest);
    for (const [a, b] of g.pointsOf(body.boundary))
      pen.line(nodes[2 * a], nodes[2 * a + 1], nodes[2 * b], nodes[2 * b + 1], 1, palette.restEdge);
  }
}

function paintSkin(
  { pen, camera, options, reach }: Easel,
  palette: Palette,
  { layout, frame }: Run,
  body: number,
  side: number,
) {
  const { triangles, fill, elementSize } = layout.bodies[body];
  const { keys, keyOf, wires } = layout.skins[body];
  const nodes = halfOf(camera, frame.bodies[body].positions, side);
  const values = options.field && frame.bodies[body].fields[options.field]?.values;
  const { signed, stops } = FIELDS[options.field ?? 'stress'];
  const shareOf = (value: number) => (signed ? (value / reach + 1) / 2 : value / reach);
  const inks = keys.map((key) => key[palette.theme]);
  const faded = (element: number, colour: number) =>
    fill.length > 0 && keys[keyOf[element]].isSoft ? blend(palette.background, colour, fill[element]) : colour;

  for (let element = 0; element < keyOf.length; element++) {
    const shaded = values && keys[keyOf[element]].isSoft;
    const colour = shaded ? palette.background : faded(element, inks[keyOf[element]]);
    const cover = !shaded ? 0 : fill.length > 0 ? fill[element] : 1;
    for (let corner = 3 * element; corner < 3 * element + 3; corner++) {
      const node = 2 * triangles[corner];
      pen.vertex(nodes[node], nodes[node + 1], colour, cover, shaded ? shareOf(values[corner]) : 0);
    }
  }

  // In a shade of each element's own colour, so that it shows on any.
  const width = Math.min((elementSize * camera.zoom) / 8, 1);
  for (const wire of options.mesh ? wires : []) {
    const first = wire - (wire % 3);
    const key = keyOf[first / 3];
    const mean = values && keys[key].isSoft ? (values[first] + values[first + 1] + values[first + 2]) / 3 : undefined;
    const under = faded(first / 3, mean === undefined ? inks[key] : colourOn(stops, shareOf(mean)));
    const shade = ((under >> 8) & 255) < 64 ? blend(under, 0xffffff, 0.3) : blend(under, 0, 0.5);
    const from = 2 * triangles[wire];
    const to = 2 * triangles[first + ((wire + 1) % 3)];
    pen.line(nodes[from], nodes[from + 1], nodes[to], nodes[to + 1], width, shade);
  }
}

export function paint(easel: Easel, palette: Palette, run: Run): void {
  const items = run.frame.parts.flatMap(itemsOf);
  const paintLayer = (layer: Item['layer'], offsetScale = 1) => {
    for (const item of items) if (item.layer === layer) paintItem(easel, palette, item, offsetScale);
  };
  paintLayer('backdrop');
  const sides = run.layout.axisymmetric ? [1, -1] : [1];
  if (easel.options.restShape) for (const side of sides) paintRestShapes(easel, palette, run, side);
  paintLayer('under');
  for (const body of run.layout.bodies.keys()) for (const side of sides) paintSkin(easel, palette, run, body, side);
  paintLayer('regions');
  paintLayer('over');
  if (easel.largestForce > 0) paintLayer('forces', FORCE_ARROW / easel.largestForce);
}
