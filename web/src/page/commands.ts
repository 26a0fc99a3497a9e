import {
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
import type { Design } from '../design/design';
import { lazyLoad, runOrNotify } from '../ui/notices';
import type { Shortcuts } from '../ui/shortcuts';
import { leaveField } from '../ui/typing';
import type { Viewer } from '../view/viewer';
import type { Workspace } from '../workspace/workspace';
import { acceptDrops, acceptPastes, filePicker } from './drop';
import { exportsOf } from './exports';
import { showHelp } from './help';
import { showLink } from './share';
import type { Theme } from './theme';
import type { Command, TopBar } from './top-bar';

interface Page {
  design: Design;
  workspace: Workspace;
  viewer: Viewer;
  shortcuts: Shortcuts;
  theme: Theme;
  guide: () => void;
}

/** What the top bar and its menu do, and their keys. */
export function commands({ design, workspace, viewer, shortcuts, theme, guide }: Page): TopBar {
  const files = exportsOf(design, viewer);
  const gallery = () => lazyLoad(import('./gallery'));
  const embed = () =>
    runOrNotify(lazyLoad(import('./embedding')).then(({ showEmbedding }) => showEmbedding(design, viewer)));
  const exportPage = () =>
    runOrNotify(lazyLoad(import('./web-page')).then((module) => module.exportPage(design, viewer)));
  const take = (list: File[]) =>
    runOrNotify(lazyLoad(import('../import')).then(({ takeFiles }) => takeFiles(list, { design, workspace, viewer })));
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
    [
      { label: 'Export a picture', icon: Image, run: () => runOrNotify(files.picture()) },
      { label: 'Export a video', icon: Video, run: () => runOrNotify(files.video()) },
      { label: 'Export probes as CSV', icon: Table, run: () => runOrNotify(files.probes()) },
      { label: 'Export a web page', icon: FileCode, run: exportPage },
    ],
    [
      { label: 'Light or dark', icon: SunMoon, run: () => theme.toggle() },
      { label: 'A short course', icon: GraduationCap, run: () => open('course/index.html', '_blank', 'noopener') },
      { label: 'Help and keys', icon: CircleQuestionMark, key: '?', run: help },
    ],
  ];

  acceptDrops(take);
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
    showGallery: () => runOrNotify(gallery().then(({ showGallery }) => showGallery(workspace, viewer))),
    showTemplates: () =>
      runOrNotify(gallery().then(({ showTemplates }) => showTemplates(workspace, viewer, { guide, openFile }))),
  };
}
