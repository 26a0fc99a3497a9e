import type { Body, Core, Outcome } from 'pliant-wasm';

/** What an expression may refer to, as a scene holds it. */
export interface Scope {
  parameters?: unknown;
  signals?: unknown;
  states?: unknown;
  probes?: readonly { name: string; type: string }[];
}

export function isVectorProbe({ type }: { type: string }): boolean {
  return ['position', 'displacement', 'velocity', 'contact_force', 'collider_force', 'reaction'].includes(type);
}

/** Stubs, which always read 0, for the probes that the expression may name. */
function stubProbes({ probes = [], signals, states }: Scope, value: unknown) {
  const words = new Set(JSON.stringify([value, signals, states]).split(/\W+/));
  return probes
    .filter(({ name }) => words.has(name))
    .map((probe) => ({ name: probe.name, type: isVectorProbe(probe) ? 'displacement' : 'max_strain', body: 'pixel' }));
}

/**
 * A constant or a signal, as a scene holds it, at `steps + 1` even times from 0 to `duration`. The core reads it as the
 * force on one held pixel, so it needs no scene that can be built. The error's message does not name a place.
 */
export function sample(core: Core, scope: Scope, value: unknown, duration: number, steps: number): Outcome<number[]> {
  const scene = {
    pliant: 1,
    parameters: scope.parameters,
    signals: scope.signals,
    states: scope.states,
    probes: stubProbes(scope, value),
    dt: duration / Math.max(steps, 1),
    duration,
    bodies: [{ name: 'pixel', pixels: { grid: [1, 1], size: [1, 1], center: [0, 0] } }],
    actuators: [
      { name: 'hold', type: 'hold', body: 'pixel' },
      { name: 'value', type: 'force', body: 'pixel', force: [value, 0] },
    ],
  };
  const placeless = <Value extends Error>(error: Value) =>
    Object.assign(error, { message: error.message.replace(/^actuators\[1]\S*: /, '') });
  const simulation = core.simulate(JSON.stringify(scene), {});
  if (simulation instanceof Error) return placeless(simulation);
  try {
    const values = [];
    for (let step = 0; step <= steps; step++) {
      const force = (step > 0 ? simulation.step() : undefined) ?? simulation.commandValue('value', 'force');
      if (force instanceof Error) return placeless(force);
      values.push(force[0]);
    }
    return values;
  } finally {
    simulation.delete();
  }
}

/** A body on its own, as the core meshes it. `rig` has any actuators and probes, which call it "body". */
export function meshAlone(core: Core, { parameters }: Scope, body: object, rig: object = {}): Outcome<Body> {
  const scene = { pliant: 1, parameters, contact: { bodies: 'off' }, bodies: [{ ...body, name: 'body' }], ...rig };
  const simulation = core.simulate(JSON.stringify(scene), {});
  if (simulation instanceof Error) return simulation;
  const layout = simulation.layout();
  simulation.delete();
  return layout instanceof Error ? layout : layout.bodies[0];
}

/** A constant, or a signal at the start. */
export function evaluate(core: Core, scope: Scope, value: unknown): Outcome<number> {
  const values = typeof value === 'number' ? [value] : sample(core, scope, value, 1e-3, 0);
  return values instanceof Error ? values : values[0];
}
