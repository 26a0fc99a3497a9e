import { tidy } from '../math/units';
import type { Player } from '../player/player';
import { AXES } from './curves';

/**
 * The probes of the run so far, in SI, with a row for each step. A sweep's variants follow one another, with its
 * parameter in the first column. Names are identifiers, so none can be taken for a formula or needs quoting.
 */
export function probeCsv({ recording, take }: Player): string {
  if (!recording?.traces[0].probes.length) throw new Error('The scene has no probes. Add one, and play it.');
  const { traces } = recording;
  const sweep = traces.length > 1 ? take?.sweep : undefined;
  const names = traces[0].probes.flatMap(({ name, size }) => (size > 1 ? AXES.map((axis) => `${name}.${axis}`) : name));
  const rows = traces.flatMap((trace, variant) => {
    const columns = [trace.times.map(tidy), ...trace.probes.flatMap((probe) => trace.valuesOf(probe))];
    const lead = sweep ? [sweep.values[variant]] : [];
    return trace.times.map((_, row) => [...lead, ...columns.map((column) => column[row])]);
  });
  return [[...(sweep ? [sweep.name] : []), 't', ...names], ...rows].map((row) => `${row.join()}\n`).join('');
}
