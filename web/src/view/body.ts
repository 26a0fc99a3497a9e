import type { Body } from 'pliant-wasm';
import * as g from '../math/geometry';
import type { ColourScale } from './colour-scale';
import type { Drawable, DrawContext } from './drawable';
import { boundaryOf, outlineOf, placeEdges, roundingNodes } from './mesh';
import { blend, type Colour, materialColour, type Palette } from './palette';
import { shadeTriangle } from './shading';

/** The length of the arrow of the largest contact force, in pixels. */
export const FORCE_ARROW = 40;

export function bodyDrawable(body: Body, index: number): Drawable {
  const { triangles, pieces } = body;
  const boundary = boundaryOf(body);
  const rigidElements = [...pieces.keys()].filter((element) => pieces[element] >= 0);
  const seams = body.kind === 'soft' ? outlineOf(body, rigidElements) : [];

  // Their fans of thin triangles would blacken the mesh.
  const unmeshed = roundingNodes(body);

  function colouring({ palette, scale, frame }: DrawContext): (element: number) => Colour {
    if (body.kind === 'kinematic') return () => palette.kinematic;
    const values = scale && frame.bodies[index].fields[scale.field];
    return (element) => {
      if (pieces[element] >= 0) return palette.rigid;
      if (!scale || !values) return faded(palette, element, materialColour(palette, body.materials[element]));
      const mean = (values[3 * element] + values[3 * element + 1] + values[3 * element + 2]) / 3;
      return faded(palette, element, scale.colour(mean));
    };
  }

  function faded(palette: Palette, element: number, colour: Colour): Colour {
    return body.fill.length > 0 ? blend(palette.background, colour, body.fill[element]) : colour;
  }

  function fillSmoothly({ pen, palette, frame }: DrawContext, nodes: Float64Array, scale: ColourScale): void {
    const values = frame.bodies[index].fields[scale.field];
    const corners = new Float64Array(9);
    let element = 0;
    const tint = (colour: Colour) => (pieces[element] >= 0 ? palette.rigid : faded(palette, element, colour));
    for (; element < pieces.length; element++) {
      for (let k = 0; k < 3; k++) {
        const node = triangles[3 * element + k];
        corners[3 * k] = nodes[2 * node];
        corners[3 * k + 1] = nodes[2 * node + 1];
        corners[3 * k + 2] = scale.placeOf(values[3 * element + k]);
      }
      shadeTriangle(pen, corners, scale, tint);
    }
  }

  function fill({ pen }: DrawContext, nodes: Float64Array, colourOf: (element: number) => Colour): void {
    for (let element = 0; element < pieces.length; element++) {
      const colour = colourOf(element);
      for (let corner = 3 * element; corner < 3 * element + 3; corner++) {
        pen.vertex(nodes[2 * triangles[corner]], nodes[2 * triangles[corner] + 1], colour);
      }
    }
  }

  function isDiagonal(element: number, from: number, to: number): boolean {
    if (!body.quadrilaterals) return false;
    const other = triangles.subarray(3 * (element ^ 1), 3 * (element ^ 1) + 3);
    return other.includes(from) && other.includes(to);
  }

  /** In a shade of each element's own colour, so that it shows on any. An inner edge runs upwards in one triangle. */
  function drawMesh({ pen, camera }: DrawContext, nodes: Float64Array, colourOf: (element: number) => Colour): void {
    const width = Math.min((body.elementSize * camera.zoom) / 8, 1);
    for (let element = 0; element < pieces.length; element++) {
      const colour = colourOf(element);
      const shade = ((colour >> 8) & 255) < 64 ? blend(colour, 0xffffff, 0.3) : blend(colour, 0, 0.5);
      for (let side = 0; side < 3; side++) {
        const from = 2 * triangles[3 * element + side];
        const to = 2 * triangles[3 * element + ((side + 1) % 3)];
        if (unmeshed.has(from / 2) || unmeshed.has(to / 2)) continue;
        if (from < to && !isDiagonal(element, from / 2, to / 2))
          pen.line(nodes[from], nodes[from + 1], nodes[to], nodes[to + 1], width, shade);
      }
    }
  }

  return {
    rest(context) {
      if (!context.options.restShape) return;
      const { pen, camera, palette } = context;
      const nodes = camera.project(body.nodes);
      const shade = blend(palette.background, palette.outline, 0.07);
      fill(context, nodes, () => shade);
      pen.lines(placeEdges(boundary, nodes), { colour: blend(palette.background, palette.outline, 0.35), width: 1 });
    },
    bodies(context) {
      const nodes = context.nodes[index];
      const colourOf = colouring(context);
      if (context.scale && body.kind === 'soft') fillSmoothly(context, nodes, context.scale);
      else fill(context, nodes, colourOf);
      if (context.options.mesh) drawMesh(context, nodes, colourOf);
    },
    // Over every body, so that an overlap can be seen.
    regions({ pen, camera, palette, nodes }) {
      const width = Math.min(Math.max((body.elementSize * camera.zoom) / 4, 0.6), 1); // It must not hide a thin wall.
      pen.lines(placeEdges(seams, nodes[index]), { colour: palette.outline, width: 0.8 * width });
      pen.lines(placeEdges(boundary, nodes[index]), { colour: palette.outline, width });
    },
    forces({ pen, palette, frame, nodes, largestForce }) {
      if (largestForce === 0) return;
      const { contacts } = frame.bodies[index];
      for (let i = 0; i < contacts.length; i += 3) {
        const from = g.pointAt(nodes[index], contacts[i]);
        const arrow = g.scale([contacts[i + 1], contacts[i + 2]], FORCE_ARROW / largestForce);
        if (g.length(arrow) < 1.5) pen.disc(from, 1.5, palette.contact);
        else pen.arrow(from, g.add(from, arrow), { colour: palette.contact, width: 1.5 });
      }
    },
  };
}
