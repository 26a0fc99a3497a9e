import type { Layout } from 'pliant-wasm';
import { Emitter } from '../emitter';
import { type Problem, problemOf } from '../engine/problem';
import type { Run } from '../engine/protocol';
import * as g from '../math/geometry';
import type { Box, Point } from '../math/geometry';
import type { Player } from '../player/player';
import { annotate } from './annotations';
import { boundsOfBodies } from './camera';
import { CameraController } from './camera-controller';
import { sweepCaptions } from './captions';
import type { Display } from './display';
import { drawErrorMarker, locateProblem } from './error-marker';
import { Gestures, magnification } from './gestures';
import { GrabTool } from './grab';
import { asBuilt, drawMotion } from './motion';
import { type Options, PLAIN } from './paint';
import { isField, light, type Palette } from './palette';
import { Picture } from './picture';
import type { Overlay, Tool } from './stage';

function addCanvas(element: HTMLElement): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  Object.assign(canvas.style, { position: 'absolute', inset: 0, width: '100%', height: '100%' });
  element.prepend(canvas);
  return canvas;
}

export interface ViewerOptions {
  display: new (canvas: HTMLCanvasElement) => Display;
  /** Inside a third-party page, which keeps its scrolling and the focus. */
  embedded?: boolean;
}

/** Shows a player in an element, and is its clock. It costs nothing while nothing moves. */
export class Viewer extends Emitter {
  readonly picture = new Picture();
  options: Readonly<Options> = { ...PLAIN, field: 'stress' };
  /** Why nothing can be drawn. */
  readonly problem: Problem | undefined;

  private readonly topCanvas: HTMLCanvasElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly screen: Display | undefined;
  private readonly gestures: Gestures;
  private readonly grabTool: GrabTool;
  private readonly cameraController = new CameraController(this.picture.camera);
  private readonly overlays = new Set<Overlay>();
  private readonly lifetime = new AbortController();
  /** Aborts when it is disposed of. */
  readonly signal = this.lifetime.signal;
  private colours = light;
  private editingTool: Tool | undefined;
  private resting = false;
  private seen = true;
  private fieldLocked = false;
  private setup: Player['setup'];
  private drawn: unknown[] = [];
  private request = 0;
  private stale = true;
  private lastTime: number | undefined;

  constructor(
    readonly element: HTMLElement,
    readonly player: Player,
    { display, embedded = false }: ViewerOptions,
  ) {
    super();
    const { signal } = this;
    if (getComputedStyle(element).position === 'static') element.style.position = 'relative';
    if (!element.hasAttribute('tabindex')) element.tabIndex = 0;
    this.topCanvas = addCanvas(element);
    this.canvas = addCanvas(element);
    try {
      this.screen = new display(this.canvas);
    } catch (error) {
      this.problem = problemOf(error);
    }
    const repaint = () => {
      this.drawn = [];
      this.redraw();
    };
    this.canvas.addEventListener('webglcontextrestored', repaint, { signal });
    this.grabTool = new GrabTool(this);
    this.gestures = new Gestures(this.topCanvas, this, signal, embedded);

    this.redrawOnResize(element);
    this.onDispose(player.subscribe(() => this.redraw()));
  }

  /** If the scene has a mistake, it holds the parts that can be built. */
  get layout(): Layout | undefined {
    return this.player.recording?.layouts[0];
  }

  /** In CSS pixels. */
  get size(): Point {
    return this.picture.size;
  }

  /** CSS pixels a metre. */
  get zoom(): number {
    return this.picture.camera.zoom;
  }

  get palette(): Palette {
    return this.colours;
  }

  set palette(palette: Palette) {
    this.colours = palette;
    this.redraw();
  }

  get activeTool(): Tool {
    return this.editingTool ?? this.grabTool;
  }

  /** Without one, a drag grabs a body, or pans. */
  set tool(tool: Tool | undefined) {
    if (tool === this.editingTool) return;
    this.gestures.cancel();
    this.activeTool.hover?.(undefined);
    this.editingTool = tool;
    this.gestures.showCursor();
  }

  /** Shows the rest shape, by material, under a camera that only the user moves. The run goes on as an outline. */
  get atRest(): boolean {
    return this.resting;
  }

  set atRest(atRest: boolean) {
    this.resting = atRest;
    this.redraw();
  }

  /** Out of view, the player's clock stands still. A change is still drawn, so that a printed page has it. */
  set inView(inView: boolean) {
    this.seen = inView;
    this.redraw();
  }

  /** Where the player's problem is, if it has a place. */
  get errorPoint(): Point | undefined {
    const { problem, run } = this.player;
    return problem && run && locateProblem(problem, run);
  }

  /** Whether the picture is of the scene as built, which has no stress and no contact. */
  get showsDesign(): boolean {
    return this.resting || this.player.unbuilt;
  }

  configure(changes: Partial<Options>): void {
    this.options = { ...this.options, ...changes };
    this.redraw();
  }

  /** As `configure`, and a scene that opens later does not override the field. */
  lockOptions(options: Options): void {
    this.fieldLocked = true;
    this.configure(options);
  }

  toScreen(world: Point): Point {
    return this.flip(g.pointAt(this.picture.camera.project(world), 0));
  }

  toWorld(screen: Point): Point {
    return this.picture.camera.unproject(this.flip(screen));
  }

