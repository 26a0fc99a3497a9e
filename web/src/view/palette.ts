import type { ActuatorType } from 'pliant-wasm';

/** 0xRRGGBB */
export type Colour = number;

export interface Palette {
  background: Colour;
  outline: Colour;
  rigid: Colour;
  kinematic: Colour;
  collider: Colour;
  colliderEdge: Colour;
  accent: Colour;
  error: Colour;
  contact: Colour;
  materials: Colour[];
  /** For curves, and the variants of a sweep. */
  series: Colour[];
  actuators: Record<ActuatorType, Colour>;
}

// Paul Tol's "light" scheme, which readers with any colour vision can tell apart. The blues come late: they are air.
const materials = [0xeedd88, 0x44bb99, 0xffaabb, 0xbbcc33, 0xee8866, 0x77aadd, 0x99ddff, 0xaaaa00];

export const light: Palette = {
  background: 0xfcfcfd,
  outline: 0x1c2330,
  rigid: 0x8792a3,
  kinematic: 0xd3d8e0,
  collider: 0xe7eaef,
  colliderEdge: 0x7c8798,
  accent: 0x0b7a75,
  error: 0xc22f27,
  contact: 0xf0561d,
  materials,
  // Okabe and Ito's colours (2008), which readers with any colour vision can tell apart, less the yellow.
  series: [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x1c2330],
  actuators: {
    hold: 0x1c2330,
    pressure: 0x1597e5,
    tendon: 0xe5392f,
    active: 0xe0489f,
    spring: 0x0c9466,
    pin: 0x0c9466,
    joint: 0x0c9466,
    force: 0xe06c00,
    magnet: 0x8a4fe0,
  },
};

export const dark: Palette = {
  background: 0x12161d,
  outline: 0xdde3ec,
  rigid: 0x778295,
  kinematic: 0x3f4858,
  collider: 0x222935,
  colliderEdge: 0x7c8798,
  accent: 0x4fd1c5,
  error: 0xff7b72,
  contact: 0xff8a50,
  materials,
  series: [0x56b4e9, 0xe69f00, 0x1fb98c, 0xcc79a7, 0xf0e442, 0xd55e00, 0xdde3ec],
  actuators: {
    hold: 0xdde3ec,
    pressure: 0x4db8ff,
    tendon: 0xff6157,
    active: 0xff77c2,
    spring: 0x3ad29f,
    pin: 0x3ad29f,
    joint: 0x3ad29f,
    force: 0xffa040,
    magnet: 0xb68cff,
  },
};

export function materialColour(palette: Palette, material: number): Colour {
  return palette.materials[material % palette.materials.length];
}

export function seriesColour(palette: Palette, index: number): Colour {
  return palette.series[index % palette.series.length];
}

export function blend(from: Colour, to: Colour, share: number): Colour {
  const channel = (bit: number) => Math.round(((from >> bit) & 255) * (1 - share) + ((to >> bit) & 255) * share) << bit;
  return channel(16) | channel(8) | channel(0);
}

export function cssColour(colour: Colour): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}
