import type { Run } from '../engine/protocol';
import type { Camera } from './camera';
import { cssColour, type Palette } from './palette';

/** A first frame with its bodies where the scene puts them. */
export function asBuilt({ layout, frame }: Run): Run {
  return { layout, frame: { ...frame, ...frame.asBuilt } };
}

/** The outline of a run, to go over its rest shape. */
export function drawMotion(
  context: CanvasRenderingContext2D,
  { layout, frame }: Run,
  camera: Camera,
  palette: Palette,
) {
  if (frame.time === 0) return;
  const height = camera.size[1];
  context.beginPath();
  layout.bodies.forEach(({ boundary }, index) => {
    const nodes = camera.project(frame.bodies[index].positions);
    boundary.forEach((node, end) => {
      const [x, y] = [nodes[2 * node], height - nodes[2 * node + 1]];
      if (end % 2 === 1) context.lineTo(x, y);
      else if (node !== boundary[end - 1]) context.moveTo(x, y);
    });
  });
  context.strokeStyle = cssColour(palette.accent);
  context.globalAlpha = 0.55;
  context.lineWidth = 1.25;
  context.lineJoin = 'round';
  context.stroke();
}
