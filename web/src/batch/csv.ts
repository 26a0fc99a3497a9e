// Results as native/study/result_csv.cpp writes them, but for the checksum, which serves only `pliant batch --resume`.

import { numberColumns } from './columns';
import type { Result } from './job';

const LEADING = ['index', 'scene'];
const TRAILING = ['steps', 'unconverged_steps', 'state_hash', 'status'];

/** As std::to_chars: the shorter of the two notations, with an exponent of two digits at least. */
function numberCell(value: number | undefined): string {
  if (value === undefined || !Number.isFinite(value)) return '';
  const plain = Object.is(value, -0) ? '-0' : String(value);
  if (Number.isInteger(value) && Math.abs(value) < 1e15) return plain;
  const scientific = value.toExponential().replace(/[+-](?=\d$)/, '$&0');
  return plain.includes('e') || scientific.length < plain.length ? scientific : plain;
}

/** A spreadsheet would take some hashes for numbers. Names are identifiers, and a status starts with a word. */
const hashCell = (hash: string) => (/^\d+(e\d{1,3})?$/.test(hash) ? `'${hash}` : hash);

const quoted = (cell: string) => (/[,;\t"\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** The lines of the file. */
export function resultCsv(parameters: string[], results: readonly Result[]): string[] {
  const columns = numberColumns(parameters, results);
  const taken = new Set([...LEADING, ...TRAILING, 'checksum']);
  const names = columns.map(({ name, isProbe }) => {
    while (taken.has(name)) name += isProbe ? '_probe' : '_parameter';
    taken.add(name);
    return name;
  });
  const rows = results.map((result) => [
    result.index,
    result.scene,
    ...columns.map(({ read }) => numberCell(read(result))),
    result.steps,
    result.unconverged_steps,
    hashCell(result.state_hash ?? ''),
    quoted(result.status),
  ]);
  return [[...LEADING, ...names, ...TRAILING], ...rows].map((row) => `${row.join()}\n`);
}
