import { annotate, type Notes } from './annotations';
import type { Palette } from './palette';
import type { Picture } from './picture';
import { Screen } from './screen';

/** Draws pictures on a canvas that is not on the page, for files. */
export class Printer {
  readonly canvas = document.createElement('canvas');
  private readonly plate = document.createElement('canvas');
  private readonly screen = new Screen(this.plate);

  /** Without notes there is no lettering at all. */
  print(picture: Picture, palette: Palette, pixelRatio: number, notes?: Notes): void {
    const { canvas, plate } = this;
    picture.draw(palette);
    this.screen.show(picture, palette.background, pixelRatio);
    Object.assign(canvas, { width: plate.width, height: plate.height });
    const context = canvas.getContext('2d');
    if (!context) throw new Error('The browser has no memory left for a picture.');
    context.drawImage(plate, 0, 0);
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
export async function printPng(picture: Picture, palette: Palette, pixelRatio: number, notes?: Notes): Promise<Blob> {
  const printer = new Printer();
  try {
    printer.print(picture, palette, pixelRatio, notes);
    return await printer.png();
  } finally {
    printer.dispose();
  }
}
