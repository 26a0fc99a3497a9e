// Browsers allow a page about sixteen WebGL contexts. So all demos draw with one, and each copies its picture out.
// It is plain WebGL, because Three.js would take over a quarter of the demos' download.

import { type Display, NO_WEBGL } from '../view/display';
import type { Colour } from '../view/palette';
import type { Picture } from '../view/picture';

const VERTEX = `
  uniform vec2 size;
  attribute vec2 corner;
  attribute vec4 colour;
  varying lowp vec4 shade;
  void main() {
    shade = colour;
    gl_Position = vec4(2.0 * corner / size - 1.0, 0.0, 1.0);
  }`;
const FRAGMENT = `
  varying lowp vec4 shade;
  void main() { gl_FragColor = shade; }`;

/** The one context, whose canvas is as large as the largest demo. */
class SharedContext {
  readonly canvas = document.createElement('canvas');
  readonly gl: WebGL2RenderingContext;
  private readonly size: WebGLUniformLocation | null;
  private readonly corners: WebGLBuffer;
  private readonly colours: WebGLBuffer;

  constructor() {
    const gl = this.canvas.getContext('webgl2', { antialias: true, depth: false, alpha: false });
    if (!gl) throw new Error(NO_WEBGL);
    this.gl = gl;
    const program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX] as const, [gl.FRAGMENT_SHADER, FRAGMENT] as const]) {
      const shader = gl.createShader(type);
      if (!shader) throw new Error(NO_WEBGL);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);

    const attribute = (name: string, components: number, type: GLenum) => {
      const [buffer, location] = [gl.createBuffer(), gl.getAttribLocation(program, name)];
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, components, type, type === gl.UNSIGNED_BYTE, 0, 0);
      return buffer;
    };
    this.corners = attribute('corner', 2, gl.FLOAT);
    this.colours = attribute('colour', 4, gl.UNSIGNED_BYTE);
    this.size = gl.getUniformLocation(program, 'size');
  }

  /** In the top left corner of the canvas, `width` by `height` of its pixels. */
  draw({ pen, panes, size, camera }: Picture, background: Colour, width: number, height: number): void {
    const { canvas, gl } = this;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    gl.clearColor((background >> 16) / 255, ((background >> 8) & 255) / 255, (background & 255) / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.corners);
    gl.bufferData(gl.ARRAY_BUFFER, pen.positions.subarray(0, 2 * pen.vertexCount), gl.STREAM_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.colours);
    gl.bufferData(gl.ARRAY_BUFFER, pen.colours.subarray(0, 4 * pen.vertexCount), gl.STREAM_DRAW);
    gl.uniform2f(this.size, ...camera.size);

    const [across, down] = [width / size[0], height / size[1]];
    const [paneWidth, paneHeight] = [Math.round(camera.size[0] * across), Math.round(camera.size[1] * down)];
    for (const { origin, first, count } of panes) {
      const bottom = canvas.height - Math.round(origin[1] * down) - paneHeight;
      gl.viewport(Math.round(origin[0] * across), bottom, paneWidth, paneHeight);
      gl.drawArrays(gl.TRIANGLES, first, count);
    }
  }
}

let shared: SharedContext | undefined;
let users = 0;

export class SharedDisplay implements Display {
  constructor(private readonly canvas: HTMLCanvasElement) {
    shared ??= new SharedContext();
    users++;
  }

  show(picture: Picture, background: Colour, pixelRatio: number): void {
    if (picture.panes.length === 0) return;
    const { canvas } = this;
    const [width, height] = picture.size.map((length) => Math.max(Math.round(length * pixelRatio), 1));
    try {
      if (!shared || shared.gl.isContextLost()) shared = new SharedContext();
    } catch {
      return; // The browser has taken its contexts away for now. The last picture stays.
    }
    shared.draw(picture, background, width, height);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext('2d', { alpha: false })?.drawImage(shared.canvas, 0, 0);
  }

  dispose(): void {
    if (--users > 0) return;
    shared?.gl.getExtension('WEBGL_lose_context')?.loseContext();
    shared = undefined;
  }
}
