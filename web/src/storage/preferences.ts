import { browserStore } from './library';

type Preference = 'theme' | 'guide' | 'server' | 'token';

export function preference(name: Preference): string | undefined {
  return browserStore()?.getItem(`pliant.${name}`) ?? undefined;
}

export function setPreference(name: Preference, value: string): void {
  try {
    browserStore()?.setItem(`pliant.${name}`, value);
  } catch {
    // A full store forgets it, which costs a click.
  }
}
