import type { Core, Layout, Simulation } from 'pliant-wasm';
import { orThrow } from './core';
import { failureOf } from './problem';
import type { Frame, SkinnedLayout, Source, Values } from './protocol';
import { rowOf } from './quantities';

/** Drawing more than this would freeze a page. */
const MAX_ELEMENTS = 300_000;

export interface Built<Of = Layout> {
  simulation: Simulation;
  layout: Of;
}

/** `copies` of the scene will be on show together. The caller deletes the simulation. */
export function build(core: Core, scene: Source, values: Values, copies = 1): Built<SkinnedLayout> {
  const simulation = orThrow(core.simulate(scene, values));
  try {
    const layout = orThrow(simulation.layout());
    const elements = copies * layout.bodies.reduce((sum, { pieces }) => sum + pieces.length, 0);
    if (elements <= MAX_ELEMENTS) return { simulation, layout: { ...layout, skins: orThrow(simulation.skins()) } };
    const message =
      `It has ${elements.toLocaleString('en')} elements${copies > 1 ? ' in all its variants' : ''}, and a page can ` +
      `show ${MAX_ELEMENTS.toLocaleString('en')}. Use fewer pixels or a smaller "refine", or run it with pliant run.`;
    throw failureOf({ kind: 'memory', message });
  } catch (error) {
    simulation.delete();
    throw error;
  }
}

export function readProbes({ simulation, layout }: Built): Float64Array[] {
  return layout.probes.map(({ name }) => orThrow(simulation.probe(name)));
}

export function readRow(built: Built): number[] {
  const { simulation } = built;
  return rowOf({ time: simulation.time(), probes: readProbes(built), signals: orThrow(simulation.signalValues()) });
}

export function capture(built: Built): Frame {
  const { simulation, layout } = built;
  const statistics = simulation.statistics();
  return {
    time: simulation.time(),
    statistics,
    ...orThrow(simulation.picture(false)),
    asBuilt: statistics.steps === 0 ? orThrow(simulation.picture(true)) : undefined,
    commands: layout.actuators.map(({ name, commands }) =>
      Object.fromEntries(commands.map((key) => [key, orThrow(simulation.commandValue(name, key))])),
    ),
    probes: readProbes(built),
    signals: orThrow(simulation.signalValues()),
    warnings: orThrow(simulation.probeWarnings()),
    hash: statistics.steps === layout.steps ? simulation.stateHash() : undefined,
  };
}
