import { Dialog } from '../ui/dialog';
import type { Viewer } from '../view/viewer';

/** A dialog behind which the run rests, and leaves the processor to the dialog's own pictures. */
export function openOver({ player }: Viewer, title: string, className: string): Dialog {
  const dialog = new Dialog(title, className);
  if (player.playing) void dialog.closed.then(() => player.play());
  player.pause();
  return dialog;
}
