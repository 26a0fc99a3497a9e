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

  async png(): Promise<Blob> {
    const blob = await new Promise<Blob | null>((resolve) => this.canvas.toBlob(resolve));
    if (!blob) throw new Error('The browser could not make a PNG of the picture.');
    return blob;
  }

  dispose(): void {
    this.screen.dispose();
  }
}

/** A PNG of one picture. */
export async function renderPng(picture: Picture, palette: Palette, pixelRatio: number, notes?: Notes): Promise<Blob> {
  const renderer = new OffscreenRenderer();
  try {
    renderer.render(picture, palette, pixelRatio, notes);
    return await renderer.png();
  } finally {
    renderer.dispose();
  }
}
