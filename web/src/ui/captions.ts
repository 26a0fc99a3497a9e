import type { Player } from '../player/player';
import { namedUnit, signed, withUnit } from './units';

/** Such as "P = 12 kPa", for each variant on show. None without a sweep. */
export function sweepCaptions({ take, recording }: Player): string[] {
  const sweep = take?.sweep;
  if (!sweep || recording?.layouts.length !== sweep.values.length) return [];
  const unit = namedUnit(recording.layouts[0].parameters.find(({ name }) => name === sweep.name)?.unit ?? '');
  const show = (value: number) => withUnit(signed(String(Number((value / unit.size).toPrecision(6)))), unit);
  return sweep.values.map((value) => `${sweep.name} = ${show(value)}`);
}
