// The tools that place one part with one click or one drag.

import { bodyNear, faceAt, type Patch, patchIn, seamNear, spotNear } from '../edit/aim';
import { addCollider, colliderFor, outlineOf } from '../edit/colliders';
import { handlesOf } from '../edit/handles';
import { planOutline } from '../edit/outlines';
import { distance, heading, snap, snapPoint, towards } from '../edit/plane';
import { addForce, addHold, addJoint, addMagnet, addPin, addProbe, addSpring } from '../edit/rig';
import { type Kind, pointsOf } from '../edit/selections';
import { type Edit, Refusal, type Survey } from '../edit/survey';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { sizeText } from './guides';
import type { Marker } from './marker';
import type { EditTool, Input } from './tool';
import type { Workbench } from './workbench';

/** A drag so far. A click, or a pointer that only hovers, is one of no length. */
interface Span extends Input {
  from: Point;
  isDrag: boolean;
}

/** What a span would place. */
interface Plan {
  make(): Edit;
  draw(marker: Marker): void;
}

interface Placing {
  hint: string;
  plan(survey: Survey, span: Span): Plan | undefined;
  /** Whether the part is then shown with its handles, and not in the run. */
  adjusts?(): boolean;
}

class PlaceTool implements EditTool {
  readonly cursor = 'crosshair';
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
    const make = (survey: Survey) => {
      const plan = placing.plan(survey, span);
      if (!plan) throw new Refusal(`There is no body there. ${placing.hint}`);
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

  draw(marker: Marker, pointer: Input | undefined): void {
    if (pointer) this.placing.plan(this.bench.survey, this.span(pointer))?.draw(marker);
  }

  private span(input: Input): Span {
    const from = this.from ?? input.at;
    return { ...input, from, isDrag: distance(from, input.at) > input.reach };
  }
}

/** A plan for the nodes or elements in a dragged box, or for those that a click means. */
function patchPlan(
  survey: Survey,
  span: Span,
  kind: Kind,
  clicked: () => Patch | undefined,
  make: (patch: Patch) => Edit,
) {
  const box = g.boxAround([span.from, span.at]);
  const patch = span.isDrag ? patchIn(survey, box, kind) : clicked();
  const points = patch?.indices.map((index) => pointsOf(survey.shape(patch.body), kind)[index]) ?? [];
  return {
    make() {
      if (!patch) throw new Refusal('Click on a body, or drag a box over a part of one.');
      return make(patch);
    },
    draw(marker: Marker) {
      if (span.isDrag) marker.box(box, { dashed: true });
      marker.dots(points, points.length === 1 ? 5 : kind === 'nodes' ? 2.5 : 1.5);
    },
  };
}

/** A travelling hold starts by going straight out from the body, as its handle would take it. */
function travelling(bench: Workbench, edit: Edit, body: string): Edit {
  const survey = bench.survey.of(edit.scene);
  const stalk = Math.max(...g.sizeOf(survey.shape(body).bounds)) / 4;
  const handles = edit.select
    ? handlesOf(survey, edit.select, { stalk, centre: bench.centre, grain: bench.grain })
    : [];
  const travel = handles.find(({ role }) => role === 'travel');
  return travel ? { ...edit, scene: travel.drag(travel.at, false) } : edit;
}

export function holdTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click an edge to clamp it, or drag a box over what should be held.',
    adjusts: () => bench.settings.holdTravels,
    plan: (survey, span) =>
      patchPlan(
        survey,
        span,
        'nodes',
        () => faceAt(survey, span.at, 2 * span.reach),
        (patch) => {
          const edit = addHold(survey, patch);
          return bench.settings.holdTravels ? travelling(bench, edit, patch.body) : edit;
        },
      ),
  });
}

export function probeTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click a point to plot it, or drag a box for the mean of a region.',
    plan(survey, span) {
      const clicked = () => {
        const spot = spotNear(survey, span.at, 2 * span.reach);
        return spot && patchIn(survey, g.inflate([spot.at, spot.at], 1e-4 * bench.grain), 'nodes');
      };
      return patchPlan(survey, span, 'nodes', clicked, (patch) => addProbe(survey, bench.settings.probe, patch));
    },
  });
}

