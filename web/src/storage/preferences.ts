import { attempt } from '../attempt';
import { browserStore } from './library';

type Preference = 'theme' | 'guide' | 'server' | 'token';

export function preference(name: Preference): string | undefined {
  return browserStore()?.getItem(`pliant.${name}`) ?? undefined;
}

export function setPreference(name: Preference, value: string): void {
  // If storage is full the preference is not saved, which is harmless.
  attempt(() => browserStore()?.setItem(`pliant.${name}`, value));
}
