import { describe, expect, test } from 'vitest';
import { type Body, isRound, type Scene } from '../../web/src/design/scene';
import { addCollider, colliderFor, outlineOf } from '../../web/src/edit/colliders';
import { handlesOf } from '../../web/src/edit/handles';
import { hitShapesOf, partsAt } from '../../web/src/edit/hit-test';
import { fillAt } from '../../web/src/edit/paint';
import { bodyPart, deletePart } from '../../web/src/edit/parts';
import { rotate } from '../../web/src/edit/plane';
import { refineGrid, resizeGrid, splitPixels, trimGrid } from '../../web/src/edit/regrid';
import { EditError } from '../../web/src/edit/scene-query';
import { duplicatePart } from '../../web/src/edit/duplicate';
import { flipBody, movePart, pivotOf, scaleBody, turnBody } from '../../web/src/edit/transform';
import { offset, scaled } from '../../web/src/edit/values';
import * as g from '../../web/src/math/geometry';
import type { Point } from '../../web/src/math/geometry';
import { EVERY_KIND, exampleFiles } from '../wasm/support';
import { asSet, draw, EMPTY, ERASER, example, layoutOf, mm, placesOf, query, SILICONE } from './editing';

const rowsOf = (scene: Scene, body = 0) => scene.bodies?.[body].pixels?.rows;
const nodesOf = (scene: Scene) => g.pointsOf(layoutOf(scene).bodies[0].nodes);

describe('values', () => {
  test.each([
    [0.25, 0.252],
    [0, '2 mm'],
    ['1.5 cm', '1.7 cm'],
    ['-2 mm', 0],
    ['w / 2', 'w / 2 + 2 mm'],
    ['w - 5 mm', 'w - 3 mm'],
    ['w - 2 mm', 'w'],
    ['w * -5 mm', 'w * -5 mm + 2 mm'],
    ['w * 1e-3 mm', 'w * 1e-3 mm + 2 mm'],
    ['max(w, 1 + 2 mm)', 'max(w, 1 + 2 mm) + 2 mm'],
    [
      { keyframes: [[0, 'h']], repeat: true },
      { keyframes: [[0, 'h + 2 mm']], repeat: true },
    ],
  ] as const)('%j moved by 2 mm is %j', (value, expected) => expect(offset(value, 0.002, 'mm')).toEqual(expected));

  test.each([
    ['4 mm', '8 mm'],
    ['w', 'w * 2'],
    ['w * 0.5', 'w'],
    ['a + b * 3', '(a + b * 3) * 2'],
    ['(a) - (b) * 3', '((a) - (b) * 3) * 2'],
    ['(a + b) * 3', '(a + b) * 6'],
  ])('twice %j is %j', (value, expected) => expect(scaled(value, 2)).toBe(expected));
});

