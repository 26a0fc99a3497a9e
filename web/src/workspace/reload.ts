// A reload requests the address that the page had when it began. If an example's first edit is saved only on unload,
// the address changes after that, so it is passed to the tab's next page through sessionStorage.

import { attempt } from '../attempt';

const KEY = 'pliant.address';

export function saveAddress(): void {
  // With no store, no design was kept either.
  attempt(() => sessionStorage.setItem(KEY, location.hash));
}

export function restoreAddress(): void {
  attempt(() => {
    const hash = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (hash && visit.type === 'reload') history.replaceState(null, '', hash);
  });
}
