import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { EVERY_KIND, hashOf, loadCore, read, runNatively } from './support';

const core = await loadCore();
const folder = mkdtempSync(join(tmpdir(), 'pliant-'));
afterAll(() => {
  rmSync(folder, { recursive: true });
});

test.each([
  ['pncg', 'double'],
  ['pncg', 'single'],
  ['auto', 'single'],
])('%s in %s precision ends with the bits of the native program', (method, precision) => {
  const scene = JSON.stringify({
    ...(JSON.parse(read(EVERY_KIND).toString()) as object),
    solver: { method, precision, max_iterations: 30 },
  });
  const path = join(folder, `${method}-${precision}.json`);
  writeFileSync(path, scene);
  expect(hashOf(core, scene)).toBe(runNatively(path).state_hash);
});