  /** Zooms by a factor, and carries what is at one point of the stage to another. */
  moveView(from: Point, to: Point, factor = 1): void {
    const [width, height] = this.picture.camera.size;
    const inPane: Point = [from[0] % width, (from[1] - this.picture.top) % height];
    this.cameraController.move(this.flip(inPane), this.flip(g.add(inPane, g.subtract(to, from))), factor);
    this.redraw();
  }

  /** Moves the view by a number of pixels, and zooms about its centre. */
  nudge(pixels: Point, factor = 1): void {
    const centre = g.scale(this.picture.camera.size, 0.5);
    this.moveView(centre, g.subtract(centre, pixels), factor);
  }

  /** Frames a box of the world, or else the bodies. */
  fit(box?: Box): void {
    this.prepare();
    this.cameraController.fit(box ?? boundsOfBodies(this.picture.runs));
    this.redraw();
  }

  /** Back to the view that the scene opens with. */
  firstView(): void {
    this.cameraController.restart(this.firstRuns());
    this.redraw();
  }

  /** Overlays are drawn with every picture, in the order of adding. They are left out of exports. */
  addOverlay(overlay: Overlay): void {
    this.overlays.add(overlay);
    this.redraw();
  }

  /** Listeners are called after each picture, so after any change of the mapping, the layout or the frame. */
  override subscribe(listener: () => void): () => void {
    this.redraw();
    return super.subscribe(listener);
  }

  redrawOnResize(element: HTMLElement): void {
    const resizing = new ResizeObserver(() => this.redraw());
    resizing.observe(element);
    this.onDispose(() => resizing.disconnect());
  }

  onDispose(free: () => void): void {
    this.signal.addEventListener('abort', free);
  }

  /** Asks for a new picture at the next animation frame. */
  redraw(): void {
    this.stale = true;
    if (!this.signal.aborted) this.request ||= requestAnimationFrame(this.animate);
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.lifetime.abort();
    this.screen?.dispose();
    this.canvas.remove();
    this.topCanvas.remove();
  }

  private flip([x, y]: Point): Point {
    return [x, this.picture.camera.size[1] - y];
  }

  private firstRuns(): Run[] {
    const runs = this.player.recording?.runsAt(0) ?? [];
    return this.resting ? runs.map(asBuilt) : runs;
  }

  private readonly animate = (milliseconds: number): void => {
    const time = milliseconds / 1000;
    if (this.seen) this.player.tick(time);
    this.request = 0;
    if (this.stale) this.draw(this.seen ? time - (this.lastTime ?? time) : Infinity);
    const moving = this.stale || (this.seen && this.player.playing);
    this.lastTime = moving ? time : undefined;
    if (moving) this.request ||= requestAnimationFrame(this.animate);
  };

  /** Brings the picture up to date with the player and the element. */
  private prepare(): void {
    const { picture, player, element, layout } = this;
    const setup = layout && player.setup;
    const opened = setup && setup.design !== this.setup?.design;
    const rearranged = setup && setup.sweep !== this.setup?.sweep && !this.resting;
    if (opened && layout.field !== '' && !this.fieldLocked) {
      this.options = { ...this.options, field: isField(layout.field) ? layout.field : undefined };
    }
    if (setup !== this.setup) picture.resetScales();
    this.setup = setup ?? this.setup;

    const options = this.showsDesign ? { ...PLAIN, mesh: this.options.mesh } : this.options;
    const runs = this.resting ? this.firstRuns().slice(0, 1) : player.runs;
    picture.update(runs, options, [element.clientWidth || 1, element.clientHeight || 1]);
    if (opened || rearranged) this.cameraController.restart(this.firstRuns());
    this.cameraController.update(runs, this.resting, player.grabbed !== undefined);
  }

  private draw(elapsed: number): void {
    const { picture, palette } = this;
    this.prepare();
    this.stale = picture.camera.ease(elapsed);
    // Under an editing tool mostly the overlays change.
    const { runs, options, size, camera } = picture;
    const pixelRatio = devicePixelRatio * Math.max(Math.round(4 * magnification(this.element)) / 4, 1);
    const look = JSON.stringify([options, size, camera.view, pixelRatio, picture.reach, picture.largestForce]);
    const content = [look, palette, runs.length, ...runs.map(({ frame }) => frame.parts)];
    if (content.some((part, index) => part !== this.drawn[index])) {
      picture.draw(palette);
      this.screen?.show(picture, palette.background, pixelRatio);
    }
    this.drawn = content;
    this.drawOverlays(pixelRatio);
    this.notify();
  }

  private drawOverlays(pixelRatio: number): void {
    const { topCanvas, picture, palette, player } = this;
    const [width, height] = picture.size.map((length) => Math.round(length * pixelRatio));
    if (topCanvas.width !== width || topCanvas.height !== height) Object.assign(topCanvas, { width, height });
    const context = topCanvas.getContext('2d');
    if (!context) return;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(width / picture.size[0], height / picture.size[1]);

    const place = this.errorPoint;
    const layers: Overlay[] = [
      ...this.overlays,
      () => this.resting && player.run && drawMotion(context, player.run, picture.camera, palette),
      () => this.grabTool.draw(context),
      () => annotate(context, picture, palette, { captions: sweepCaptions(player) }),
      () => place && drawErrorMarker(context, this, place),
    ];
    for (const layer of layers) {
      context.save();
      layer(context);
      context.restore();
    }
  }
}
