import type { Starter } from 'pliant-files';
import type { Body, Mesh } from '../design/scene';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';

const PLAIN = '#eedd88';
const EDGE = '#1c2330';
/** The paints that the readers name after colours. */
const PAINTS: Partial<Record<string, string>> = {
  '#': PLAIN,
  R: '#e5534b',
  O: '#f0954a',
  Y: '#f5e13d',
  G: '#44bb77',
  C: '#55ccdd',
  B: '#5588dd',
  M: '#cc66bb',
  W: '#e7eaef',
};
const MARGIN = 12;

function drawRows(context: CanvasRenderingContext2D, rows: readonly string[]): void {
  const edges = new Path2D();
  const isSolid = (x: number, y: number) => ((rows[y] as string | undefined)?.[x] ?? '.') !== '.';
  rows.forEach((row, y) => {
    for (const { 0: run, index } of row.matchAll(/([^.])\1*/g)) {
      context.fillStyle = PAINTS[run[0]] ?? `hsl(${(137 * run.charCodeAt(0)) % 360} 60% 65%)`;
      context.fillRect(index, y, run.length, 1 + context.lineWidth);
    }
  });
  for (let y = 0; y <= rows.length; y++) {
    for (let x = 0; x <= rows[0].length; x++) {
      if (isSolid(x, y) !== isSolid(x - 1, y)) edges.rect(x, y, 0, 1);
      if (isSolid(x, y) !== isSolid(x, y - 1)) edges.rect(x, y, 1, 0);
    }
  }
  context.stroke(edges);
}

function drawMesh(context: CanvasRenderingContext2D, nodes: Point[], { triangles = [] }: Mesh): void {
  context.fillStyle = PLAIN;
  context.lineWidth *= Math.min(30 / Math.sqrt(triangles.length), 0.7);
  for (const triangle of triangles) {
    context.beginPath();
    for (const corner of triangle) context.lineTo(...nodes[Number(corner)]);
    context.closePath();
    context.fill();
    context.stroke();
  }
}

/** The two ends of the material in each row that has any. */
function endsOf(rows: readonly string[]): Point[] {
  return rows.flatMap((row, y) => {
    const run = /[^.](.*[^.])?/.exec(row);
    return run ? g.pairOf(run.index, y, run.index + run[0].length, y + 1) : [];
  });
}

/** A body that the readers made, as large as fits. With none, the canvas is left blank. */
export function drawBody(canvas: HTMLCanvasElement, body: Body | undefined, starter: Starter | undefined): void {
  const context = canvas.getContext('2d');
  const density = Math.max(devicePixelRatio, 2);
  [canvas.width, canvas.height] = [density * canvas.clientWidth, density * canvas.clientHeight];
  if (!context || !body || !starter) return;
  const rows = body.pixels?.rows;
  const nodes = (body.mesh?.vertices ?? []).map(([x, y]): Point => [Number(x), -Number(y)]);
  const box = g.boundingBox(rows ? endsOf(rows) : nodes);
  const [width, height] = g.sizeOf(box);
  const room = 2 * density * MARGIN;
  const fit = Math.min((canvas.width - room) / starter.width, (canvas.height - room) / starter.height);
  // These differ where pixels are oblong.
  const [across, down] = [(fit * starter.width) / width, (fit * starter.height) / height];
  const [x, y] = g.centreOf(box);
  context.setTransform(across, 0, 0, down, canvas.width / 2 - across * x, canvas.height / 2 - down * y);
  Object.assign(context, { strokeStyle: EDGE, lineWidth: (0.8 * density) / Math.max(across, down), lineJoin: 'round' });
  if (rows) drawRows(context, rows);
  if (body.mesh) drawMesh(context, nodes, body.mesh);
}
