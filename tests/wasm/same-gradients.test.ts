// The gradients of the module that the built page downloads are the program's.

import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import createModule from 'pliant-optimiser';
import { afterAll, expect, test } from 'vitest';
import type { Scene } from '../../web/src/design/scene';
import { orThrow } from '../../web/src/engine/core';
import { askProgram, loadCore, read, repositoryPath, scenesIn } from './support';

/** A larger run is cut short, since each probe takes a run of its own. */
const MOST_ELEMENT_STEPS = 200_000;

/**
 * The solver's default. The last bits may differ: GCC and Clang evaluate operands in opposite orders, so their tapes
 * add the same terms in different orders, and an unstable motion magnifies that.
 */
const TOLERANCE = 1e-4;

const [shipped] = readdirSync(repositoryPath('web/dist/assets')).filter((name) => /^optimiser-.*\.wasm$/.test(name));
const module = await createModule({ wasmBinary: read(`web/dist/assets/${shipped}`) });
const core = await loadCore();
const folder = mkdtempSync(join(tmpdir(), 'pliant-'));
afterAll(() => rmSync(folder, { recursive: true }));

type Slopes = Record<string, number | string>;

const inThePage = (scene: string, objective: string): Slopes =>
  Object.fromEntries(orThrow(module.sensitivities(scene, objective)));

async function inTheProgram(scene: string, objective: string) {
  const file = join(folder, `${objective}.json`);
  writeFileSync(file, scene);
  const { gradient, refused } = await askProgram<Record<'gradient' | 'refused', Slopes>>(
    'grad',
    file,
    `--of=${objective}`,
  );
  return { ...gradient, ...refused };
}

/** Its step is scaled by one more parameter, so that a scene that has none has a derivative too. */
function prepare(path: string) {
  const simulation = orThrow(core.simulate(read(path), {}));
  const { dt, steps, bodies, probes } = orThrow(simulation.layout());
  simulation.delete();
  const elements = bodies.reduce((sum, body) => sum + body.triangles.length / 3, 0);
  const scene = JSON.parse(orThrow(core.plainJson(read(path), {})).json) as Scene;
  const changes = {
    parameters: { ...scene.parameters, pace: { value: 1 } },
    dt: `pace * ${dt}`,
    // Without inertia the step does not matter, and weight does.
    ...(scene.integrator === 'static' && !scene.parameters && { gravity: [0, '-9.81 * pace'] }),
    duration: dt * Math.min(steps, Math.ceil(MOST_ELEMENT_STEPS / elements)),
  };
  // A contact length has no derivative.
  return {
    scene: JSON.stringify({ ...scene, ...changes }),
    probes: probes.filter(({ type }) => type !== 'contact_length'),
  };
}

test.each([...scenesIn('examples'), ...scenesIn('tests/gradients/scenes')])('every probe of %s', async (path) => {
  const { scene, probes } = prepare(path);
  let compared = 0;
  for (const { name, size } of probes) {
    const objectives = (size === 1 ? [name] : [`${name}.x`, `${name}.y`]).map((part) => `${part} + mean(${part})`);
    const running = Promise.all(objectives.map((objective) => inTheProgram(scene, objective)));
    const found = objectives.map((objective) => inThePage(scene, objective));
    const expected = await running;
    for (const parameter of Object.keys(expected[0])) {
      const [ours, theirs] = [found, expected].map((parts) => parts.map((slopes) => slopes[parameter]));
      if (theirs.some((slope) => typeof slope === 'string')) {
        expect(ours).toEqual(theirs);
        continue;
      }
      const length = Math.hypot(...theirs.map(Number));
      const error = Math.hypot(...ours.map((slope, i) => Number(slope) - Number(theirs[i])));
      expect(error, `${name} by ${parameter}`).toBeLessThanOrEqual(TOLERANCE * length);
      if (length > 0) compared++;
    }
  }
  expect(compared).toBeGreaterThan(0);
});

// These agree with finite differences, by `pliant grad --check`.
test.each([
  ['tendon_beam', 'tip.x', 'T', -1.813e-5],
  ['pneunet_coarse', 'curl', 'P', -2.344e-4],
])('%s: %s by %s is %s', (example, objective, parameter, slope) => {
  const found = inThePage(read(`examples/${example}.json`).toString(), objective);
  expect(Number(found[parameter]) / slope).toBeCloseTo(1, 2);
});
