/** Models that the user has pinned. Their boundaries stay on the plot, whichever tab is open. */

import { boundaryTrace } from "../../plane/model-traces.js";
import { swatch } from "../../plane/swatch.js";
import { setOverlay } from "../../state/actions.js";
import { isRegression } from "../../state/state.js";
import { store } from "../../state/store.js";
import { el } from "../../ui/dom.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { token } from "../../ui/plotting.js";
import { watchTab } from "../../ui/schedule.js";
import {
  formatScore,
  formatSetting,
  modelParts,
  numberTable,
  pairNote,
  section,
  shownModel,
} from "../parts.js";

/**
 * @import {State} from "../../state/state.js"
 * @typedef {import("../parts.js").Shown & {name: string, dash: string, axes: string}} Ghost
 */

/** One for each ghost that can be on show at once. */
const STYLES = [
  { name: "Ghost A", dash: "solid" },
  { name: "Ghost B", dash: "dashdot" },
  { name: "Ghost C", dash: "dot" },
];

/** @type {Ghost[]} */
let pinned = [];

const pin = el("button", { class: "button", onclick: pinShown }, "Pin this model");
const list = el("div", { id: "ghosts" });

/**
 * A boundary means nothing on other axes than its own.
 * @param {State} state
 */
const axesOf = ({ doc }) => JSON.stringify([doc.settings.task, doc.columns, doc.target]);

const onTheseAxes = () => pinned.filter(({ axes }) => axes === axesOf(store.get()));

export function ghosts() {
  store.watch((state) => [axesOf(state), state.ui.dark], drawBoundaries);
  watchTab("compare", (state) => [...modelParts(state), axesOf(state)], drawList);
  const hint = el(
    "p",
    { class: "hint" },
    "Its boundary stays on the plot while you change things.",
  );
  return section("Ghosts", el("div", { class: "row" }, pin, hint), list);
}

/** @param {Ghost[]} ghosts */
function keep(ghosts) {
  pinned = ghosts;
  drawBoundaries();
  drawList();
}

/** With every style taken, the oldest ghost gives way. */
function pinShown() {
  const shown = shownModel(store.get());
  if (!shown) return;
  const others = onTheseAxes().slice(1 - STYLES.length);
  const [style] = STYLES.filter(({ name }) => others.every((ghost) => ghost.name !== name));
  keep([...others, { ...shown, ...style, axes: axesOf(store.get()) }]);
}

function drawBoundaries() {
  const traces = onTheseAxes().flatMap((ghost) => {
    const { field } = ghost.snapshot;
    return field ? [boundaryTrace(field, lineOf(ghost), ghost.name)] : [];
  });
  setOverlay("ghosts", traces.length ? traces : null);
}

function drawList() {
  const state = store.get();
  const shown = shownModel(state);
  pin.disabled = !shown || shown.trained.settings.task !== state.doc.settings.task;
  const rows = onTheseAxes().map((ghost) =>
    row(ghost, [swatch({ line: lineOf(ghost) }), ghost.name, remover(ghost)]),
  );
  if (rows.length === 0) return list.replaceChildren();
  const titles = isRegression(state.doc)
    ? ["", "‖w‖", "SVs", "Train RMSE", "Test RMSE"]
    : ["", "Margin", "SVs", "Train", "Test"];
  list.replaceChildren(numberTable(titles, shown ? [...rows, row(shown, ["Now"])] : rows));
}

/** @param {Ghost} ghost */
const lineOf = ({ dash }) => ({ color: token("ghost"), width: 2, dash });

/** @param {Ghost} ghost */
function remover(ghost) {
  const onclick = () => {
    keep(pinned.filter((other) => other !== ghost));
    pin.focus();
  };
  return el("button", { class: "link", "aria-label": `Remove ${ghost.name}`, onclick }, "Remove");
}

/**
 * @param {import("../parts.js").Shown} model
 * @param {import("../../ui/dom.js").Child[]} title
 */
function row(model, title) {
  const { snapshot, machine, trained } = model;
  const name = el("div", { class: "ghost-name" }, title);
  return [
    el("div", {}, name, el("p", { class: "hint" }, describe(model))),
    formatNumber(isRegression(trained) ? machine.norm : machine.margin_width),
    formatCount(machine.support.length),
    formatScore(snapshot.train),
    formatScore(snapshot.test),
  ];
}

/** @param {import("../parts.js").Shown} model */
function describe(model) {
  const { snapshot, trained } = model;
  const { kernel, degree, solver, hard_margin, C, epsilon } = trained.settings;
  const parts = [
    { rbf: "RBF", linear: "Linear", poly: `Degree ${degree}` }[kernel],
    hard_margin ? "hard margin" : `C ${formatSetting(C)}`,
    kernel !== "linear" && `γ ${formatSetting(snapshot.gamma)}`,
    isRegression(trained) && `ε ${formatSetting(epsilon)}`,
    solver === "sgd" ? `SGD at epoch ${formatCount(snapshot.step)}` : "exact solver",
    snapshot.status !== "converged" && "not converged",
  ];
  return `${parts.filter(Boolean).join(", ")}. ${pairNote(model)}`.trim();
}