describe('painting', () => {
  const bar = draw(EMPTY, 'rectangle', [0, 0, 5, 2]);

  test('the first stroke makes a body where it was drawn', () => {
    expect(bar.bodies).toEqual([
      {
        name: 'body',
        material: 'silicone',
        pixels: { size: ['6 mm', '3 mm'], center: ['3 mm', '1.5 mm'], rows: ['######', '######', '######'] },
      },
    ]);
    expect(layoutOf(bar).bodies[0].area).toBeCloseTo(18e-6, 12);
  });

  test('a stroke grows the body that it touches, and starts another elsewhere', () => {
    expect(rowsOf(draw(bar, 'brush', [-1, 0, -1, -1]))).toEqual(['.######', '.######', '#######', '#......']);
    expect(draw(bar, 'brush', [7, 0]).bodies?.map(({ name }) => name)).toEqual(['body', 'body2']);
  });

  test('a hole is a chamber, and filling it restores the body', () => {
    const holed = draw(bar, 'line', [1, 1, 4, 1], { ink: ERASER });
    expect(layoutOf(holed).bodies[0].chambers).toHaveLength(1);
    expect(fillAt(query(holed), mm(2.5, 1.5), { ink: SILICONE, pixel: 1e-3 }).scene).toEqual(bar);
    const open = draw(holed, 'brush', [5, 1], { ink: ERASER });
    expect(() => fillAt(query(open), mm(2.5, 1.5), { ink: SILICONE, pixel: 1e-3 })).toThrow(EditError);
  });

  test.each([1, 2, 3])('slanted lines and hollow ellipses %i wide have no hinge, and seal', (width) => {
    for (const [x, y] of [
      [30, 11],
      [17, 17],
      [9, 26],
    ]) {
      const ring = layoutOf(draw(EMPTY, 'ellipse', [0, 0, x, y], { hollow: true, width }));
      expect(ring.bodies[0].chambers).toHaveLength(1);
      expect(
        [...ring.warnings, ...layoutOf(draw(EMPTY, 'line', [0, 0, x, -y], { width })).warnings].join(),
      ).not.toContain('hinge');
    }
  });

  test('a mirror repeats a stroke about both axes', () => {
    const mirror = { at: mm(3, 1.5), leftRight: true, upDown: true };
    expect(rowsOf(draw(bar, 'brush', [1, 0], { ink: ERASER, mirror }))).toEqual(['#.##.#', '######', '#.##.#']);
  });

  test('materials, rigid regions and muscles get paints, which go with their last pixel', () => {
    let scene = draw(bar, 'line', [0, 0, 5, 0], { ink: { kind: 'material', name: 'stiff' } });
    scene = draw(scene, 'line', [0, 1, 0, 9], { ink: { kind: 'rigid' }, inside: true });
    scene = draw(scene, 'line', [2, 2, 4, 2], { ink: { kind: 'muscle' } });
    scene = draw(scene, 'line', [4, 2, 5, 2], { ink: { kind: 'muscle' } });
    expect(rowsOf(scene)).toEqual(['R#MMMM', 'R#####', 'SSSSSS']);
    const { bodies, actuators, materials } = layoutOf(scene);
    expect(bodies[0].materials.filter((index) => materials[index] === 'stiff')).toHaveLength(12);
    expect(bodies[0].pieces.filter((piece) => piece === 0)).toHaveLength(4);
    expect(actuators).toMatchObject([{ type: 'active', direction: [1, 0], elements: { length: 8 } }]);

    const plain = draw(scene, 'rectangle', [0, 0, 5, 2]);
    expect([plain.bodies, plain.actuators, plain.parameters]).toEqual([bar.bodies, [], {}]);
  });

  test('soft paint on a rigid body leaves the rest of it rigid', () => {
    const scene = draw(draw(EMPTY, 'rectangle', [0, 0, 3, 1], { ink: { kind: 'rigid' } }), 'rectangle', [4, 0, 5, 1]);
    expect([...layoutOf(scene).bodies[0].pieces]).toEqual([...Array<number>(16).fill(0), ...Array<number>(8).fill(-1)]);
  });

  test('a stroke that bridges two bodies joins them, and their rigs stay where they were', () => {
    let apart = draw(bar, 'rectangle', [-9, 0, -4, 2], { ink: { kind: 'material', name: 'stiff' } });
    apart = draw(apart, 'line', [-8, 2, -6, 2], { ink: { kind: 'muscle' } });
    apart = draw(apart, 'line', [1, 2, 3, 2], { ink: { kind: 'muscle' } });
    const held = ['body', 'body2'].map(
      (body) => ({ name: body, type: 'hold', body, nodes: { side: 'left' } }) as const,
    );
    apart = { ...apart, actuators: [...(apart.actuators ?? []), ...held] };
    const joined = draw(apart, 'line', [-3, 1, -1, 1]);
    expect(rowsOf(joined)).toEqual(['SAAASS...#MMM##', 'SSSSSS#########', 'SSSSSS...######']);
    const [before, after] = [apart, joined].map((scene) => Object.values(placesOf(layoutOf(scene))).map(asSet));
    expect(after).toEqual(before);
  });

  test('a body keeps its name and mesh when a smaller one joins it, also after a quarter turn', () => {
    const upright = turnBody(query(refineGrid(query(bar), 'body', 2)), 'body', Math.PI / 2);
    const joined = draw(draw(upright, 'brush', [9, 2]), 'line', [3, 2, 9, 2], { body: 'body2' });
    expect(joined.bodies).toMatchObject([{ name: 'body', pixels: { refine: 2 } }]);
    expect(layoutOf(joined).bodies[0].area).toBeCloseTo(23e-6, 12);
  });

  test('paint stops at the ground, and a ground goes right under a body', () => {
    const ground = (scene: Scene, y: number) =>
      addCollider(query(scene), colliderFor(query(scene), 'ground', [mm(0, y), mm(0, y)], 1e-3)).scene;
    expect(rowsOf(draw(ground(EMPTY, 0), 'rectangle', [0, -3, 1, 1]))).toEqual(['##', '##']);
    expect(ground(bar, 1)).toMatchObject({ gravity: [0, -9.81], colliders: [{ height: 0 }] });
    expect(layoutOf(ground(bar, 1)).warnings).toEqual([]);
  });

  test('erasing all of a body removes it with its rig, and a huge stroke is refused', () => {
    const scene = draw(example('examples/tendon_beam.json'), 'rectangle', [-30, -9, 30, 9], { ink: ERASER });
    expect([scene.bodies, scene.actuators, scene.probes]).toEqual([[], [], []]);
    expect(() => draw(EMPTY, 'rectangle', [0, 0, 9000, 9000])).toThrow(EditError);
  });

  test('a scene with mistakes can still be painted', () => {
    const faulty = { ...bar, dt: -1, parameters: { a: '2 +' }, bodies: [...(bar.bodies ?? []), { name: 'shapeless' }] };
    expect(rowsOf(draw(faulty, 'brush', [0, 0], { ink: ERASER }))?.[2]).toBe('.#####');
  });
});

