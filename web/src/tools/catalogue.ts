// The tools, as the rail shows them.

import {
  Brush,
  Circle,
  Crosshair,
  Eraser,
  Hand,
  Hexagon,
  type IconNode,
  Magnet,
  MousePointer2,
  PaintBucket,
  Pin,
  Shapes,
  Slash,
  Square,
} from 'lucide';
import { PressureTool, TendonTool } from './drive-tools';
import { FillTool, StrokeTool } from './paint-tools';
import {
  colliderTool,
  forceTool,
  holdTool,
  jointTool,
  magnetTool,
  pinTool,
  probeTool,
  shapeTool,
  springTool,
} from './place-tools';
import { SelectTool } from './select-tool';
import type { EditTool } from './tool';
import type { Workbench } from './workbench';

export interface Entry {
  group: 'Use' | 'Draw' | 'Rig';
  label: string;
  key: string;
  /** For its tooltip. */
  does: string;
  icon: IconNode;
  /** Without one, the stage's own tool acts. */
  make?: (bench: Workbench) => EditTool;
}

export function drawing(...paths: string[]): IconNode {
  return paths.map((d) => ['path', { d }]);
}

const AIR = drawing(
  'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18',
  'M12 6.5v11M6.5 12h11',
  'm10.5 8 1.5-1.5L13.5 8m-3 8 1.5 1.5 1.5-1.5M8 10.5 6.5 12 8 13.5m8-3 1.5 1.5-1.5 1.5',
);
const TENDON = drawing(
  'M4 18a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 7a2 2 0 1 0 0 4 2 2 0 0 0 0-4M20 2a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  'm4.8 18 3.4-7M11 8.2l7-3.4',
);
const SPRING = drawing('M2 12h3l2-6 3.3 12 3.4-12L17 18l2-6h3');
const HOLD = drawing('M8 3v18M8 5 3 9m5 1-5 4m5 1-5 4', 'M8 9h13v6H8');
const JOINT = drawing('M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6', 'M9 12H2m12.1-2.1L20 4');
const FORCE = drawing('M12 2v13m-5-5 5 5 5-5', 'M4 18h16v4H4z');

function entry(
  group: Entry['group'],
  label: string,
  key: string,
  icon: IconNode,
  does: string,
  make?: Entry['make'],
): Entry {
  return { group, label, key, does, icon, make };
}

export const TOOLS = {
  grab: entry('Use', 'Grab', 'Q', Hand, 'watch the run, and pull on a body'),
  select: entry('Use', 'Select', 'V', MousePointer2, 'move, turn, resize and copy', (bench) => new SelectTool(bench)),
  brush: entry('Draw', 'Brush', 'B', Brush, 'paint material', (bench) => new StrokeTool(bench, 'brush')),
  eraser: entry('Draw', 'Eraser', 'E', Eraser, 'remove material', (bench) => new StrokeTool(bench, 'brush', true)),
  rectangle: entry('Draw', 'Rectangle', 'U', Square, 'solid or hollow', (bench) => new StrokeTool(bench, 'rectangle')),
  ellipse: entry('Draw', 'Ellipse', 'O', Circle, 'solid or hollow', (bench) => new StrokeTool(bench, 'ellipse')),
  line: entry('Draw', 'Line', 'L', Slash, 'a straight stroke', (bench) => new StrokeTool(bench, 'line')),
  fill: entry('Draw', 'Fill', 'G', PaintBucket, 'repaint a patch, or fill a hole', (bench) => new FillTool(bench)),
  shape: entry('Draw', 'Shape', 'K', Hexagon, 'a smooth disc, rectangle or polygon, or a hole in one', shapeTool),
  hold: entry('Rig', 'Hold', 'H', HOLD, 'clamp an edge, or carry it along', holdTool),
  pressure: entry('Rig', 'Pressure', 'P', AIR, 'inflate a chamber', (bench) => new PressureTool(bench)),
  tendon: entry('Rig', 'Tendon', 'T', TENDON, 'route a cable', (bench) => new TendonTool(bench)),
  spring: entry('Rig', 'Spring', 'S', SPRING, 'join two points', springTool),
  pin: entry('Rig', 'Pin', 'N', Pin, 'fix a point as a pivot', pinTool),
  joint: entry('Rig', 'Joint', 'J', JOINT, 'hinge or weld two bodies', jointTool),
  force: entry('Rig', 'Force', 'D', FORCE, 'push or pull on a point', forceTool),
  magnet: entry('Rig', 'Magnet', 'M', Magnet, 'magnetise a body in a field', magnetTool),
  probe: entry('Rig', 'Probe', 'I', Crosshair, 'measure and plot', probeTool),
  collider: entry('Rig', 'Obstacle', 'C', Shapes, 'a ground, a wall or a fixed shape', colliderTool),
};

export type ToolId = keyof typeof TOOLS;
export const TOOL_IDS = Object.keys(TOOLS) as ToolId[];
