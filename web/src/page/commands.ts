import {
  AudioWaveform,
  CircleQuestionMark,
  CodeXml,
  Download,
  FileCode,
  FolderOpen,
  GraduationCap,
  Image,
  Link,
  SunMoon,
  Table,
  Video,
} from 'lucide';
import { lazyLoad, runOrNotify } from '../ui/notices';
import { leaveField } from '../ui/typing';
import { acceptDrops, acceptPastes, areMeasurements, filePicker } from './drop';
import { exportsOf } from './exports';
import { showHelp } from './help';
import type { Page } from './page';
import { showLink } from './share';
import type { Command, TopBar } from './top-bar';

/** What the top bar and its menu do, and their keys. */
export function commands(
  page: Page,
  toggleTheme: () => void,
  guide: () => void,
  measure: (files: File[]) => void,
): TopBar {
  const { design, workspace, shortcuts } = page;
  const files = exportsOf(page);
  const gallery = () => lazyLoad(import('./gallery'));
  const embed = () => runOrNotify(lazyLoad(import('./embedding')).then(({ showEmbedding }) => showEmbedding(page)));
  const exportPage = () => runOrNotify(lazyLoad(import('./web-page')).then((module) => module.exportPage(page)));
  const modes = () =>
    runOrNotify(lazyLoad(import('../modes/dialog')).then(({ ModesDialog }) => new ModesDialog(page).find()));
  const take = (list: File[]) =>
    runOrNotify(lazyLoad(import('../import')).then(({ takeFiles }) => takeFiles(list, page)));
  const openFile = filePicker(take);
  const share = () => runOrNotify(workspace.link().then((link) => showLink(link, design.preview !== undefined, embed)));
  const help = () => showHelp(shortcuts, guide);
  const save = () => {
    leaveField();
    files.scene();
  };

  const menu: Command[][] = [
    [
      { label: 'Open a file', icon: FolderOpen, key: 'Mod+O', run: openFile },
      { label: 'Save as a file', icon: Download, key: 'Mod+S', run: save },
      { label: 'Share a link', icon: Link, run: share },
      { label: 'Embed in a page', icon: CodeXml, run: embed },
    ],
    [{ label: 'Vibration and buckling', icon: AudioWaveform, run: modes }],
    [
      { label: 'Export a picture', icon: Image, run: () => runOrNotify(files.picture()) },
      { label: 'Export a video', icon: Video, run: () => runOrNotify(files.video()) },
      { label: 'Export probes as CSV', icon: Table, run: () => runOrNotify(files.probes()) },
      { label: 'Export a web page', icon: FileCode, run: exportPage },
    ],
    [
      { label: 'Light or dark', icon: SunMoon, run: toggleTheme },
      { label: 'A short course', icon: GraduationCap, run: () => open('course/index.html', '_blank', 'noopener') },
      { label: 'Help and keys', icon: CircleQuestionMark, key: '?', run: help },
    ],
  ];

  acceptDrops((list, target) => (areMeasurements(list, target) ? measure : take)(list));
  acceptPastes(take);
  shortcuts.add(
    { group: 'Design', keys: ['Mod+Z'], label: 'Undo', repeats: true, run: () => design.undo() },
    { group: 'Design', keys: ['Mod+Shift+Z', 'Mod+Y'], label: 'Redo', repeats: true, run: () => design.redo() },
    ...menu.flat().flatMap(({ key, label, run }) => (key ? [{ group: 'Design', keys: [key], label, run }] : [])),
  );

  return {
    design,
    autosave: workspace.autosave,
    menu,
    share,
    help,
    showGallery: () => runOrNotify(gallery().then(({ showGallery }) => showGallery(page))),
    showTemplates: () => runOrNotify(gallery().then(({ showTemplates }) => showTemplates(page, { guide, openFile }))),
  };
}