describe('the grid', () => {
  const body: Body & { 'x-note': string } = {
    name: 'b',
    'x-note': 'mine',
    pixels: { rows: ['##.', '###'], size: ['3 * h', '2 * h'], center: ['h', 0], refine: 2 },
    pose: { angle: '30 deg' },
    E_scale: [
      [1, 2, 0],
      [4, 'k', 6],
    ],
    fill: Array.from({ length: 40 }, (_, element) => element / 40),
  };
  const posed: Scene = {
    pliant: 2,
    parameters: { h: '1 mm', k: 5 },
    bodies: [body],
    actuators: [
      { name: 'hold', type: 'hold', body: 'b', nodes: { indices: [0, 1, 2] } },
      { name: 'muscle', type: 'active', body: 'b', elements: { indices: [20, 21] }, stretch: 1 },
    ],
  };
  const at = (x: number, y: number) =>
    g.shift(g.scale(query(posed).pixels('b').lattice.centreOf([x, y]), 1000), [1, 1], -0.5);
  const places = (scene: Scene) => Object.values(placesOf(layoutOf(scene))).map(asSet);

  test('painting a posed, refined body moves nothing, and keeps its maps, indices, expressions and notes', () => {
    const grown = draw(posed, 'brush', [...at(-1, 0)]);
    expect(asSet(nodesOf(grown))).toEqual(expect.arrayContaining(asSet(nodesOf(posed))));
    expect(places(grown)).toEqual(places(posed));
    expect(grown.bodies?.[0]).toMatchObject({
      'x-note': 'mine',
      pixels: { rows: ['.##.', 'S###'], size: ['3 * h * 1.33333333333', '2 * h'], center: ['h - 0.5 mm', 0] },
      E_scale: [
        [1, 1, 2, 0],
        [1, 4, 'k', 6],
      ],
      fill: [...Array<number>(8).fill(1), ...(body.fill as number[])],
    });
  });

  test('a pixel that was empty does not keep its unused value', () => {
    expect(draw(posed, 'brush', [...at(2, 1)], { ink: { kind: 'rigid' } }).bodies?.[0].E_scale?.[0]).toEqual([1, 2, 1]);
  });

  test('resizing and trimming undo each other', () => {
    const wide = resizeGrid(query(posed), 'b', [6, 4]);
    expect(asSet(nodesOf(wide))).toEqual(asSet(nodesOf(posed)));
    expect(trimGrid(query(wide), 'b').bodies?.[0]).toMatchObject(body);
  });

  test('refining gives each element its parent’s value, and holds the nodes between held ones', () => {
    const fine = refineGrid(query(posed), 'b', 4);
    const [hold, muscle] = layoutOf(fine).actuators;
    expect([[...hold.nodes], muscle.elements.length]).toEqual([[0, 1, 2, 3, 4], 8]);
    const fill = fine.bodies?.[0].fill as number[];
    for (const value of body.fill as number[]) expect(fill.filter((other) => other === value)).toHaveLength(4);
    expect(refineGrid(query(fine), 'b', 2)).toEqual(posed);
  });

  test('splitting pixels keeps the mesh of a refined body', () => {
    const split = splitPixels(query(posed), 'b');
    expect(rowsOf(split)).toEqual(['####..', '####..', '######', '######']);
    expect([asSet(nodesOf(split)), places(split), split.bodies?.[0].fill]).toEqual([
      asSet(nodesOf(posed)),
      places(posed),
      body.fill,
    ]);
  });
});

