import type { Core, Field, Layout, Simulation } from 'pliant-wasm';
import { orThrow } from './core';
import { problemOf } from './problem';
import type { Engine, Frame, Method, Methods, Request, Result } from './protocol';

interface Entry {
  simulation: Simulation;
  layout: Layout;
}

function capture({ simulation, layout }: Entry, field: Field | undefined): Frame {
  return {
    time: simulation.time(),
    statistics: simulation.statistics(),
    field,
    bodies: layout.bodies.map(({ name }) => ({
      positions: orThrow(simulation.positions(name)),
      values: field ? orThrow(simulation.field(name, field)) : new Float64Array(),
    })),
    colliders: layout.colliders.map(({ name }) => orThrow(simulation.colliderPosition(name))),
    commands: layout.actuators.map(({ name, commands }) =>
      Object.fromEntries(commands.map((key) => [key, orThrow(simulation.commandValue(name, key))])),
    ),
    probes: layout.probes.map(({ name }) => orThrow(simulation.probe(name))),
  };
}

function methodsOf(core: Core): Methods {
  const entries = new Map<number, Entry>();

  function find(id: number): Entry {
    const entry = entries.get(id);
    if (!entry) throw new Error('This simulation is no longer open.');
    return entry;
  }

  function close({ id }: Request<'close'>): undefined {
    entries.get(id)?.simulation.delete();
    entries.delete(id);
  }

  return {
    open({ id, scene, parameters, field }) {
      close({ id });
      const simulation = orThrow(core.simulate(scene, parameters));
      const entry = { simulation, layout: orThrow(simulation.layout()) };
      entries.set(id, entry);
      return { layout: entry.layout, frame: capture(entry, field) };
    },
    advance({ id, steps, budget, field }) {
      const entry = find(id);
      const deadline = performance.now() + budget;
      for (let taken = 0; taken < steps; taken++) {
        const failure = entry.simulation.step();
        if (failure) return { frame: capture(entry, field), problem: problemOf(failure) };
        if (performance.now() >= deadline) break;
      }
      return { frame: capture(entry, field) };
    },
    setParameter({ id, name, value }) {
      orThrow(find(id).simulation.setParameter(name, value));
    },
    close,
  };
}

/** The engine on the calling thread. */
export function hostEngine(core: Promise<Core>): Engine {
  const methods: Promise<{ [M in Method]: (request: Request<M>) => Result<M> }> = core.then(methodsOf);
  methods.catch(() => undefined); // If the core cannot be loaded, each call says so.
  return { call: async (method, request) => (await methods)[method](request) };
}
