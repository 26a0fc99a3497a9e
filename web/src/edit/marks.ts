// Where each part is on the canvas, and which parts are under the pointer.

import type { Part } from '../design/parts';
import { type Actuator, LISTS, type Probe } from '../design/scene';
import * as g from '../math/geometry';
import type { Point, Segment } from '../math/geometry';
import { type Chamber, inflates } from './chambers';
import { outlineOf } from './colliders';
import { edgesOf, keyOf } from './grid';
import { entryOf } from './parts';
import { distance, distanceToSegment } from './plane';
import { pointsOf, selected, selectionOf } from './selections';
import { PixelShape } from './shape';
import { readable, type Survey } from './survey';

export interface Mark {
  lines: readonly Segment[];
  dots: readonly Point[];
  /** Of a part that covers an area. */
  contains?: (point: Point) => boolean;
}

const NOTHING: Mark = { lines: [], dots: [] };

/** The points of the nodes or elements that a part selects; none if it is of the whole body. */
export function selectedPoints(survey: Survey, entry: Actuator | Probe): Point[] {
  const found = selectionOf(entry);
  if (!found) return [];
  const { kind, selection } = found;
  const shape = survey.shape(found.body);
  return selected(survey, shape, kind, selection).map((index) => pointsOf(shape, kind)[index]);
}

function regionMark(survey: Survey, entry: Actuator): Mark {
  const shape = survey.shape(entry.body);
  const centres = selectedPoints(survey, entry);
  if (centres.length === 0) return { lines: shape.edges, dots: [], contains: (point) => shape.contains(point) };
  if (!(shape instanceof PixelShape)) return { lines: [], dots: centres };
  const cells = new Map(centres.map((centre) => shape.fine.cellAt(centre)).map((cell) => [keyOf(cell), cell]));
  const edges = edgesOf([...cells.values()], (cell) => cells.has(keyOf(cell)));
  const lines = edges.map(([from, to]): Segment => [shape.fine.toWorld(from), shape.fine.toWorld(to)]);
  return { lines, dots: [], contains: (point) => cells.has(keyOf(shape.fine.cellAt(point))) };
}

function actuatorMark(survey: Survey, entry: Actuator, chambers: readonly Chamber[]): Mark {
  switch (entry.type) {
    case 'pressure': {
      if (entry.ambient) return { lines: survey.shape(entry.body).edges, dots: [] };
      const lines = chambers.filter((chamber) => inflates(survey, entry, chamber)).flatMap(({ edges }) => edges);
      return { lines, dots: entry.at ? [survey.point(entry.at)] : [], contains: (point) => g.encloses(lines, point) };
    }
    case 'tendon':
      return { lines: g.segmentsOf(entry.through.map((point) => survey.point(point))), dots: [] };
    case 'spring':
      return { lines: [[survey.point(entry.at), survey.point(entry.to.at)]], dots: [] };
    case 'pin':
    case 'joint':
      return { lines: [], dots: [survey.point(entry.at)] };
    case 'active':
    case 'magnet':
      return regionMark(survey, entry);
    default:
      return entry.nodes ? { lines: [], dots: selectedPoints(survey, entry) } : regionMark(survey, entry);
  }
}

function markOf(survey: Survey, part: Part, chambers: readonly Chamber[]): Mark {
  const { scene } = survey;
  const [collider, actuator] = [entryOf(scene, 'colliders', part), entryOf(scene, 'actuators', part)];
  const probe = entryOf(scene, 'probes', part);
  if (actuator) return actuatorMark(survey, actuator, chambers);
  if (probe) return { lines: [], dots: selectedPoints(survey, probe) };
  const solid = collider ? outlineOf(survey, collider) : part.section === 'bodies' && survey.shape(part.name);
  return solid ? { lines: solid.edges, dots: [], contains: (point) => solid.contains(point) } : NOTHING;
}

export interface Marked extends Mark {
  part: Part;
}

export function marksOf(survey: Survey, chambers: readonly Chamber[]): Marked[] {
  const parts = LISTS.flatMap((section) => (survey.scene[section] ?? []).map(({ name }) => ({ section, name })));
  return readable(parts, (part) => ({ part, ...markOf(survey, part, chambers) }));
}

/** Lines and points come first, then what the point is inside (a body before its regions), then what it is near. */
export function partsAt(marks: readonly Marked[], point: Point, reach: number): Part[] {
  const isNear = ({ lines, dots }: Mark) =>
    dots.some((dot) => distance(dot, point) <= reach) || lines.some((line) => distanceToSegment(line, point) <= reach);
  const rank = (mark: Mark) => (mark.contains?.(point) ? 1 : !isNear(mark) ? Infinity : mark.contains ? 2 : 0);
  const ranked = marks.map((mark) => ({ part: mark.part, rank: rank(mark) })).filter(({ rank }) => rank < Infinity);
  return ranked.sort((a, b) => a.rank - b.rank).map(({ part }) => part);
}
