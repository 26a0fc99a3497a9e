import type { Plugin } from 'vite';

/**
 * As it loads, uPlot makes a number format for `navigator.language`. That throws for a language such as "C", which
 * browsers pass on from the system, and takes the whole script with it. The page is in English, so uPlot is too.
 */
export function plotsInEnglish(): Plugin {
  return {
    name: 'plots-in-english',
    // The development server would bundle it ahead, past this plugin.
    config: () => ({ optimizeDeps: { exclude: ['uplot'] } }),
    transform: (code, id) => (id.includes('/uPlot.esm.js') ? code.replace('nav.language', '"en"') : undefined),
  };
}
