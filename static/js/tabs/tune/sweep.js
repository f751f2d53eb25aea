/** Margin, support vectors and errors along one parameter. */

import { setSettings } from "../../state/actions.js";
import { currentSnapshot } from "../../state/run.js";
import { store } from "../../state/store.js";
import { taskOf } from "../../state/tasks.js";
import { el, setText } from "../../ui/dom.js";
import { fold } from "../../ui/fold.js";
import { formatCount, formatNumber, formatPercent } from "../../ui/format.js";
import { formatSetting, isGiven, SYMBOLS } from "../../ui/kernels.js";
import { themedAxis, themedLayout, token } from "../../ui/plotting.js";
import { chart, numberTable } from "../parts.js";
import { replacesNu } from "./search.js";

/** @import {SweepAnswer as Plan, SweepStep as Step} from "../../training/schema.d.ts" */

const TROUBLES = { stopped: "stopped short", not_separable: "not separable", refused: "refused" };

/**
 * @param {Plan["parameter"]} parameter
 * @param {number} value
 */
function load(parameter, value) {
  setSettings({
    [parameter]: value,
    ...(parameter === "C" && { hard_margin: false }),
    ...(replacesNu(parameter, store.get().doc) && { nu: null }),
  });
}

export function sweepView() {
  /** @type {Plan["parameter"]} */
  let parameter = "C";
  const description =
    "Margin, support vectors and errors along the sweep; the table has the numbers";
  const figure = chart("sweep", description, {
    plotly_click: ({ points }) => load(parameter, points[0].x),
  });
  const caption = el("p", { class: "hint" });
  const numbers = el("div", { id: "sweep-numbers" });
  const details = fold("sweep-fold", "The numbers", numbers);
  /** @type {Step[]} */
  let tabulated = [];

  /**
   * @param {Plan} plan
   * @param {import("../../state/state.js").Doc} doc
   */
  function draw(plan, doc) {
    const { results } = plan;
    parameter = plan.parameter;
    const regression = taskOf(doc).hasNumericTarget;
    figure.draw(tracesOf(results, regression), layoutOf(plan, regression, inUse(parameter, doc)));
    setText(caption, captionFor(plan));
    // Loading a value redraws the chart, and must not take the focus from the table.
    if (tabulated === results) return;
    tabulated = results;
    numbers.replaceChildren(tableOf(plan, regression));
  }

  const element = el(
    "div",
    { class: "tab-section", hidden: true },
    figure.element,
    caption,
    details,
  );
  return { element, draw, summary };
}

/**
 * @param {Plan["parameter"]} parameter
 * @param {import("../../state/state.js").Doc} doc
 */
function inUse(parameter, { settings }) {
  const value = settings[parameter];
  if (parameter !== "gamma" && !isGiven(settings, parameter)) return undefined;
  return value === "scale" ? currentSnapshot(store.get())?.gamma : value;
}

/**
 * @param {Step[]} steps
 * @param {boolean} regression
 */
function tracesOf(steps, regression) {
  /** @type {(key: keyof Step, name: string, yaxis: string, colour: string, dash?: string) => object} */
  const trace = (key, name, yaxis, colour, dash) => ({
    meta: key,
    name,
    yaxis,
    x: steps.map(({ value }) => value),
    y: steps.map((step) => step[key]),
    mode: "lines+markers",
    showlegend: yaxis === "y" && steps.some((step) => step[key] !== null),
    line: { color: token(colour), dash },
    marker: {
      symbol: steps.map(({ status }) => (status === "converged" ? "circle" : "x")),
      size: steps.map(({ status }) => (status === "converged" ? 5 : 10)),
    },
  });
  return [
    regression ? trace("norm", "‖w‖", "y3", "ink") : trace("margin_width", "Margin", "y3", "ink"),
    trace("support_count", "SVs", "y2", "gold"),
    trace("train_error", "Train", "y", "accent"),
    trace("test_error", "Test", "y", "class-3", "dot"),
  ];
}

/**
 * @param {Plan} plan
 * @param {boolean} regression
 * @param {number | undefined} current
 */
function layoutOf({ parameter, values }, regression, current) {
  const range = [Math.log10(values[0]) - 0.1, Math.log10(values[values.length - 1]) + 0.1];
  const line = { color: token("muted"), width: 1, dash: "dash" };
  const counted = { rangemode: "tozero", nticks: 5 };
  const power = { type: "log", exponentformat: "power" };
  return themedLayout({
    margin: { l: 52, r: 8, t: 4, b: 34 },
    hovermode: "x unified",
    hoversubplots: "axis",
    showlegend: true,
    legend: { orientation: "h", x: 1, xanchor: "right", y: 0.3, yanchor: "bottom" },
    xaxis: themedAxis(SYMBOLS[parameter], { ...power, range, dtick: 1, hoverformat: ".3~g" }),
    yaxis3: themedAxis(regression ? "‖w‖" : "Margin width", {
      ...(regression ? counted : { type: "log", nticks: 5, minorloglabels: "complete" }),
      domain: [0.72, 1],
      hoverformat: ".3g",
    }),
    yaxis2: themedAxis("Support vectors", { ...counted, domain: [0.38, 0.66] }),
    yaxis: themedAxis(regression ? "RMSE" : "Error", {
      ...counted,
      domain: [0, 0.3],
      ...(regression ? { hoverformat: ".3g" } : { tickformat: ".1~%" }),
    }),
    shapes: current
      ? [{ type: "line", x0: current, x1: current, yref: "paper", y0: 0, y1: 1, line }]
      : [],
  });
}

/** @param {Plan} plan */
function captionFor({ machines, results }) {
  /** @type {(status: Step["status"]) => boolean} */
  const any = (status) => results.some((step) => step.status === status);
  const notes = [
    "Each model is solved exactly on all the training points. Choose a value to load it.",
    machines > 1 && "The margin is that of the pair on show.",
    any("stopped") && "A cross marks a fit that stopped short.",
    any("not_separable") && "There is a gap where no hard margin exists.",
    any("refused") && "There is a gap where the settings cannot be trained.",
  ];
  return notes.filter(Boolean).join(" ");
}

/**
 * @param {Plan} plan
 * @param {boolean} regression
 */
function tableOf({ parameter, results }, regression) {
  const formatError = regression ? formatNumber : formatPercent;
  const rows = results.map((step) => {
    const onclick = () => load(parameter, step.value);
    const name = `${SYMBOLS[parameter]} = ${formatSetting(step.value)}`;
    const trouble = step.status !== "converged" && ` ${TROUBLES[step.status]}`;
    return [
      el("span", {}, el("button", { class: "link", onclick }, name), trouble),
      formatNumber(regression ? step.norm : step.margin_width),
      step.support_count === null ? "–" : formatCount(step.support_count),
      formatError(step.train_error),
      formatError(step.test_error),
    ];
  });
  const error = regression ? "RMSE" : "error";
  const titles = ["", regression ? "‖w‖" : "Margin", "SVs", `Train ${error}`, `Test ${error}`];
  return numberTable(titles, rows);
}

/** @param {Plan} plan */
function summary({ parameter, results }) {
  const trained = results.filter((step) => step.support_count !== null);
  if (trained.length === 0) return "No model was trained.";
  const [first, last] = [trained[0], trained[trained.length - 1]];
  const symbol = SYMBOLS[parameter];
  return (
    `Support vectors: ${first.support_count} at ${symbol} = ${formatSetting(first.value)}, ` +
    `and ${last.support_count} at ${symbol} = ${formatSetting(last.value)}.`
  );
}
