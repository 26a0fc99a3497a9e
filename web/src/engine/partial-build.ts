// A scene with a mistake cannot be built as a whole. To show where the mistake is, the core builds each part alone.

import type { Core } from 'pliant-wasm';
import { build, capture } from './capture';
import { problemOf } from './problem';
import type { Run, Source, Values } from './protocol';

type Entry = Partial<Record<string, unknown>>;

/** A scene needs a body, so a collider is built with a dummy. At least one of these lies outside any collider. */
const DUMMY_BODIES = [
  [0, 1e3],
  [0, -1e3],
  [1e3, 0],
  [-1e3, 0],
].map((center) => ({ name: 'a bystander', kind: 'kinematic', pixels: { grid: [1, 1], size: [1, 1], center } }));

function entries(list: unknown): Entry[] {
  return Array.isArray(list) ? list.filter((entry): entry is Entry => typeof entry === 'object' && entry !== null) : [];
}

function join(base: Run, parts: Run[], colliders: Run[]): Run {
  return {
    layout: {
      ...base.layout,
      warnings: [],
      parameters: base.layout.parameters.map((parameter) => ({ ...parameter, live: false })),
      bodies: parts.map(({ layout }) => layout.bodies[0]),
      skins: parts.map(({ layout }) => layout.skins[0]),
      actuators: parts.flatMap(({ layout }, body) => layout.actuators.map((actuator) => ({ ...actuator, body }))),
      colliders: colliders.flatMap(({ layout }) => layout.colliders),
    },
    frame: {
      ...base.frame,
      bodies: parts.map(({ frame }) => frame.bodies[0]),
      commands: parts.flatMap(({ frame }) => frame.commands),
      parts: [...colliders.map(({ frame }) => frame.parts[0]), ...parts.flatMap(({ frame }) => frame.parts)],
      asBuilt: undefined,
    },
  };
}

export function buildPartial(core: Core, source: Source, values: Values): Run | undefined {
  const plain = core.plainJson(source, {});
  if (plain instanceof Error) return undefined;
  const scene = JSON.parse(plain.json) as Entry;
  const { pliant, parameters, signals, materials } = scene;
  // A round part is shown as it is drawn, even across its axis. Any depth lets its forces be in N.
  const depth = scene.plane === 'axisymmetric' ? 1 : scene.depth;
  const shared: Entry = {};

  /** The first of these that the core accepts. */
  function first(...candidates: Entry[]): Run | undefined {
    for (const parts of candidates) {
      try {
        const built = build(core, JSON.stringify({ pliant, parameters, ...shared, ...parts }), values);
        const frame = capture(built);
        built.simulation.delete();
        return { layout: built.layout, frame };
      } catch (error) {
        if (problemOf(error).kind !== 'input') throw error;
      }
    }
    return undefined;
  }

  function buildBody(body: Entry): Run | undefined {
    const own = entries(scene.actuators).filter((actuator) => actuator.body === body.name);
    const whole = first({ bodies: [body], actuators: own });
    if (whole) return whole;
    const valid = own.filter((actuator) => first({ bodies: [body], actuators: [actuator] }));
    const { name, pixels, mesh, shape, pose } = body;
    return first(
      { bodies: [body], actuators: valid },
      { bodies: [body] },
      { bodies: [{ name, pixels, mesh, shape, pose }] },
    );
  }

  const bodies = DUMMY_BODIES.slice(0, 1);
  // A mistake in these must not hide the bodies, nor the values that the parameters have.
  for (const setting of [{ depth }, { signals }, { materials }])
    if (first({ bodies, ...setting })) Object.assign(shared, setting);
  const base = first({ bodies, dt: scene.dt, duration: scene.duration }, { bodies });
  if (!base) return undefined;
  const buildCollider = (collider: Entry) =>
    first(...DUMMY_BODIES.map((body) => ({ bodies: [body], colliders: [collider] })));
  return join(
    base,
    entries(scene.bodies).flatMap((body) => buildBody(body) ?? []),
    entries(scene.colliders).flatMap((collider) => buildCollider(collider) ?? []),
  );
}
