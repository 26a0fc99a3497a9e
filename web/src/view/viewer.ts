import { type Problem, problemOf } from '../engine/problem';
import type { Player } from '../player/player';
import { light, type Palette } from './palette';
import { Picture } from './picture';
import { Screen } from './screen';

/** Shows a player on a canvas, and is its clock. It costs nothing while nothing moves. */
export class Viewer {
  readonly picture = new Picture();
  /** Why nothing can be drawn. */
  readonly problem: Problem | undefined;

  private readonly screen: Screen | undefined;
  private readonly resizing = new ResizeObserver(() => this.invalidate());
  private readonly unsubscribe: () => void;
  private colours = light;
  private request = 0;
  private stale = true;
  private lastTime: number | undefined;

  /** `onDraw` is called after each new picture, at most once an animation frame: the time to update read-outs. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly player: Player,
    private readonly onDraw: () => void,
  ) {
    try {
      this.screen = new Screen(canvas);
    } catch (error) {
      this.problem = problemOf(error);
    }
    canvas.addEventListener('webglcontextrestored', this.invalidate);
    this.resizing.observe(canvas);
    this.unsubscribe = player.subscribe(this.invalidate);
  }

  get palette(): Palette {
    return this.colours;
  }

  set palette(palette: Palette) {
    this.colours = palette;
    this.invalidate();
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.canvas.removeEventListener('webglcontextrestored', this.invalidate);
    this.unsubscribe();
    this.resizing.disconnect();
    this.screen?.dispose();
  }

  private readonly invalidate = (): void => {
    this.stale = true;
    this.request ||= requestAnimationFrame(this.animate);
  };

  private readonly animate = (milliseconds: number): void => {
    const time = milliseconds / 1000;
    this.request = 0;
    this.player.tick(time);
    if (this.stale) this.draw(time - (this.lastTime ?? time));
    const moving = this.stale || this.player.playing;
    this.lastTime = moving ? time : undefined;
    if (moving) this.request ||= requestAnimationFrame(this.animate);
  };

  private draw(elapsed: number): void {
    const { picture, canvas, palette } = this;
    picture.camera.size = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    picture.update(this.player.run);
    this.stale = picture.camera.ease(elapsed);
    picture.draw(palette);
    this.screen?.show(picture.pen, picture.camera.size, palette.background);
    this.onDraw();
  }
}
