// A reload requests the address that the page had when it began. If an example's first edit is saved only on unload,
// the address changes after that, so it is passed to the tab's next page through sessionStorage.

const KEY = 'pliant.address';

export function saveAddress(): void {
  try {
    sessionStorage.setItem(KEY, location.hash);
  } catch {
    // With no store, no design was kept either.
  }
}

export function restoreAddress(): void {
  try {
    const hash = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (hash && visit.type === 'reload') history.replaceState(null, '', hash);
  } catch {
    // As above.
  }
}
