import type { Layout } from 'pliant-wasm';
import type { Run } from '../player/player';
import { actuatorFigures } from './actuators';
import { bodyFigure } from './body';
import { Camera } from './camera';
import { colliderFigure } from './collider';
import { ColourScale } from './colour-scale';
import { type Figure, LAYERS } from './figure';
import type { Palette } from './palette';
import { Pen } from './pen';

function figuresOf(layout: Layout): Figure[] {
  return [...layout.colliders.map(colliderFigure), ...layout.bodies.map(bodyFigure), ...actuatorFigures(layout)];
}

/** A run as triangles. It knows nothing of the DOM or WebGL. */
export class Picture {
  readonly pen = new Pen();
  readonly camera = new Camera();
  scale: ColourScale | undefined;
  private run: Run | undefined;
  private figures: Figure[] = [];

  /** A replay keeps the framing and the colour scale that the run before it arrived at. */
  update(run: Run | undefined): void {
    const before = this.run;
    this.run = run;
    if (!run || run === before) return;

    const { layout, frame } = run;
    const fresh = run.series !== before?.series;
    if (layout !== before?.layout) this.figures = figuresOf(layout);
    if (fresh) this.camera.forget();
    if (fresh || frame.field !== this.scale?.field) this.scale = frame.field && new ColourScale(frame.field);
    this.camera.follow(layout, frame);
    this.scale?.cover(layout, frame);
  }

  draw(palette: Palette): void {
    const { pen, camera, scale, run } = this;
    pen.clear();
    if (!run) return;
    const nodes = run.frame.bodies.map(({ positions }) => camera.project(positions));
    const sheet = { pen, camera, palette, scale, nodes, frame: run.frame };
    for (const layer of LAYERS) for (const figure of this.figures) figure[layer]?.(sheet);
  }
}