/** A shape that is free is given a hold, which shows where its material goes when it is meshed anew. */
function withHold(scene: Scene): Scene {
  const { bodies: [body] = [], actuators = [] } = scene;
  if (!body.shape || actuators.some(({ type }) => type === 'hold')) return scene;
  return {
    ...scene,
    actuators: [...actuators, { name: 'tail', type: 'hold', body: body.name, nodes: { side: 'left' } }],
  };
}

/** A round part's section, as a flat body. It has no axis to cross, nor to close its chambers. */
function sectionOf(scene: Scene): Scene {
  const actuators = scene.actuators?.filter(({ type }) => type !== 'pressure');
  const probes = scene.probes?.filter((probe) => !('actuator' in probe));
  return { ...scene, plane: 'strain', depth: '10 mm', actuators, probes };
}

describe.each([...exampleFiles, EVERY_KIND])('%s', (path) => {
  const scene = withHold(example(path));
  const whole = layoutOf(scene);
  // The core sets a face back by some micrometres if it starts touching. This scene has the shapes as they are drawn.
  const untouched: Scene = {
    ...scene,
    contact: { bodies: 'off' },
    colliders: [],
    probes: scene.probes
      ?.filter(({ type }) => type !== 'collider_force')
      .map((probe) => ({ ...probe, with: undefined })),
  };
  const layout = layoutOf(untouched);
  // With nothing to run into, and no joint to hold it back.
  const roomy: Scene = { ...untouched, actuators: scene.actuators?.filter(({ type }) => type !== 'joint') };
  const [{ name }] = layout.bodies;
  const { bounds } = query(scene).shape(name);
  const pivot = pivotOf(query(scene).shape(name));

  test('shapes, selections and outlines agree with the core’s', () => {
    for (const { name, nodes, area } of layout.bodies) {
      const shape = query(scene).shape(name);
      expect(Math.max(...shape.nodes.map((node, i) => g.length(g.subtract(node, g.pointAt(nodes, i)))))).toBeLessThan(
        1e-12,
      );
      expect(shape.area).toBeCloseTo(area, 12);
    }
    scene.actuators?.forEach((entry, i) => {
      const shape = query(scene).shape(entry.body);
      if ('nodes' in entry) expect(shape.select('nodes', entry.nodes)).toEqual([...whole.actuators[i].nodes]);
      if ('elements' in entry)
        expect(shape.select('elements', entry.elements)).toEqual([...whole.actuators[i].elements]);
    });
    scene.colliders?.forEach((collider, i) => {
      const { centre, ...outline } = outlineOf(query(scene), collider);
      for (const point of g.pointsOf(whole.colliders[i].outline)) {
        expect([0.97, 1.03].map((share) => outline.contains(g.shift(centre, point, share)))).toEqual([true, false]);
      }
    });
  });

  const turn = (angle: number) => (point: Point) => g.add(pivot, rotate(g.subtract(point, pivot), angle));
  // These round parts all reach the axis, so they slide along it, and are flipped end for end.
  const shift = mm(isRound(scene) ? 0 : 3, -7);
  const [low, high] = bounds;
  const mirror = ([x, y]: Point): Point => (isRound(scene) ? [x, low[1] + high[1] - y] : [low[0] + high[0] - x, y]);
  const turnable = isRound(scene) ? sectionOf(roomy) : roomy;
  const edits: [string, () => Scene, (point: Point) => Point][] = [
    ['moved', () => movePart(query(roomy), bodyPart(name), mm(3, -7)), (point) => g.add(point, shift)],
    ['turned upright', () => turnBody(query(turnable), name, Math.PI / 2), turn(Math.PI / 2)],
    ['turned askew', () => turnBody(query(turnable), name, Math.PI / 6), turn(Math.PI / 6)],
    ['scaled', () => scaleBody(query(roomy), name, 2, [0, 0]), (point) => g.scale(point, 2)],
    ['flipped', () => flipBody(query(roomy), name), mirror],
  ];
  // A turn or a flip meshes a shape anew, so there the same stretch of material has other nodes.
  const isRemeshed = ([edit]: (typeof edits)[number]) => scene.bodies?.[0].shape && /turned|flipped/.test(edit);
  test.each(edits.filter(isRemeshed))('a shape that is %s keeps its holds on their material', (how, edit, motion) => {
    // Askew, a box becomes a list of the nearest nodes.
    const slack = how === 'turned askew' ? 2 * layout.bodies[0].elementSize : 1e-9;
    const [from, to] = [placesOf(layout), placesOf(layoutOf(edit()))];
    const holds = layout.actuators.filter(({ type }) => type === 'hold');
    expect(holds).not.toEqual([]);
    for (const hold of holds) {
      const [was, is] = [g.boundingBox(from[hold.name].map(motion)), g.boundingBox(to[hold.name])];
      for (const corner of [0, 1]) expect(g.length(g.subtract(is[corner], was[corner]))).toBeLessThan(slack);
    }
  });

  test.each(edits.filter((edit) => !isRemeshed(edit)))('a body that is %s takes its rig along', (_, edit, motion) => {
    const after = layoutOf(edit());
    expect(asSet(g.pointsOf(after.bodies[0].nodes))).toEqual(asSet(g.pointsOf(layout.bodies[0].nodes).map(motion)));
    const [from, to] = [placesOf(layout), placesOf(after)];
    for (const actuator of layout.actuators.filter(({ type }) => type !== 'joint')) {
      expect(asSet(to[actuator.name]), actuator.name).toEqual(
        asSet(actuator.body === 0 ? from[actuator.name].map(motion) : from[actuator.name]),
      );
    }
  });

  test('a copy runs beside the body, and deleting it restores the scene', () => {
    const alone = {
      ...scene,
      colliders: scene.colliders?.filter(({ shape }) => shape !== 'plane'),
      probes: scene.states ? scene.probes : [],
    };
    const copy = duplicatePart(query(alone), bodyPart(name));
    const own = layout.actuators.filter(({ body, type }) => body === 0 && type !== 'joint');
    expect(layoutOf(copy.scene).actuators).toHaveLength(layout.actuators.length + own.length);
    expect(copy.select && deletePart(copy.scene, copy.select)).toEqual(alone);
  });
});

