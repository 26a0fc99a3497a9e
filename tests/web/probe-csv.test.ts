import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { hostEngine } from '../../web/src/engine/host';
import { Player } from '../../web/src/player/player';
import { probeCsv } from '../../web/src/plots/csv';
import { EVERY_KIND, loadCore, loadReaders, read, repositoryPath } from '../wasm/support';

test.each([{}, { depth: '10 mm' }])('the page’s probes are those of pliant run --csv, with %j', async (settings) => {
  const whole = JSON.parse(read(EVERY_KIND).toString()) as {
    bodies: { name: string }[];
    actuators: { name: string; type: string }[];
  };
  const body = whole.bodies[0].name;
  const actuator = (wanted: string) => whole.actuators.find(({ type }) => type === wanted)?.name;
  const probes = [
    ...['position', 'velocity', 'angle', 'max_stress', 'max_strain'].map((type) => ({ name: type, type, body })),
    { name: 'area', type: 'chamber_area', actuator: actuator('pressure') },
    { name: 'pull', type: 'tension', actuator: actuator('tendon') },
  ];
  const states = { path: { rate: 'abs(velocity.x)' } };
  const scene = JSON.stringify({ ...whole, dt: '1 ms / 3', duration: '2 ms', probes, states, ...settings });
  const folder = mkdtempSync(join(tmpdir(), 'pliant-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'scene.json'), scene);
  execFileSync(repositoryPath('build/bin/pliant'), ['run', 'scene.json', '--csv', 'probes.csv'], {
    cwd: folder,
    stdio: 'pipe',
  });

  const player = new Player(hostEngine(Promise.resolve(await loadCore())));
  player.open(scene);
  for (let step = 0; step < 6; step++) player.step();
  await setImmediate();
  const csv = probeCsv(await loadReaders(), player);
  expect(csv).toBe(readFileSync(join(folder, 'probes.csv'), 'utf8'));
  expect(csv).toContain(`max_strain (1),area (m^2),pull (${'depth' in settings ? 'N' : 'N/m'}),path (m)`);
});

test('the page writes numbers that read back to the same bits, and text that stays text', async () => {
  const numbers = [0.1 + 0.2, 1 / 3, -2e-4, 1.2e-4, 1e6, 2e15, -0, Number.MAX_VALUE, NaN];
  expect((await loadReaders()).resultCsv([], [], [numbers, ['=A1', '007', 'a;"b"']])).toContain(
    '\n0.30000000000000004,0.3333333333333333,-2e-04,0.00012,1000000,2e+15,-0,1.7976931348623157e+308,\n' +
      `'=A1,'007,"a;""b"""\n`,
  );
});
