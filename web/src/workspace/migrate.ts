import type { Design } from '../design/design';
import { migrated } from '../design/migration';
import { FORMAT } from '../design/scene';
import { withRetries } from '../engine/problem';
import type { Engine } from '../engine/protocol';
import { counted } from '../math/units';
import { notify } from '../ui/notices';

const MOST_WARNINGS = 3;

export function showWarnings(warnings: string[]): void {
  const more = warnings.length - MOST_WARNINGS;
  const rest = more > 0 ? [`So it is with ${counted(more, 'other value')}.`] : [];
  if (warnings.length > 0) notify([...warnings.slice(0, MOST_WARNINGS), ...rest].join(' '), 'progress');
}

/** Puts a design of an earlier format into the present one, however it came. The run reports any that cannot be. */
export function keepMigrated(design: Design, engine: Engine): void {
  async function migrate(old: string): Promise<void> {
    const { text, warnings } = await withRetries(() => migrated(engine, old));
    if (design.text !== old || text === old) return;
    design.migrate(text);
    showWarnings(warnings);
  }
  design.subscribe((change) => {
    const isNewText = (change === 'load' || change === 'edit') && !design.broken;
    if (isNewText && design.scene.pliant !== FORMAT) migrate(design.text).catch(() => undefined);
  });
}
