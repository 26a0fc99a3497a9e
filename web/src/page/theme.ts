import { preference, setPreference } from '../storage/preferences';
import { dark, light } from '../view/palette';
import type { Viewer } from '../view/viewer';

const system = matchMedia('(prefers-color-scheme: dark)');
const ofSystem = () => (system.matches ? 'dark' : 'light');

/** Light or dark: the system's, unless the other was chosen. Returns the function that switches. */
export function followTheme(viewer: Viewer): () => void {
  let choice = preference('theme');
  function apply(): void {
    const theme = choice === 'dark' || choice === 'light' ? choice : ofSystem();
    document.documentElement.dataset.theme = theme;
    viewer.palette = theme === 'dark' ? dark : light;
  }
  system.addEventListener('change', apply);
  apply();

  return () => {
    const wanted = viewer.palette === dark ? 'light' : 'dark';
    choice = wanted === ofSystem() ? 'system' : wanted;
    setPreference('theme', choice);
    apply();
  };
}