export function magnetTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click a body to magnetise it, or drag a box over a part of it.',
    plan(survey, span) {
      const clicked = () => {
        const body = bodyNear(survey, span.at, span.reach);
        return body === undefined ? undefined : { body, indices: [...survey.shape(body).centres.keys()] };
      };
      return patchPlan(survey, span, 'elements', clicked, ({ body, indices }) => addMagnet(survey, body, indices));
    },
  });
}

export function pinTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Click a point of a body to pin it. The body can still turn about it.',
    plan(survey, { at, reach }) {
      const spot = spotNear(survey, at, 2 * reach);
      return spot && { make: () => addPin(survey, spot), draw: (marker) => marker.knob(spot.at, 5, 5) };
    },
  });
}

export function jointTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Move two bodies until they meet or overlap, and click there to join them.',
    plan(survey, { at, reach }) {
      const seam = seamNear(survey, at, 2 * reach);
      return {
        make() {
          if (!seam) throw new Refusal('A joint goes where two bodies meet or overlap. Move them together first.');
          return addJoint(survey, seam.spot, seam.other, bench.settings.joint);
        },
        draw(marker) {
          if (seam) marker.knob(seam.spot.at, 6, 6, { colour: marker.stage.palette.actuators.joint });
        },
      };
    },
  });
}

export function forceTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Drag from a point of a body, the way that the force should pull.',
    plan(survey, { from, at, reach, isDrag, shift }) {
      const spot = spotNear(survey, from, 2 * reach);
      if (!spot) return undefined;
      const along = towards(isDrag ? snap(heading(g.subtract(at, from)), Math.PI / (shift ? 180 : 12)) : -Math.PI / 2);
      const tip = g.shift(spot.at, along, isDrag ? distance(from, at) : 5 * reach);
      return {
        make: () => addForce(survey, spot, along),
        draw: (marker) => marker.arrow([spot.at, tip], { colour: marker.stage.palette.actuators.force, width: 2.5 }),
      };
    },
  });
}

export function springTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Drag from a body to another, or out to a fixed point.',
    plan(survey, { from, at, reach }) {
      const [first, second] = [from, at].map((end) => spotNear(survey, end, 1.5 * reach));
      const start = first ?? second;
      const end = (first && second) ?? { at: snapPoint(first ? at : from, bench.grain) };
      if (!start) return undefined;
      return {
        make: () => addSpring(survey, start, end, bench.settings.springPulls),
        draw(marker) {
          const colour = marker.stage.palette.actuators.spring;
          marker.lines([[start.at, end.at]], { colour, dashed: true });
          for (const point of [start.at, end.at]) marker.knob(point, 4, 4, { colour });
        },
      };
    },
  });
}

export function shapeTool(bench: Workbench): EditTool {
  return new PlaceTool(bench, {
    hint: 'Drag out a body with a smooth outline, or drag inside one to cut a hole.',
    adjusts: () => true,
    plan(survey, { from, at, isDrag }) {
      const { grain, settings } = bench;
      const [start, end] = [isDrag ? from : at, at].map((point) => snapPoint(point, grain));
      const { points, make } = planOutline(survey, settings.outline, [start, end], grain);
      return {
        make,
        draw(marker) {
          marker.lines(g.segmentsOf(points, true), { alpha: isDrag ? 1 : 0.4 });
          if (isDrag) marker.label(at, sizeText(g.sizeOf(g.boxAround(points)).map((side) => snap(side, grain / 2))));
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
    plan(survey, { from, at, isDrag }) {
      const { grain, settings } = bench;
      const [start, end] = [isDrag ? from : at, at].map((point) => snapPoint(point, grain));
      const collider = colliderFor(survey, settings.collider, [start, end], grain);
      const { edges, bounds, normal } = outlineOf(survey, collider);
      return {
        make: () => addCollider(survey, collider),
        draw(marker) {
          marker.lines(edges, { alpha: isDrag || normal ? 1 : 0.4 });
          if (isDrag && !normal) marker.label(at, sizeText(g.sizeOf(bounds).map((side) => snap(side, grain / 2))));
        },
      };
    },
  });
}
