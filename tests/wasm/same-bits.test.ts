import { expect, test } from 'vitest';
import { orThrow } from '../../web/src/engine/core';
import { askProgram, EVERY_KIND, loadCore, read, repositoryPath, runNatively, scenesIn } from './support';

const core = await loadCore();
const exampleFiles = scenesIn('examples');

function run(path: string, parameters: Record<string, number> = {}) {
  const simulation = orThrow(core.simulate(read(path), parameters));
  orThrow(simulation.run());
  const probes = orThrow(simulation.layout()).probes.map(({ name, size }) => {
    const value = orThrow(simulation.probe(name));
    return [name, size === 1 ? value[0] : [...value]] as const;
  });
  const { steps, iterations } = simulation.statistics();
  const result = { steps, iterations, state_hash: simulation.stateHash(), probes: Object.fromEntries(probes) };
  simulation.delete();
  return result;
}

test('the gallery is found', () => {
  expect(exampleFiles).toContain('examples/pneunet.json');
});

test.each([...exampleFiles, EVERY_KIND])('%s ends with the bits of the native program', async (path) => {
  const native = askProgram('run', repositoryPath(path));
  const found = run(path);
  expect(await native).toMatchObject(found);
});

test('a parameter does what --set does', () => {
  const path = 'examples/tendon_beam.json';
  const changed = run(path, { T: 35.5 });
  expect(runNatively(path, '--set', 'T=35.5')).toMatchObject(changed);
  expect(changed.state_hash).not.toBe(run(path).state_hash);
});
