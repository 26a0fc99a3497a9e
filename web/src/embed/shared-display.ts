// Browsers allow a page about sixteen WebGL contexts. So all demos draw with one, and each copies its picture out.
// It is plain WebGL, because Three.js would take over a quarter of the demos' download.

import { channelsOf, type Display, FRAGMENT_SHADER, NO_WEBGL, VERTEX_SHADER } from '../view/display';
import type { Colour } from '../view/palette';
import type { Picture } from '../view/picture';

/** The one context, whose canvas is as large as the largest demo. */
class SharedContext {
  readonly canvas = document.createElement('canvas');
  readonly gl: WebGL2RenderingContext;
  private readonly program: WebGLProgram;
  private readonly corners: WebGLBuffer;
  private readonly colours: WebGLBuffer;

  constructor() {
    const gl = this.canvas.getContext('webgl2', { antialias: true, depth: false, alpha: false });
    if (!gl) throw new Error(NO_WEBGL);
    this.gl = gl;
    const program = (this.program = gl.createProgram());
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ] as const) {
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
    this.corners = attribute('corner', 3, gl.FLOAT);
    this.colours = attribute('colour', 4, gl.UNSIGNED_BYTE);
  }

  /** In the top left corner of the canvas, `width` by `height` of its pixels. */
  draw({ pen, panes, size, camera, stops }: Picture, background: Colour, width: number, height: number): void {
    const { canvas, gl, program } = this;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    const [red, green, blue] = channelsOf(background);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.corners);
    gl.bufferData(gl.ARRAY_BUFFER, pen.positions.subarray(0, 3 * pen.vertexCount), gl.STREAM_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.colours);
    gl.bufferData(gl.ARRAY_BUFFER, pen.colours.subarray(0, 4 * pen.vertexCount), gl.STREAM_DRAW);
    gl.uniform2f(gl.getUniformLocation(program, 'size'), ...camera.size);
    gl.uniform3fv(gl.getUniformLocation(program, 'stops'), stops.flatMap(channelsOf));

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
