// Plotly, in the two bundles of lib/hosts/plotly_script.py. Each host fetches them in its own way.

export const CONFIG = { displayModeBar: false, showSendToCloud: false, staticPlot: true };

let importBundle;
const bundles = {};

/** `loader` takes a bundle's file name, and promises that module. */
export function usePlotly(loader) {
  importBundle = loader;
}

/** Promises a Plotly that can draw these traces. */
export async function plotlyFor(traces) {
  const name = traces.some(({ type }) => type === "surface") ? "plotly-3d.js" : "plotly-2d.js";
  bundles[name] ??= importBundle(name);
  return (await bundles[name]).default;
}

let queue = Promise.resolve();

/** Runs drawing jobs one at a time, and lets the browser handle input between them. */
export function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(reportError).then(() => window.scheduler?.yield?.());
  return done;
}
