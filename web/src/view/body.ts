import type { Body } from 'pliant-wasm';
import type { Figure, Sheet } from './figure';
import { boundaryOf, outlineOf, placeEdges } from './mesh';
import { type Colour, materialColour } from './palette';

export function bodyFigure(body: Body, index: number): Figure {
  const boundary = boundaryOf(body);
  const rigidElements = [...body.pieces.keys()].filter((element) => body.pieces[element] >= 0);
  const seams = body.kind === 'soft' ? outlineOf(body, rigidElements) : [];

  function colourOf(element: number, { palette, scale, frame }: Sheet): Colour {
    if (body.kind === 'kinematic') return palette.kinematic;
    if (body.pieces[element] >= 0) return palette.rigid;
    return scale ? scale.colour(frame.bodies[index].values[element]) : materialColour(palette, body.materials[element]);
  }

  return {
    bodies(sheet) {
      const { pen, palette } = sheet;
      const nodes = sheet.nodes[index];
      for (let element = 0; element < body.pieces.length; element++) {
        const colour = colourOf(element, sheet);
        for (let corner = 3 * element; corner < 3 * element + 3; corner++) {
          const node = body.triangles[corner];
          pen.corner(nodes[2 * node], nodes[2 * node + 1], colour);
        }
      }
      pen.lines(placeEdges(seams, nodes), { colour: palette.outline, width: 0.8 });
      pen.lines(placeEdges(boundary, nodes), { colour: palette.outline, width: 1 });
    },
  };
}
