import type { Body, Core, Field, Layout, Simulation } from 'pliant-wasm';
import { orThrow } from './core';
import { FIELDS } from './fields';
import { failureOf } from './problem';
import type { BodyFrame, Frame, Source, Values } from './protocol';

/** Drawing more than this would freeze a page. */
const MAX_ELEMENTS = 300_000;

export interface Built {
  simulation: Simulation;
  layout: Layout;
}

/** `copies` of the scene will be on show together. The caller deletes the simulation. */
export function build(core: Core, scene: Source, values: Values, copies = 1): Built {
  const simulation = orThrow(core.simulate(scene, values));
  try {
    const layout = orThrow(simulation.layout());
    const elements = copies * layout.bodies.reduce((sum, { pieces }) => sum + pieces.length, 0);
    if (elements <= MAX_ELEMENTS) return { simulation, layout };
    const message =
      `It has ${elements.toLocaleString('en')} elements${copies > 1 ? ' in all its variants' : ''}, and a page can ` +
      `show ${MAX_ELEMENTS.toLocaleString('en')}. Use fewer pixels or a smaller "refine", or run it with pliant run.`;
    throw failureOf({ kind: 'memory', message });
  } catch (error) {
    simulation.delete();
    throw error;
  }
}

function captureBody(simulation: Simulation, { name, kind }: Body): BodyFrame {
  const valuesOf = (field: Field) =>
    new Float32Array(kind === 'soft' ? orThrow(simulation.cornerField(name, field)) : []);
  const fields = (Object.keys(FIELDS) as Field[]).map((field) => [field, valuesOf(field)]);
  const forces = orThrow(simulation.contactForces(name));
  const contacts = [];
  for (let i = 0; i < forces.length; i += 2) {
    if (forces[i] !== 0 || forces[i + 1] !== 0) contacts.push(i / 2, forces[i], forces[i + 1]);
  }
  return {
    positions: orThrow(simulation.positions(name)),
    fields: Object.fromEntries(fields) as BodyFrame['fields'],
    contacts: new Float32Array(contacts),
  };
}

export function readProbes({ simulation, layout }: Built): Float64Array[] {
  return layout.probes.map(({ name }) => orThrow(simulation.probe(name)));
}

export function capture(built: Built): Frame {
  const { simulation, layout } = built;
  const statistics = simulation.statistics();
  return {
    time: simulation.time(),
    statistics,
    bodies: layout.bodies.map((body) => captureBody(simulation, body)),
    colliders: layout.colliders.map(({ name }) => orThrow(simulation.colliderPosition(name))),
    commands: layout.actuators.map(({ name, commands }) =>
      Object.fromEntries(commands.map((key) => [key, orThrow(simulation.commandValue(name, key))])),
    ),
    probes: readProbes(built),
    warnings: orThrow(simulation.probeWarnings()),
    hash: statistics.steps === layout.steps ? simulation.stateHash() : undefined,
  };
}
