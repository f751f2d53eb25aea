/** What the deeper tabs have in common. */

import { segmented } from "../controls/inputs.js";
import { select } from "../state/actions.js";
import { currentSnapshot, labelsAt } from "../state/run.js";
import { store } from "../state/store.js";
import { el, setText } from "../ui/dom.js";
import { formatNumber, formatPair, formatPercent } from "../ui/format.js";
import { PLOT_CONFIG, Plotly } from "../ui/plotting.js";

/**
 * @import {Child} from "../ui/dom.js"
 * @import {Machine, Snapshot} from "../training/answer.js"
 * @import {State} from "../state/state.js"
 * @import {Trained} from "../state/run.js"
 * @typedef {{snapshot: Snapshot, machine: Machine, trained: Trained}} Shown
 */

/**
 * The iterate on show, with the machine that is picked and what it was trained on.
 * @param {State} state
 * @returns {Shown | null}
 */
export function shownModel(state) {
  const { trained } = state.run;
  const snapshot = currentSnapshot(state);
  const machine = trained && snapshot?.machines[trained.pair];
  return snapshot && machine && !state.ui.modelHidden ? { snapshot, machine, trained } : null;
}

/**
 * The parts of the state on which a drawing of `shownModel` depends.
 * @param {State} state
 * @returns {unknown[]}
 */
export const modelParts = (state) => [
  currentSnapshot(state),
  state.ui.modelHidden,
  state.doc.classes,
  state.ui.dark,
];

/**
 * Why `shownModel` is null.
 * @param {State} state
 */
export function whyNoModel(state) {
  if (state.ui.modelHidden) return "The model is hidden while you guess.";
  return currentSnapshot(state)?.status === "not_separable"
    ? "No hard margin separates these points, so there is no model."
    : "There is no model yet.";
}

/**
 * The labels of a classifier's negative and positive side.
 * @param {Shown} shown
 */
export const pairLabels = ({ snapshot, machine }) => labelsAt(snapshot, machine.classes);

/**
 * Says which two classes are meant, where there are more.
 * @param {Shown} shown
 */
export function pairNote({ snapshot, machine }) {
  if (snapshot.machines.length === 1) return "";
  return `For ${formatPair(snapshot, machine.classes)}, the pair on show.`;
}

/**
 * An accuracy, or a regression's RMSE.
 * @param {import("../training/answer.js").Scores | null} scores
 */
export const formatScore = (scores) =>
  scores?.accuracy == null ? formatNumber(scores?.rmse) : formatPercent(scores.accuracy);

export const METRICS = {
  accuracy: "accuracy",
  balanced_accuracy: "balanced accuracy",
  rmse: "RMSE",
};

/**
 * @param {keyof typeof METRICS} metric
 * @param {number | null} score
 */
export const formatMetric = (metric, score) =>
  metric === "rmse" ? formatNumber(score) : formatPercent(score);

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function section(title, ...children) {
  const heading = el("h2", { class: "heading" }, title);
  return el("section", { class: "tab-section", "aria-label": title }, heading, ...children);
}

/**
 * A table whose first column names its rows, and whose others hold numbers.
 * @param {Child[]} titles
 * @param {Child[][]} rows
 */
export function numberTable(titles, rows) {
  const head = titles.map((title, at) =>
    el(title ? "th" : "td", { class: at ? "number" : null }, title),
  );
  const body = rows.map(([name, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      cells.map((cell) => el("td", { class: "number" }, cell)),
    ),
  );
  return el(
    "table",
    { class: "table" },
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, body),
  );
}

/**
 * Writes in a `.notice`, or hides it when there is nothing to say.
 * @param {HTMLElement} notice
 * @param {string} text
 * @param {"" | "good" | "warn" | "bad"} [tone]
 */
export function say(notice, text, tone = "") {
  setText(notice, text);
  notice.className = `notice ${tone}`;
  notice.hidden = !text;
}

/**
 * @param {string} name its id, without "-chart"
 * @param {string} description
 * @param {Record<string, (event: any) => void>} [listeners] by the names of Plotly's events
 */
export function chart(name, description, listeners = {}) {
  const attributes = { id: `${name}-chart`, class: "tab-chart", role: "img" };
  const element = el("div", { ...attributes, "aria-label": description });
  // Plotly gives the element its `on` at the first drawing.
  const unattached = Object.entries(listeners);
  // Unlike Plotly's own watch on the window, this also mends a chart drawn while its tab was hidden.
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width && element.hasChildNodes()) Plotly.Plots.resize(element);
  }).observe(element);
  /** @type {(data: object[], layout: object) => void} */
  const draw = (data, layout) => {
    Plotly.react(element, data, layout, { ...PLOT_CONFIG, responsive: false, scrollZoom: false });
    for (const entry of unattached.splice(0)) /** @type {any} */ (element).on(...entry);
  };
  return { element, draw };
}

/**
 * Selects the point clicked in a chart whose `customdata` holds the points' numbers.
 * @param {{points: {customdata?: number}[]}} event
 */
export function selectClicked({ points: [{ customdata }] }) {
  if (customdata) select(customdata - 1);
}

/**
 * Buttons of which the state presses one.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} titles
 * @param {(state: State) => Value} selector
 * @param {(value: Value) => void} choose
 */
export function choices(label, titles, selector, choose) {
  const values = /** @type {Value[]} */ (Object.keys(titles));
  const options = values.map((value) => ({ value, content: [titles[value]] }));
  const { element, show } = segmented(label, options, choose);
  store.watch(selector, show);
  return element;
}
