// The tools that place one part with one click or one drag.

import { addCollider, colliderFor, outlineOf } from '../edit/colliders';
import { handlesOf } from '../edit/handles';
import { planOutline } from '../edit/outlines';
import {
  type IndexSet,
  pickBody,
  pickFace,
  pickInBox,
  pickJointSite,
  pickNode,
  pickPlace,
  pickPoint,
} from '../edit/picking';
import { distance, fromAngle, heading, snap, snapPoint } from '../edit/plane';
import { addForce, addHold, addJoint, addMagnet, addPin, addProbe, addSpring } from '../edit/rig';
import { type Edit, EditError, type SceneQuery } from '../edit/scene-query';
import { type Kind, pointsOf } from '../edit/selections';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { sizeText } from './guides';
import type { Painter } from './painter';
import type { EditTool, Input } from './tool';
import type { Workbench } from './workbench';

/** A drag so far. A click, or a pointer that only hovers, is one of no length. */
interface Span extends Input {
  from: Point;
  isDrag: boolean;
}

/** What a drag would place, and its preview. */
interface Plan {
  make(): Edit;
  draw(painter: Painter): void;
}

interface Placing {
  hint: string;
  plan(query: SceneQuery, span: Span): Plan | undefined;
  /** Whether the part is then shown with its handles, and not in the run. */
  adjusts?(): boolean;
}

class PlaceTool implements EditTool {
  private from: Point | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly placing: Placing,
  ) {}

  get hint(): string {
    return this.placing.hint;
  }

  down({ at }: Input): boolean {
    this.from = at;
    return true;
  }

  up(input: Input): void {
    const { bench, placing } = this;
    const span = this.span(input);
    const make = (query: SceneQuery) => {
      const plan = placing.plan(query, span);
      if (!plan) throw new EditError(`There is no body there. ${placing.hint}`);
      return plan.make();
    };
    if (!this.cancel() || !bench.apply(make)) return;
    if (placing.adjusts?.()) bench.choose('select');
    else bench.showResult();
  }

  cancel(): boolean {
    const { from } = this;
    this.from = undefined;
    return from !== undefined;
  }

  draw(painter: Painter, pointer: Input | undefined): void {
    if (pointer) this.placing.plan(this.bench.query, this.span(pointer))?.draw(painter);
  }

  private span(input: Input): Span {
    const from = this.from ?? input.at;
    return { ...input, from, isDrag: distance(from, input.at) > input.reach };
  }
}

/** A plan for the nodes or elements in a dragged box, or for those that a click means. */
function patchPlan(
  query: SceneQuery,
  span: Span,
  kind: Kind,
  clicked: () => IndexSet | undefined,
  make: (patch: IndexSet) => Edit,
) {
  const box = g.boundingBox([span.from, span.at]);
  const patch = span.isDrag ? pickInBox(query, box, kind) : clicked();
  const near = patch?.exact?.near;
  const points = near
    ? [query.point(near)]
    : (patch?.indices.map((index) => pointsOf(query.shape(patch.body), kind)[index]) ?? []);
  return {
    make() {
      if (!patch) throw new EditError('Click on a body, or drag a box over a part of one.');
      return make(patch);
    },
    draw(painter: Painter) {
      if (span.isDrag) painter.box(box, { dashed: true });
      painter.dots(points, points.length === 1 ? 5 : kind === 'nodes' ? 2.5 : 1.5);
    },
  };
}

/** A travelling hold starts by going straight out from the body, as its handle would take it. */
function travelling(bench: Workbench, edit: Edit, body: string): Edit {
  const query = bench.query.of(edit.scene);
  const stalk = Math.max(...g.sizeOf(query.shape(body).bounds)) / 4;
  const handles = edit.select
    ? handlesOf(query, edit.select, { stalk, centre: bench.centre, cellSize: bench.cellSize })
    : [];
  const travel = handles.find(({ role }) => role === 'travel');
  return travel ? { ...edit, scene: travel.drag(travel.at, false) } : edit;
}

export function holdTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click an edge to clamp it, or drag a box over what should be held.',
    adjusts: () => bench.settings.holdTravels,
    plan: (query, span) =>
      patchPlan(
        query,
        span,
        'nodes',
        () => pickFace(query, span.at, 2 * span.reach),
        (patch) => {
          const edit = addHold(query, patch);
          return bench.settings.holdTravels ? travelling(bench, edit, patch.body) : edit;
        },
      ),
  });
}

export function probeTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click a point to plot it, or drag a box for the mean of a region.',
    plan(query, span) {
      const clicked = () => pickPoint(query, span.at, 2 * span.reach);
      return patchPlan(query, span, 'nodes', clicked, (patch) => addProbe(query, bench.settings.probe, patch));
    },
  });
}

