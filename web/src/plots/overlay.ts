import type { Chart, Curve } from './curves';

/** What lies over the playground's plots. The Fit tab puts its measurements here, once it is fetched. */
export const overlay: { curvesOver: (chart: Chart) => Curve[] } = { curvesOver: () => [] };
