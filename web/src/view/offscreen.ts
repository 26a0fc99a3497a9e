import { annotate, type Notes } from './annotations';
import type { Palette } from './palette';
import type { Picture } from './picture';
import { ThreeDisplay } from './three-display';

/** Draws pictures on a canvas that is not on the page, for files. */
export class OffscreenRenderer {
  readonly canvas = document.createElement('canvas');
  private readonly glCanvas = document.createElement('canvas');
  private readonly screen = new ThreeDisplay(this.glCanvas);

  /** Without notes, no legend or scale bar is drawn either. */
  render(picture: Picture, palette: Palette, pixelRatio: number, notes?: Notes): void {
    const { canvas, glCanvas } = this;
    picture.draw(palette);
    this.screen.show(picture, palette.background, pixelRatio);
    Object.assign(canvas, { width: glCanvas.width, height: glCanvas.height });
    const context = canvas.getContext('2d');
    if (!context) throw new Error('The browser has no memory left for a picture.');
    context.drawImage(glCanvas, 0, 0);
    context.scale(pixelRatio, pixelRatio);
    if (notes) annotate(context, picture, palette, notes);
  }

  dispose(): void {
    this.screen.dispose();
  }
}
