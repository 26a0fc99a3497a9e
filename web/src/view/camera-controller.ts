import type { Run } from '../engine/protocol';
import type { Box, Point } from '../math/geometry';
import type { Camera, View } from './camera';

/**
 * Decides who moves a camera. It follows the bodies until the user moves it, and stands still while they edit or pull
 * a body. After watching a run, they find the view in which they were editing.
 */
export class CameraController {
  private movedByUser = false;
  private editing = false;
  private editingView: View | undefined;

  constructor(private readonly camera: Camera) {}

  /** The first view of a scene. */
  restart(runs: readonly Run[]): void {
    this.camera.reset();
    this.camera.follow(runs);
    this.movedByUser = false;
    this.editingView = undefined;
  }

  move(from: Point, to: Point, factor: number): void {
    this.camera.move(from, to, factor);
    this.movedByUser = true;
    this.editingView = undefined;
  }

  /** From there it follows again. */
  fit(box: Box | undefined): void {
    if (box) this.camera.place(this.camera.viewOf(box));
    else this.camera.reset();
    this.movedByUser = false;
  }

  update(runs: readonly Run[], editing: boolean, pulling: boolean): void {
    const { camera } = this;
    if (editing && !this.editing) camera.place(this.editingView);
    if (this.editing && !editing) {
      this.editingView = camera.view;
      this.movedByUser = false;
    }
    this.editing = editing;

    if (editing || pulling) camera.place();
    else if (!camera.following && !this.movedByUser) camera.resume();
    camera.follow(runs);
  }
}
