import type { Readers } from 'pliant-files';
import { orThrow } from '../engine/core';
import { numberColumns } from './columns';
import type { Result } from './job';

/** As `pliant batch` writes it, but for the checksum, which serves only its --resume. */
export function resultCsv(core: Readers, parameters: string[], results: readonly Result[]): string {
  const columns = numberColumns(parameters, results);
  const probes = columns.filter(({ isProbe }) => isProbe).map(({ name }) => name);
  const rows = results.map((result) => {
    const { index, scene, steps, unconverged_steps, state_hash, status } = result;
    const numbers = columns.map(({ read }) => read(result) ?? NaN);
    return [index, scene, ...numbers, steps, unconverged_steps, state_hash ?? '', status];
  });
  return orThrow(core.resultCsv(parameters, probes, rows));
}
