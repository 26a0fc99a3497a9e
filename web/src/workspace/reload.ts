// A reload asks for the address that the page had when the reload began. An example whose first edit is kept only as
// the page goes has another by then, so that is handed on to the next page of this tab.

const KEY = 'pliant.address';

export function handOnAddress(): void {
  try {
    sessionStorage.setItem(KEY, location.hash);
  } catch {
    // With no store, no design was kept either.
  }
}

export function takeUpAddress(): void {
  try {
    const hash = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (hash && visit.type === 'reload') history.replaceState(null, '', hash);
  } catch {
    // As above.
  }
}
