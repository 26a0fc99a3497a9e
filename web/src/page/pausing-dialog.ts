import { Dialog } from '../ui/dialog';
import type { Viewer } from '../view/viewer';

/** Opens a dialog and pauses the run until it closes, to leave the processor to the dialog's own pictures. */
export function openPausing({ player }: Viewer, title: string, className: string): Dialog {
  const dialog = new Dialog(title, className);
  if (player.playing) void dialog.closed.then(() => player.play());
  player.pause();
  return dialog;
}
