// A dropped file as the readers take it. The browser decodes the pictures.

import type { Readers, Source } from 'pliant-files';
import { orThrow } from '../engine/core';
import { decode, MAX_FILE_BYTES } from '../storage/files';

const MAX_PIXELS = 64e6;
/** A drawing is rasterised to this length, and a larger picture is shrunk to it for the preview. */
const MAX_SIDE = 1600;
const METRES_IN: Partial<Record<string, number>> = { mm: 1e-3, cm: 1e-2, in: 0.0254 };

export interface Opened extends Source {
  /** The width of a pixel in metres, if a drawing says. */
  scale?: number;
}

const isDrawing = ({ name, type }: File) => type === 'image/svg+xml' || /\.svg$/i.test(name);
const isPicture = ({ name, type }: File) => type.startsWith('image/') || /\.(png|jpe?g|gif|webp|bmp|avif)$/i.test(name);

function sizeWithin(width: number, height: number, longest: number): [number, number] {
  const zoom = longest / Math.max(width, height);
  return [Math.max(Math.round(zoom * width), 1), Math.max(Math.round(zoom * height), 1)];
}

function rasterise(name: string, image: CanvasImageSource, [width, height]: [number, number]): Source {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!context) throw new Error(`“${name}” is too large for this browser to draw.`);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  return { name, bytes: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), decodedWidth: width };
}

/** As an image, a drawing can run no script and fetch nothing. */
async function openDrawing(file: File): Promise<Opened> {
  const text = await file.text();
  const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
  if (!(root instanceof SVGSVGElement) || root.querySelector('parsererror'))
    throw new Error(`“${file.name}” is not SVG, or it is cut short.`);

  const [, number = '', unit = ''] = /^\s*([\d.e+-]+)\s*([a-z]*)\s*$/.exec(root.getAttribute('width') ?? '') ?? [];
  const stated = (key: 'width' | 'height') => root.hasAttribute(key) && !root.getAttribute(key)?.includes('%');
  const box = root.hasAttribute('viewBox') ? root.viewBox.baseVal : undefined;
  const [width, height] =
    stated('width') && stated('height')
      ? [root.width.baseVal.value, root.height.baseVal.value]
      : [box?.width, box?.height];
  if (!width || !height) throw new Error(`“${file.name}” has no size. Give its <svg> a viewBox.`);
  if (!box) root.setAttribute('viewBox', `0 0 ${width} ${height}`);
  const size = sizeWithin(width, height, MAX_SIDE);
  root.setAttribute('width', String(size[0]));
  root.setAttribute('height', String(size[1]));

  const image = new Image();
  image.src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(root)], { type: 'image/svg+xml' }));
  try {
    await image.decode().catch(() => Promise.reject(new Error(`“${file.name}” could not be drawn.`)));
    const metres = METRES_IN[unit];
    return { ...rasterise(file.name, image, size), scale: metres && (Number(number) * metres) / size[0] };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** With the colours and the framing that are in the file, as the command line takes them. */
async function openPicture(readers: Readers, file: File, whole: boolean): Promise<Source> {
  const { bytes, framing } = orThrow(readers.unframe(new Uint8Array(await file.arrayBuffer())));
  const bitmap = await createImageBitmap(new Blob([bytes], { type: file.type }), {
    colorSpaceConversion: 'none',
  }).catch(() => {
    throw new Error(`“${file.name}” is cut short or damaged, or is no kind of picture that this browser reads.`);
  });
  try {
    const { width, height } = bitmap;
    if (whole && width * height > MAX_PIXELS) throw new Error(`“${file.name}” has too many pixels. Scale it down.`);
    const fits = whole || Math.max(width, height) <= MAX_SIDE;
    return { ...rasterise(file.name, bitmap, fits ? [width, height] : sizeWithin(width, height, MAX_SIDE)), framing };
  } finally {
    bitmap.close();
  }
}

/** `whole` keeps every pixel of a picture, as a scene that names it expects. */
export async function openSource(readers: Readers, file: File, whole = false): Promise<Opened> {
  if (file.size === 0) throw new Error(`“${file.name}” is empty.`);
  if (file.size > MAX_FILE_BYTES) throw new Error(`“${file.name}” is too large for the page. Use pliant import.`);
  if (isDrawing(file)) return openDrawing(file);
  if (isPicture(file)) return openPicture(readers, file, whole);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, bytes, text: decode(bytes) };
}
