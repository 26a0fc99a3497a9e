import * as three from 'three';
import { channelsOf, type Display, FRAGMENT_SHADER, NO_WEBGL, VERTEX_SHADER } from './display';
import type { Colour } from './palette';
import type { Pen } from './pen';
import type { Picture } from './picture';

/** A display with a WebGL context of its own, and one draw call for each pane. */
export class ThreeDisplay implements Display {
  private readonly renderer: three.WebGLRenderer;
  private readonly camera = new three.Camera();
  private readonly mesh = new three.Mesh(
    new three.BufferGeometry(),
    new three.RawShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: { size: { value: [] }, stops: { value: [] } },
      side: three.DoubleSide,
      depthTest: false,
    }),
  );
  private uploaded: Float32Array | undefined;
  private buffer = '';

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext('webgl2', { antialias: true, depth: false, alpha: false });
    if (!context) throw new Error(NO_WEBGL);
    this.renderer = new three.WebGLRenderer({ canvas, context });
    this.renderer.sortObjects = this.renderer.autoClear = false;
    this.mesh.frustumCulled = false;
  }

  show({ pen, panes, size, stops, camera: { size: pane } }: Picture, background: Colour, pixelRatio: number): void {
    const { renderer, camera, mesh } = this;
    const wanted = String([size, pixelRatio]);
    if (wanted !== this.buffer) renderer.setDrawingBufferSize(...size, pixelRatio);
    this.buffer = wanted;
    mesh.material.uniforms.size.value = pane;
    mesh.material.uniforms.stops.value = stops.flatMap(channelsOf);
    this.upload(pen);
    renderer.setClearColor(background);
    renderer.clear();
    for (const { origin, first, count } of panes) {
      renderer.setViewport(origin[0], size[1] - origin[1] - pane[1], ...pane);
      mesh.geometry.setDrawRange(first, count);
      renderer.render(mesh, camera);
    }
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss(); // A page may have only a few contexts.
  }

  private upload(pen: Pen): void {
    if (this.uploaded !== pen.positions) {
      this.uploaded = pen.positions;
      this.mesh.geometry.dispose();
      this.mesh.geometry = new three.BufferGeometry()
        .setAttribute('corner', new three.BufferAttribute(pen.positions, 3).setUsage(three.DynamicDrawUsage))
        .setAttribute('colour', new three.BufferAttribute(pen.colours, 4, true).setUsage(three.DynamicDrawUsage));
    }
    for (const attribute of Object.values(this.mesh.geometry.attributes)) attribute.needsUpdate = true;
  }
}
