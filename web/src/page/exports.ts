import { titleOf } from '../design/scene';
import { tracedIn } from '../engine/quantities';
import { fileName, offerDownload } from '../storage/files';
import { lazyLoad, notify } from '../ui/notices';
import { pictureFile } from '../view/export';
import type { Page } from './page';

/** The files that the page can give. */
export function exportsOf({ design, viewer }: Page) {
  function give(content: Blob, extension: string, note = ''): void {
    const name = fileName(titleOf(design.scene), extension);
    offerDownload(content, name);
    notify(`Downloaded ${name}.${note}`);
  }

  return {
    scene() {
      const note = design.preview && ' It holds your design, and not the preview.';
      give(new Blob([design.text], { type: 'application/json' }), 'json', note);
    },
    picture: async () => give(await pictureFile(viewer), 'png'),
    async video() {
      const { videoFile } = await lazyLoad(import('../view/video'));
      const file = await videoFile(viewer, (share) =>
        notify(`Recording the video: ${Math.round(100 * share)} %`, 'progress'),
      );
      give(file, file.type.includes('mp4') ? 'mp4' : 'webm');
    },
    async probes() {
      if (!viewer.layout || tracedIn(viewer.layout).length === 0)
        throw new Error('This design has no probes. Place one with the probe tool.');
      const parts = Promise.all([import('../plots/csv'), import('../import/readers')]);
      const [{ probeCsv }, { loadReaders }] = await lazyLoad(parts);
      give(new Blob([probeCsv(await loadReaders(), viewer.player)], { type: 'text/csv' }), 'csv');
    },
  };
}
