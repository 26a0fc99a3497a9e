import type { Design } from '../design/design';
import { formatJson } from '../design/format';
import type { Scene } from '../design/scene';
import type { Player } from '../player/player';
import type { Workspace } from '../workspace/workspace';
import { type Job, type Result, withValues } from './job';

/** Re-simulates a batch result on the stage. Runs are deterministic, so the parameter values are all it needs. */
export class Replay {
  /** The hash at the end of the run on show, once it has come that far. */
  private hash: string | undefined;

  constructor(
    private readonly design: Design,
    private readonly player: Player,
    private readonly workspace: Workspace,
    changed: () => void,
  ) {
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
  play(source: Scene, job: Job, result: Result): void {
    const { design, player } = this;
    const wanted = withValues(source, job, result);
    const text = JSON.stringify(wanted);
    const gives = (scene: Scene) => JSON.stringify(withValues(scene, job, result)) === text;
    const base = design.broken ? undefined : [design.scene, ...design.history].find(gives);
    if (!base) {
      this.workspace.openUnsaved(formatJson(wanted));
      return;
    }
    const note = base === design.scene ? undefined : 'Without your later edits';
    design.showPreview(withValues(base, job, result), `Design ${result.index} of the batch`, note);
    player.play();
  }

  hasMatched({ state_hash }: Result): boolean {
    return state_hash === this.hash;
  }
}
