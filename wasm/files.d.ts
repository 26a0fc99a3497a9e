// The types of files.cpp.

import type { Outcome } from './pliant';

export interface Source {
  name: string;
  bytes: Uint8Array;
  /** If it is given, the bytes are rows of so many RGBA pixels. */
  decodedWidth?: number;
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
}

export default function createReaders(options: { wasmBinary: ArrayBuffer }): Promise<Readers>;
