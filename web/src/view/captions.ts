import { toDigits, unitOf, withUnit } from '../math/units';
import type { Player } from '../player/player';

/** Such as "P = 12 kPa", for each variant on show. None without a sweep. */
export function sweepCaptions({ setup, recording }: Player): string[] {
  const sweep = setup?.sweep;
  if (!sweep || recording?.layouts.length !== sweep.values.length) return [];
  const unit = unitOf(recording.layouts[0].parameters.find(({ name }) => name === sweep.name));
  const show = (value: number) => withUnit(toDigits(value / unit.size, 6), unit);
  return sweep.values.map((value) => `${sweep.name} = ${show(value)}`);
}
