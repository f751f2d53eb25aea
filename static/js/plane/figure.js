/** The plane as Plotly figures: two layers for the screen, and the same as one for export. */

import { currentMachine, currentSnapshot } from "../state/run.js";
import { isWide } from "../state/tasks.js";
import { showsVote } from "../training/pairs.js";
import { themedAxis, themedLayout, token } from "../ui/plotting.js";
import { MARGIN, visibleRange } from "./geometry.js";
import { shownTraces } from "./layers.js";
import { linearTraces } from "./linear-traces.js";
import { markTraces, overlapTraces, voteMarkTraces } from "./mark-traces.js";
import { meaningOf } from "./meaning.js";
import { fieldTraces, voteTraces } from "./model-traces.js";
import { pointTraces } from "./point-traces.js";
import { isLarge, pointSize } from "./sample.js";
import { tableTraces } from "./table-traces.js";
import { updateTraces } from "./update-traces.js";

/** @import {State} from "../state/state.js" */

const LEGEND_WIDTH = 190;

/**
 * The parts of the state on which `modelTraces` depends, besides the look of the plane.
 * @param {State} state
 * @returns {unknown[]}
 */
export const modelInputs = (state) => [
  currentSnapshot(state),
  state.ui.overlays,
  state.ui.modelHidden,
  currentMachine(state)?.line ? state.ui.selected : null,
  state.doc.view.pair,
  state.doc.view.slice,
  state.doc.columns,
  state.doc.view.slice && state.doc.points,
];

/**
 * Everything under the points.
 * @param {State} state
 * @returns {object[]}
 */
export function modelTraces(state) {
  // An overlay is another model's boundary in the plane, which means nothing in a table's views.
  const overlays = isWide(state.doc) ? [] : Object.values(state.ui.overlays).flat();
  const snapshot = currentSnapshot(state);
  const { trained } = state.run;
  if (!snapshot || !trained || state.ui.modelHidden) return overlays;
  if (isWide(state.doc)) return tableTraces(state, snapshot, trained);
  if (isWide(trained)) return overlays;
  const machine = currentMachine(state);
  const size = pointSize(state);
  if (snapshot.overlap) {
    return [...overlays, ...overlapTraces(trained, snapshot, snapshot.overlap, size)];
  }
  if (!machine || showsVote(state)) {
    return [...voteTraces(snapshot, true), ...overlays, ...voteMarkTraces(trained, snapshot, size)];
  }
  return [
    ...voteTraces(snapshot, false),
    ...fieldTraces(snapshot),
    ...overlays,
    ...markTraces(trained, snapshot, machine, size),
    ...linearTraces(state, trained, machine, size),
    ...updateTraces(state, trained, machine, size),
  ];
}

/**
 * @param {State} state
 * @param {{meta?: string, label?: object}[]} traces those on show
 * @param {boolean} withAxes only one layer need draw them
 */
export function planeLayout(state, traces, withAxes) {
  const { axes } = meaningOf(state);
  const [width, height] = state.ui.size;
  const { x, y } = visibleRange(state);
  const frame = { showgrid: false, showline: true, mirror: true, ticks: "outside", ticklen: 3 };
  /** @type {(title: string, range: number[], tickangle: number) => object} */
  const axis = (title, [low, high], tickangle) => {
    // Timestamps, or a deep zoom, have labels too long for the fixed margins.
    const long = high - low < Math.max(0.05, Math.abs(low) / 50) && { nticks: 5, tickangle };
    const drawn = themedAxis(title, { ...frame, tickcolor: token("line"), ...long });
    return { ...(withAxes ? drawn : { visible: false }), type: "linear", range: [low, high] };
  };
  return themedLayout({
    width: width + MARGIN.l + MARGIN.r,
    height: height + MARGIN.t + MARGIN.b,
    font: { ...themedLayout().font, size: isLarge(state.ui.size) ? 13 : 11 },
    margin: { ...MARGIN, autoexpand: false },
    xaxis: axis(axes[0], x, 0),
    yaxis: axis(axes[1], y, -90),
    annotations: traces.flatMap(({ label }) => label ?? []),
  });
}

/**
 * All that is drawn, with a legend, as one figure that stands on its own.
 * @param {State} state
 * @returns {{data: object[], layout: Record<string, any>}}
 */
export function planeFigure(state) {
  const [width, height] = state.ui.size;
  const margin = { l: 64, r: LEGEND_WIDTH, t: 16, b: 48, autoexpand: false };
  const points = pointTraces(state).map((trace) => ({ ...trace, legendrank: 1 }));
  const data = shownTraces([...modelTraces(state), ...points], state);
  return {
    data,
    layout: {
      ...planeLayout(state, data, true),
      width: width + margin.l + margin.r,
      height: height + margin.t + margin.b,
      margin,
      paper_bgcolor: token("surface"),
      showlegend: true,
      legend: { traceorder: "normal", font: { color: token("ink") } },
    },
  };
}
