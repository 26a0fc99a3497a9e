import { formatJson } from '../design/format';
import { getIn, setIn } from '../design/path';
import type { Scene } from '../design/scene';
import { valuePath } from '../design/sliders';
import type { Engine } from '../engine/protocol';
import type { Page } from '../page/page';
import { showWarnings } from '../workspace/migrate';
import { type Job, type Result, variedIn } from './job';

/** Re-simulates a batch result on the stage. Runs are deterministic, so the parameter values are all it needs. */
export class Replay {
  /** The hash at the end of the run on show, once it has come that far. */
  private hash: string | undefined;

  constructor(
    private readonly page: Page,
    private readonly engine: Engine,
    changed: () => void,
  ) {
    const { player } = page.viewer;
    player.subscribe(() => {
      const hash = player.run?.frame.hash;
      if (hash === this.hash) return;
      this.hash = hash;
      changed();
    });
  }

  /**
   * If the job is of the open design, as it is or as it was, the result is a preview, which costs no edit and no Undo. Any
   * other scene opens as a design of its own.
   */
  async play(source: Scene, job: Job, result: Result): Promise<void> {
    const { design, viewer, workspace } = this.page;
    const values = variedIn(job, result);
    // The core writes each value so that it reads back to the last bit, and a job may be of an earlier format.
    const { json, warnings } = await this.engine.call('plainJson', { scene: JSON.stringify(source), values });
    const wanted = JSON.parse(json) as Scene;
    const withValues = (scene: Scene) =>
      Object.keys(values).reduce(
        (next, name) => setIn(next, valuePath(next, name), getIn(wanted, valuePath(wanted, name))),
        scene,
      );
    const text = JSON.stringify(wanted);
    const gives = (scene: Scene) => JSON.stringify(withValues(scene)) === text;
    const base = design.broken ? undefined : [design.scene, ...design.history].find(gives);
    if (!base) {
      workspace.openUnsaved(formatJson(wanted));
      showWarnings(warnings);
      return;
    }
    const note = base === design.scene ? undefined : 'Without your later edits';
    design.showPreview(withValues(base), `Design ${result.index} of the batch`, note);
    viewer.player.play();
  }

  hasMatched({ state_hash }: Result): boolean {
    return state_hash === this.hash;
  }
}
