import type { Readers } from 'pliant-files';
import { orThrow } from '../engine/core';
import { tracedIn } from '../engine/quantities';
import type { Player } from '../player/player';

/** The probes and states of the run so far, as `pliant run --csv` writes them. A sweep's variants follow one another. */
export function probeCsv(core: Readers, { recording, setup }: Player): string {
  const traced = recording ? tracedIn(recording.layouts[0]) : [];
  if (!recording || traced.length === 0) throw new Error('The scene has no probes. Add one, and play it.');
  const { histories } = recording;
  const sweep = histories.length > 1 ? setup?.sweep : undefined;
  const runs = histories.map((history) => [history.times, ...traced.flatMap((each) => history.valuesOf(each))]);
  const [times, ...columns] = runs[0].map((_, column) => runs.flatMap((run) => run[column]));
  const swept = sweep && { name: sweep.name, values: runs.flatMap(([own], i) => own.map(() => sweep.values[i])) };
  return orThrow(core.probeCsv(traced, times, columns, swept));
}
