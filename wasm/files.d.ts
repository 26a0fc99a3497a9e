// The types of files.cpp.

import type { Outcome, Probe } from './pliant';

/** How a picture's stored pixels are meant to be seen. */
export interface Framing {
  /** Exif's, from 1 to 8. */
  orientation: number;
  /** A stored pixel's height over its width. */
  pixelAspect: number;
}

export interface Source {
  name: string;
  bytes: Uint8Array;
  /** The bytes as text, of any file but a picture. */
  text?: string;
  /** If it is given, the bytes are rows of so many RGBA pixels. */
  decodedWidth?: number;
  /** Of those pixels. */
  framing?: Framing;
}

/** As the options of `pliant import`. Lengths are in metres. */
export interface Choices {
  width?: number;
  scale?: number;
  columns?: number;
  threshold?: number;
  invert?: boolean;
  fillOutlines?: boolean;
}

export interface Packed {
  /** JSON that names no file. */
  scene: string;
  /** What the readers changed or doubted. */
  notes: string[];
}

export interface Starter extends Packed {
  /** 0 for a mesh. */
  fileColumns: number;
  elements: number;
  chambers: number;
  /** These four give the box round the body, without a mask's margins. */
  left: number;
  bottom: number;
  width: number;
  height: number;
  seemsInverted: boolean;
  seemsOutlined: boolean;
  seemsMillimetres: boolean;
}

export interface Readers {
  /** A first scene round a mask or a mesh. A .node file finds its .ele among the others. */
  starter(source: Source, others: Source[], choices: Choices): Outcome<Starter>;
  pack(scene: string, sources: Source[]): Outcome<Packed>;
  /** Separates a PNG from its orientation and pixel aspect, on which browsers differ. Other files are unchanged. */
  unframe(picture: Uint8Array): Outcome<{ bytes: Uint8Array<ArrayBuffer>; framing: Framing }>;
  /** In metres, from such as "3 cm". */
  readLength(text: string): Outcome<number>;
  /** `values` has a list for each component of each probe. */
  probeCsv(
    probes: readonly Probe[],
    times: number[],
    values: number[][],
    swept: { name: string; values: number[] } | undefined,
  ): Outcome<string>;
  /** A row has a cell for each column of `pliant batch` but the checksum. */
  resultCsv(parameters: string[], probes: string[], rows: (string | number)[][]): Outcome<string>;
}

export default function createReaders(options: { wasmBinary: ArrayBuffer }): Promise<Readers>;
