/**
 * The run's history: primal and dual closing on each other, and KKT satisfaction. A chart is drawn
 * once for a run, and a curtain drawn back over it keeps it in step with the timeline.
 */

import { offerFigure } from "../share/figures.js";
import { frameIndex } from "../state/run.js";
import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import {
  PLOT_CONFIG,
  Plotly,
  themedAxis,
  themedLayout,
  token,
  translucent,
} from "../ui/plotting.js";
import { watchFrames, watchTab } from "../ui/schedule.js";

/**
 * @import {Machine, Snapshot} from "../training/answer.js"
 * @typedef {(history: Machine[]) => {traces: object[], yaxis: object}} Series
 */

const MARGIN = { l: 38, r: 8, t: 6, b: 18, autoexpand: false };
const CONFIG = { ...PLOT_CONFIG, staticPlot: true, responsive: false };

/** @type {(role: string, y: (number | null)[], colour: string) => object} */
const curve = (role, y, colour) => ({
  type: "scatter",
  mode: y.length > 1 ? "lines" : "markers",
  meta: role,
  y,
  line: { color: token(colour), width: 2 },
});

/** @type {Series} */
export function objectiveSeries(history) {
  const last = history.at(-1);
  // The first primal values can be thousands of times the optimum, and would flatten the rest.
  const highest = Math.max(...history.map(({ primal, dual }) => primal ?? dual));
  const top = Math.min(1.1 * highest, 2.5 * (last?.primal ?? last?.dual ?? 0)) || 1;
  // Only the one-class objective is negative.
  const bottom = Math.min(0, 2 * (last?.dual ?? 0));
  const between = { fill: "tonexty", fillcolor: translucent(token("muted"), 0.12) };
  return {
    traces: [
      curve(
        "dual",
        history.map(({ dual }) => dual),
        "accent",
      ),
      {
        ...curve(
          "primal",
          history.map(({ primal }) => primal),
          "ink",
        ),
        ...between,
      },
    ],
    yaxis: { range: bottom < 0 ? [bottom, 0] : [0, top], nticks: 4, exponentformat: "SI" },
  };
}

/** @type {Series} */
export function kktSeries(history) {
  const shares = history.map(({ kkt_satisfied }) => kkt_satisfied);
  const under = { fill: "tozeroy", fillcolor: translucent(token("good"), 0.1) };
  return {
    traces: [{ ...curve("kkt", shares, "good"), ...under }],
    yaxis: { range: [0, 1.05], tickvals: [0, 0.5, 1], tickformat: ".0%" },
  };
}

/**
 * Frames are evenly spaced, as on the timeline, and labelled with their steps or whole epochs.
 * @param {Snapshot[]} frames
 */
function stepAxis(frames) {
  const last = frames.length - 1;
  // Many frames can share an epoch, and its tick goes on the first of them.
  const steps = new Set([0, 0.3, 0.6, 0.9].map((at) => frames[Math.round(at * last)].step));
  const tickvals = [...steps].map((step) => frames.findIndex((frame) => frame.step === step));
  const ticktext = [...steps].map((step) => formatCount(step));
  return themedAxis("", { range: [0, Math.max(1, last)], tickvals, ticktext, showgrid: false });
}

/**
 * @param {string} id
 * @param {string} description
 * @param {Series} series
 */
export function chart(id, description, series) {
  const title = series === kktSeries ? "KKT over the run" : "Objective over the run";
  const plot = el("div", { id, class: "plot", role: "img", "aria-label": description });
  offerFigure({ name: id, title, element: plot });
  const curtain = el("div", { class: "curtain" });
  const inset = `0 ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`;
  const note = el("p", { class: "hint" }, "Press Train SVM to record the run.");
  const element = el(
    "div",
    { class: "chart" },
    plot,
    el("div", { class: "window", style: `inset: ${inset}` }, curtain, note),
  );

  new ResizeObserver(() => {
    if (plot.hasChildNodes() && plot.clientWidth > 0) Plotly.relayout(plot, { autosize: true });
  }).observe(plot);
  watchTab(
    "report",
    ({ run, ui }) => [run.frames.length > 0 && run.frames, ui.dark],
    (_, { run }) => {
      const frames = run.frames.filter(({ machines }) => machines.length > 0);
      if (frames.length === 0) return;
      const { traces, yaxis } = series(
        frames.map(({ machines }) => machines[run.trained?.pair ?? 0]),
      );
      const axes = {
        xaxis: stepAxis(frames),
        yaxis: themedAxis("", { gridcolor: token("line"), ...yaxis }),
      };
      const layout = themedLayout({ margin: MARGIN, ...axes });
      Plotly.react(plot, traces, layout, CONFIG);
    },
  );
  watchFrames(
    (state) => [state.run.frames.length, frameIndex(state), state.run.trained === null],
    (_, state) => {
      const { frames, cursor, trained } = state.run;
      element.classList.toggle("unrecorded", frames.length === 0);
      element.classList.toggle("untrained", trained === null);
      curtain.hidden = cursor === null;
      curtain.style.translate = `${(100 * frameIndex(state)) / Math.max(1, frames.length - 1)}%`;
    },
  );
  return element;
}
