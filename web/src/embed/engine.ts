// The bare engine of the npm package. types/engine.d.ts documents it.

import type { Core, Field, Parameter } from 'pliant-wasm';
import type * as published from 'pliant-web/engine';
import type { Built } from '../engine/capture';
import { instantiateCore, orThrow } from '../engine/core';
import { unitAmong } from '../engine/parameters';
import { readingOf, resultOf } from '../engine/result';
import { decode } from '../storage/files';
import { compiledCore } from './core';

export { examples } from './examples';

let started: Promise<Core> | undefined;

function numberOf(core: Core, parameters: Parameter[], name: string, value: published.Value): number {
  return typeof value === 'number' ? value : orThrow(core.quantity(value, unitAmong(parameters, name)));
}

class Simulation implements published.Simulation {
  private seconds = 0;

  constructor(
    private readonly core: Core,
    private held: Built | undefined,
  ) {}

  get layout() {
    return this.built.layout;
  }

  get time() {
    return this.built.simulation.time();
  }

  step() {
    orThrow(this.timed(() => this.built.simulation.step()));
  }

  run() {
    const failure = this.timed(() => this.built.simulation.run());
    if (failure && failure.kind !== 'input' && failure.kind !== 'solve') throw failure;
    return resultOf(this.built, this.seconds, failure?.message);
  }

  set(name: string, value: published.Value) {
    orThrow(this.built.simulation.setParameter(name, numberOf(this.core, this.layout.parameters, name, value)));
  }

  probe(name: string) {
    return readingOf(orThrow(this.built.simulation.probe(name)));
  }

  positions(body: string) {
    return orThrow(this.built.simulation.positions(body));
  }

  field(body: string, field: Field) {
    return orThrow(this.built.simulation.field(body, field));
  }

  cornerField(body: string, field: Field) {
    return orThrow(this.built.simulation.cornerField(body, field));
  }

  dispose() {
    this.held?.simulation.delete();
    this.held = undefined;
  }

  private get built(): Built {
    if (!this.held) throw new Error('This simulation has been disposed of.');
    return this.held;
  }

  private timed<Result>(work: () => Result): Result {
    const start = performance.now();
    const result = work();
    this.seconds += (performance.now() - start) / 1000;
    return result;
  }
}

export const simulate: typeof published.simulate = async (scene, parameters = {}) => {
  const core = await (started ??= compiledCore().then(instantiateCore));
  const source =
    typeof scene === 'string' ? scene : scene instanceof Uint8Array ? decode(scene) : JSON.stringify(scene);
  const hasText = Object.values(parameters).some((value) => typeof value === 'string');
  const own = hasText ? orThrow(core.parameters(source, {})) : [];
  const values = Object.entries(parameters).map(([name, value]) => [name, numberOf(core, own, name, value)] as const);
  const simulation = orThrow(core.simulate(source, Object.fromEntries(values)));
  return new Simulation(core, { simulation, layout: orThrow(simulation.layout()) });
};

export const run: typeof published.run = async (scene, parameters) => {
  const simulation = await simulate(scene, parameters);
  try {
    return simulation.run();
  } finally {
    simulation.dispose();
  }
};
