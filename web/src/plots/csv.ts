import type { Probe } from 'pliant-wasm';
import type { Player } from '../player/player';
import { AXES } from './curves';

/** Such as "tip.x (m)" and "area (m^2)". Names are identifiers, so none can be taken for a formula or needs quoting. */
function headingsOf({ name, size, unit }: Probe): string[] {
  const names = size > 1 ? AXES.map((axis) => `${name}.${axis}`) : [name];
  return names.map((each) => `${each} (${unit.replace('²', '^2') || '1'})`);
}

/**
 * The probes of the run so far, as `pliant run --csv` writes them: in SI, with a row for the start and for each step.
 * A sweep's variants follow one another, with its parameter in the first column.
 */
export function probeCsv({ recording, setup }: Player): string {
  if (!recording?.histories[0].probes.length) throw new Error('The scene has no probes. Add one, and play it.');
  const { histories } = recording;
  const sweep = histories.length > 1 ? setup?.sweep : undefined;
  const headings = [...(sweep ? [sweep.name] : []), 't (s)', ...histories[0].probes.flatMap(headingsOf)];
  const rows = histories.flatMap((history, variant) => {
    const times = history.times.map((time) => Number(time.toPrecision(12)));
    const columns = [times, ...history.probes.flatMap((probe) => history.valuesOf(probe))];
    const lead = sweep ? [sweep.values[variant]] : [];
    return times.map((_, row) => [...lead, ...columns.map((column) => column[row])]);
  });
  return [headings, ...rows].map((row) => `${row.join()}\n`).join('');
}
