import type { Core } from 'pliant-wasm';
import { build, type Built, capture, readRow } from './capture';
import { orThrow } from './core';
import { buildPartial } from './partial-build';
import { lostWorker, type Problem, problemOf } from './problem';
import type { Engine, Method, Methods, Progress, Request, Result, SkinnedLayout } from './protocol';
import { resultOf } from './result';

interface Variant extends Built<SkinnedLayout> {
  problem?: Problem;
  /** Spent on stepping. */
  seconds: number;
}

interface Group {
  step: number;
  variants: Variant[];
}

/** Steps until `time` or a failure, and adds a row to `samples` for each step. */
function catchUp(variant: Variant, time: number, samples: number[]): void {
  const { simulation, layout } = variant;
  while (!variant.problem && simulation.time() < time - layout.dt / 2) {
    const start = performance.now();
    const failure = simulation.step();
    variant.seconds += (performance.now() - start) / 1000;
    if (failure && failure.kind !== 'input' && failure.kind !== 'solve') throw failure;
    if (failure) variant.problem = problemOf(failure);
    else samples.push(...readRow(variant));
  }
}

function hasStopped({ variants }: Group): boolean {
  return variants.every(({ problem }) => problem);
}

/** Up to step `last`, or the first that ends after the deadline. */
function stepGroup(group: Group, last: number, deadline: number): Progress {
  const { variants } = group;
  const samples = variants.map((): number[] => []);
  while (group.step < last) {
    const time = (group.step + 1) * variants[0].layout.dt;
    variants.forEach((variant, index) => catchUp(variant, time, samples[index]));
    if (hasStopped(group)) break;
    group.step++;
    if (performance.now() >= deadline) break;
  }
  return {
    step: group.step,
    frames: variants.map((variant) => ({ ...capture(variant), problem: variant.problem })),
    samples: samples.map((rows) => new Float64Array(rows)),
  };
}

function methodsOf(core: Core): Methods {
  const groups = new Map<number, Group>();

  function find(id: number): Group {
    const group = groups.get(id);
    if (!group) throw lostWorker();
    return group;
  }

  function close({ id }: Request<'close'>): undefined {
    for (const { simulation } of groups.get(id)?.variants ?? []) simulation.delete();
    groups.delete(id);
  }

  return {
    open({ id, scene, variants }) {
      close({ id });
      const group: Group = { step: 0, variants: [] };
      groups.set(id, group);
      try {
        for (const values of variants)
          group.variants.push({ ...build(core, scene, values, variants.length), seconds: 0 });
        return group.variants.map((variant) => ({ layout: variant.layout, frame: capture(variant) }));
      } catch (error) {
        close({ id });
        throw error;
      }
    },
    advance({ id, steps, budget = Infinity, stride = Infinity, grab }) {
      const group = find(id);
      const deadline = performance.now() + budget;
      const last = group.step + steps;
      const [{ simulation, layout }] = group.variants;
      if (grab) orThrow(simulation.grab(layout.bodies[grab.body].name, grab.node, ...grab.target));
      else simulation.releaseGrab();

      const reports = [];
      do reports.push(stepGroup(group, Math.min(group.step + stride, last), deadline));
      while (group.step < last && !hasStopped(group) && performance.now() < deadline);
      return reports;
    },
    setParameter({ id, name, value }) {
      for (const { simulation } of find(id).variants) orThrow(simulation.setParameter(name, value));
    },
    result({ id }) {
      const [first] = find(id).variants;
      return resultOf(first, first.seconds, first.problem?.message);
    },
    quantity: ({ text, unit }) => orThrow(core.quantity(text, unit)),
    parameters: ({ scene, values }) => orThrow(core.parameters(scene, values)),
    plainJson: ({ scene, values }) => orThrow(core.plainJson(scene, values)),
    close,
    buildPartial: ({ scene, values }) => buildPartial(core, scene, values),
  };
}

/** The engine on the calling thread. */
export function hostEngine(core: Promise<Core>): Engine {
  const methods: Promise<{ [M in Method]: (request: Request<M>) => Result<M> }> = core.then(methodsOf);
  methods.catch(() => undefined); // If the core cannot be loaded, each call says so.
  return { call: async (method, request) => (await methods)[method](request) };
}
