/** The plot's layers, which the legend switches and the terms light up. */

/** @import {State} from "../state/state.js" */

const DIMMED = 0.14;
const HEAVIER = 1.7;

/**
 * In the order of a lecture. `roles` are the traces' `meta`; a trace of any other role is a layer of
 * its own. A `title` stands in the legend for the names of all the layer's traces.
 * @type {Record<string, {roles: string[], term?: string, title?: string}>}
 */
export const LAYERS = {
  points: { roles: ["train"], term: "train" },
  test: { roles: ["test", "key"], term: "test" },
  boundary: { roles: ["boundary", "shading", "vote", "curve"], term: "boundary" },
  margins: { roles: ["margins", "tube"], term: "margin" },
  support: { roles: ["free", "at-bound", "support"], term: "support", title: "Support vectors" },
  outliers: { roles: ["outlier"], term: "outlier" },
  slack: { roles: ["slack", "slack-above", "slack-below", "chosen-slack"], term: "slack" },
  kkt: { roles: ["violator"], term: "kkt" },
  update: { roles: ["visited", "push", "moved"] },
};

/** @param {{meta?: string}} trace */
export const layerOf = ({ meta = "overlay" }) =>
  Object.keys(LAYERS).find((name) => LAYERS[name].roles.includes(meta)) ?? meta;

/**
 * The traces whose layers are switched on.
 * @template {object} Trace
 * @param {Trace[]} traces
 * @param {State} state
 */
export const shownTraces = (traces, { doc }) =>
  traces.filter((trace) => !doc.view.hidden.includes(layerOf(trace)));

/**
 * While a term is explained, all that it does not name fades.
 * @param {{meta?: string, opacity?: number}[]} traces
 * @param {State} state
 */
export const litTraces = (traces, { ui: { lit } }) =>
  traces.map((trace) =>
    !lit || lit.includes(layerOf(trace)) ? trace : { ...trace, opacity: DIMMED },
  );

/**
 * On the projector, lines must carry to the back of a hall.
 * @param {{meta?: string, line?: {width?: number}}[]} traces
 * @param {State} state
 */
export const weightedTraces = (traces, { doc }) =>
  traces.map((trace) =>
    doc.view.projector && trace.line?.width
      ? { ...trace, line: { ...trace.line, width: trace.line.width * HEAVIER } }
      : trace,
  );
