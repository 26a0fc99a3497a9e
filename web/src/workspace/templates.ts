import { FORMAT, type Scene } from '../design/scene';

export interface Template {
  id: string;
  label: string;
  scene: Scene;
}

const silicone = { E: '0.3 MPa', nu: 0.4, density: 1070, viscosity: 100 };
const blank: Scene = { pliant: FORMAT, title: 'Untitled', damping: 60, dt: '4 ms', duration: 1 };

const repeated = (count: number, row: string) => Array<string>(count).fill(row);
const bellows = (cell: string) => repeated(5, cell).join('..');

const finger: Scene = {
  ...blank,
  title: 'My pneumatic finger',
  parameters: { P: { value: '18 kPa', min: 0, max: '30 kPa', unit: 'kPa', label: 'Pressure' } },
  materials: { silicone },
  bodies: [
    {
      name: 'finger',
      material: 'silicone',
      pixels: {
        rows: [
          ...repeated(2, bellows('##########')),
          ...repeated(12, bellows('##......##')),
          ...repeated(4, '#'.repeat(58)),
        ],
        size: ['58 mm', '18 mm'],
      },
    },
  ],
  actuators: [
    { name: 'clamp', type: 'hold', body: 'finger', nodes: { side: 'left' } },
    { name: 'air', type: 'pressure', body: 'finger', pressure: 'P * ease(t, 0, 0.8)' },
  ],
  probes: [{ name: 'tip', type: 'displacement', body: 'finger', nodes: { side: 'right' } }],
  view: {
    bounds: [
      ['-40 mm', '-55 mm'],
      ['45 mm', '18 mm'],
    ],
  },
};

const tendon: Scene = {
  ...blank,
  title: 'My tendon arm',
  parameters: { T: { value: 100, min: 0, max: 200, unit: 'N/m', label: 'Tension' } },
  materials: { silicone },
  bodies: [{ name: 'arm', material: 'silicone', pixels: { grid: [8, 60], size: ['8 mm', '60 mm'] } }],
  actuators: [
    { name: 'clamp', type: 'hold', body: 'arm', nodes: { side: 'bottom' } },
    {
      name: 'cable',
      type: 'tendon',
      body: 'arm',
      through: [
        ['3 mm', '-30 mm'],
        ['3 mm', '30 mm'],
      ],
      eyelets: 61,
      tension: 'T * ease(t, 0, 0.8)',
    },
  ],
  probes: [{ name: 'tip', type: 'displacement', body: 'arm', nodes: { side: 'top' } }],
  view: {
    bounds: [
      ['-35 mm', '-35 mm'],
      ['55 mm', '35 mm'],
    ],
  },
};

const ground: Scene = {
  ...blank,
  title: 'My jelly',
  gravity: [0, -9.81],
  damping: 1,
  dt: '2 ms',
  materials: { jelly: { E: '10 kPa', nu: 0.4, density: 1000, viscosity: 5 } },
  bodies: [
    {
      name: 'block',
      material: 'jelly',
      pixels: { grid: [20, 20], size: ['20 mm', '20 mm'], center: [0, '30 mm'] },
      pose: { angle: '20 deg' },
    },
  ],
  colliders: [{ name: 'ground', shape: 'ground' }],
  view: {
    bounds: [
      ['-50 mm', '-8 mm'],
      ['50 mm', '55 mm'],
    ],
  },
};

/** What "New" offers. The ids are part of addresses. */
export const templates: Template[] = [
  { id: 'empty', label: 'An empty page', scene: { ...blank, bodies: [] } },
  { id: 'finger', label: 'A pneumatic finger', scene: finger },
  { id: 'tendon', label: 'An arm with a tendon', scene: tendon },
  { id: 'ground', label: 'Gravity and a ground', scene: ground },
];