describe('selecting', () => {
  const beam = example('examples/tendon_beam.json');
  const view = { stalk: 5e-3, centre: mm(0, 0), cellSize: 5e-4 };

  test('a tendon is picked before the body that it lies on', () => {
    const names = (point: Point) => partsAt(hitShapesOf(query(beam), []), point, 3e-4).map(({ name }) => name);
    expect([names(mm(0, 1.1)), names(mm(0, -1)), names(mm(-20.1, -1)), names(mm(0, 5))]).toEqual([
      ['cable', 'beam'],
      ['beam'],
      ['clamp', 'beam'],
      [],
    ]);
  });

  test('moving there and back, or turning right round, restores the text', () => {
    const there = movePart(query(beam), bodyPart('beam'), mm(0.3, 0.7));
    expect(movePart(query(there), bodyPart('beam'), mm(-0.3, -0.7))).toEqual(beam);
    const round = [1, 2, 3, 4].reduce((scene) => turnBody(query(scene), 'beam', Math.PI / 2), beam);
    expect(round).toEqual({ ...beam, bodies: [{ ...beam.bodies?.[0], pose: { angle: 0 } }] });
  });

  test('handles reroute a tendon, widen a hold and make it travel', () => {
    const handles = (name: string) => handlesOf(query(beam), { section: 'actuators', name }, view);
    expect(handles('cable')[1].drag(mm(10.1, -9), false).actuators?.[1]).toMatchObject({
      through: [
        ['-20 mm', '1 mm'],
        ['10 mm', '-2 mm'],
      ],
    });
    const [, corner, travel] = handles('clamp');
    expect(corner.drag(mm(-18, 2), false).actuators?.[0]).toMatchObject({
      nodes: {
        box: [
          ['-20 mm', '-2 mm'],
          ['-18 mm', '2 mm'],
        ],
      },
    });
    expect(travel.drag(mm(-20, 6), false).actuators?.[0]).toMatchObject({
      translation: [0, '6 mm * ease(t, 0.05, 0.09)'],
    });
  });

  test('a ground that is tilted becomes a plane, and keeps its expression', () => {
    const scene: Scene = { ...beam, colliders: [{ name: 'floor', shape: 'ground', height: '-9 mm * (1 + t)', mu: 1 }] };
    const [tilt] = handlesOf(query(scene), { section: 'colliders', name: 'floor' }, view);
    expect(tilt.drag(mm(5, -4), false).colliders).toEqual([
      { name: 'floor', shape: 'plane', mu: 1, normal: [0.707107, 0.707107], origin: [0, '-9 mm * (1 + t)'] },
    ]);
  });
});