export function magnetTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click a body to magnetise it, or drag a box over a part of it.',
    plan(query, span) {
      const clicked = () => {
        const body = pickBody(query, span.at, span.reach);
        return body === undefined ? undefined : { body, indices: [...query.shape(body).centres.keys()] };
      };
      return patchPlan(query, span, 'elements', clicked, ({ body, indices, exact }) =>
        addMagnet(query, body, indices, exact),
      );
    },
  });
}

export function pinTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click a point of a body to pin it. The body can still turn about it.',
    plan(query, { at, reach, shift }) {
      const spot = pickPlace(query, at, 2 * reach, shift);
      return spot && { make: () => addPin(query, spot), draw: (painter) => painter.knob(spot.at, 5, 5) };
    },
  });
}

export function jointTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Move two bodies until they meet or overlap, and click there to join them.',
    plan(query, { at, reach, shift }) {
      const seam = pickJointSite(query, at, 2 * reach, shift);
      return {
        make() {
          if (!seam) throw new EditError('A joint goes where two bodies meet or overlap. Move them together first.');
          return addJoint(query, seam.spot, seam.other, bench.settings.joint);
        },
        draw(painter) {
          if (seam) painter.knob(seam.spot.at, 6, 6, { colour: painter.stage.palette.actuators.joint });
        },
      };
    },
  });
}

export function forceTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Drag from a point of a body, the way that the force should pull.',
    plan(query, { from, at, reach, isDrag, shift }) {
      const spot = pickNode(query, from, 2 * reach);
      if (!spot) return undefined;
      const along = fromAngle(
        isDrag ? snap(heading(g.subtract(at, from)), Math.PI / (shift ? 180 : 12)) : -Math.PI / 2,
      );
      const tip = g.shift(spot.at, along, isDrag ? distance(from, at) : 5 * reach);
      return {
        make: () => addForce(query, spot, along),
        draw: (painter) => painter.arrow([spot.at, tip], { colour: painter.stage.palette.actuators.force, width: 2.5 }),
      };
    },
  });
}

export function springTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Drag from a body to another, or out to a fixed point.',
    plan(query, { from, at, reach, shift }) {
      const [first, second] = [from, at].map((end) => pickPlace(query, end, 1.5 * reach, shift));
      const start = first ?? second;
      const end = (first && second) ?? { at: snapPoint(first ? at : from, bench.cellSize) };
      if (!start) return undefined;
      return {
        make: () => addSpring(query, start, end, bench.settings.springPulls),
        draw(painter) {
          const colour = painter.stage.palette.actuators.spring;
          painter.lines([[start.at, end.at]], { colour, dashed: true });
          for (const point of [start.at, end.at]) painter.knob(point, 4, 4, { colour });
        },
      };
    },
  });
}

export function shapeTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Drag out a body with a smooth outline, or drag inside one to cut a hole.',
    adjusts: () => true,
    plan(query, { from, at, isDrag }) {
      const { cellSize, settings } = bench;
      const [start, end] = [isDrag ? from : at, at].map((point) => snapPoint(point, cellSize));
      const { points, make } = planOutline(query, settings.outline, [start, end], cellSize);
      return {
        make,
        draw(painter) {
          painter.lines(g.segmentsOf(points, true), { alpha: isDrag ? 1 : 0.4 });
          if (isDrag)
            painter.label(at, sizeText(g.sizeOf(g.boundingBox(points)).map((side) => snap(side, cellSize / 2))));
        },
      };
    },
  });
}

export function colliderTool(bench: Workbench): EditTool {
  const hints = {
    ground: 'Click where the ground should be. It brings gravity with it.',
    plane: 'Drag along where the wall should be.',
  };
  return new PlaceTool(bench, {
    get hint() {
      const { collider } = bench.settings;
      return collider === 'ground' || collider === 'plane'
        ? hints[collider]
        : 'Drag out an obstacle, clear of the bodies.';
    },
    adjusts: () => true,
    plan(query, { from, at, isDrag }) {
      const { cellSize, settings } = bench;
      const [start, end] = [isDrag ? from : at, at].map((point) => snapPoint(point, cellSize));
      const collider = colliderFor(query, settings.collider, [start, end], cellSize);
      const { edges, bounds, normal } = outlineOf(query, collider);
      return {
        make: () => addCollider(query, collider),
        draw(painter) {
          painter.lines(edges, { alpha: isDrag || normal ? 1 : 0.4 });
          if (isDrag && !normal) painter.label(at, sizeText(g.sizeOf(bounds).map((side) => snap(side, cellSize / 2))));
        },
      };
    },
  });
}
