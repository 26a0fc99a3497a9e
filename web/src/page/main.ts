import { Design } from '../design/design';
import { Shortcuts } from '../ui/shortcuts';
import { dark, light } from '../view/palette';
import { download, examples } from './gallery';
import { mountStage } from './stage';

const design = new Design();
const shortcuts = new Shortcuts();
const { player, viewer } = mountStage(shortcuts);

design.subscribe((change) => {
  if (change === 'select') return;
  player.open(design.text);
  player.play();
});

shortcuts.add(
  { group: 'Edit', keys: ['Mod+Z'], label: 'Undo', repeats: true, run: () => design.undo() },
  { group: 'Edit', keys: ['Mod+Shift+Z', 'Mod+Y'], label: 'Redo', repeats: true, run: () => design.redo() },
);
addEventListener('keydown', shortcuts.handle);

const isDark = matchMedia('(prefers-color-scheme: dark)').matches;
document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
viewer.palette = isDark ? dark : light;

async function showExample(): Promise<void> {
  const example = examples.find(({ name }) => location.hash === `#${name}`) ?? examples[0];
  design.load(new TextDecoder().decode(await download(example)));
}

addEventListener('hashchange', () => void showExample());
void showExample();
