import { preference, setPreference } from '../storage/preferences';

const system = matchMedia('(prefers-color-scheme: dark)');
const ofSystem = () => (system.matches ? 'dark' : 'light');

/** Light or dark: the system's, unless the other was chosen. */
export class Theme {
  private choice = preference('theme');

  constructor(private readonly onChange: (dark: boolean) => void) {
    system.addEventListener('change', () => this.apply());
    this.apply();
  }

  get dark(): boolean {
    return (this.choice === 'dark' || this.choice === 'light' ? this.choice : ofSystem()) === 'dark';
  }

  toggle(): void {
    const wanted = this.dark ? 'light' : 'dark';
    this.choice = wanted === ofSystem() ? 'system' : wanted;
    setPreference('theme', this.choice);
    this.apply();
  }

  private apply(): void {
    document.documentElement.dataset.theme = this.dark ? 'dark' : 'light';
    this.onChange(this.dark);
  }
}
