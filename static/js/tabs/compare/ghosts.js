/** Models that the user has pinned. Their boundaries stay on the plot, whichever tab is open. */

import { boundaryTrace } from "../../plane/model-traces.js";
import { swatch } from "../../plane/swatch.js";
import { formatOutliers } from "../../report/numbers.js";
import { setOverlay } from "../../state/actions.js";
import { store } from "../../state/store.js";
import { taskOf } from "../../state/tasks.js";
import { el } from "../../ui/dom.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { describeSettings } from "../../ui/kernels.js";
import { token } from "../../ui/plotting.js";
import { watchTab } from "../../ui/schedule.js";
import { formatScore, modelParts, pairNote, section, shownModel } from "../parts.js";

/**
 * @import {Shown} from "../parts.js"
 * @import {State} from "../../state/state.js"
 * @typedef {Shown & {name: string, dash: string, data: string}} Ghost
 */

/** One for each ghost that can be on show at once. */
const STYLES = [
  { name: "Ghost A", dash: "solid" },
  { name: "Ghost B", dash: "dashdot" },
  { name: "Ghost C", dash: "dot" },
];

/** Ghosts of other data, which Undo may bring back. */
const MOST_WAITING = 12;

/** @type {Ghost[]} */
let pinned = [];

const pin = el("button", { class: "button primary", onclick: pinShown }, "Pin this model");
const list = el("ul", { id: "ghosts" });

/**
 * A boundary means nothing over other data, so each ghost waits for the data it was pinned over.
 * @param {State} state
 */
const dataOf = ({ doc, work }) => JSON.stringify([work.arrival, doc.settings.task, doc.columns]);

const overThisData = () => pinned.filter(({ data }) => data === dataOf(store.get()));

export function ghosts() {
  store.watch((state) => [dataOf(state), state.ui.dark], drawBoundaries);
  watchTab("compare", (state) => [...modelParts(state), dataOf(state)], drawList);
  const drawn = el("span", { class: "for-drawing" }, "Its boundary stays on the plot as a ghost.");
  const invitation = el("p", {}, "Pin this model, then change anything. ", drawn);
  return section("Before and after", invitation, pin, list);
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
  const data = dataOf(store.get());
  const staying = overThisData().slice(1 - STYLES.length);
  const [style] = STYLES.filter(({ name }) => staying.every((ghost) => ghost.name !== name));
  const elsewhere = pinned.filter((ghost) => ghost.data !== data).slice(-MOST_WAITING);
  keep([...elsewhere, ...staying, { ...shown, ...style, data }]);
}

function drawBoundaries() {
  const traces = overThisData().flatMap((ghost) => {
    const { field } = ghost.snapshot;
    return field ? [boundaryTrace(field, lineOf(ghost), ghost.name)] : [];
  });
  setOverlay("ghosts", traces.length ? traces : null);
}

function drawList() {
  const state = store.get();
  const shown = shownModel(state);
  pin.disabled = !shown || shown.trained.settings.task !== state.doc.settings.task;
  const items = overThisData().map((ghost) =>
    el(
      "li",
      {},
      el(
        "div",
        { class: "ghost-name" },
        swatch({ line: lineOf(ghost) }),
        ghost.name,
        remover(ghost),
      ),
      el("p", { class: "hint" }, describe(ghost)),
      shown && el("p", {}, changesSince(ghost, shown)),
    ),
  );
  list.replaceChildren(...items);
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
 * "Since then the margin has narrowed from 0.8 to 0.3, and …"
 * @param {Shown} before
 * @param {Shown} now
 */
function changesSince(before, now) {
  const { simplicity, hasClasses, hasTargets, errorName } = taskOf(now.trained);
  const score = hasClasses ? "accuracy" : errorName;
  const format = hasTargets ? formatScore : formatOutliers;
  /** @type {[string, (model: Shown) => string][]} */
  const measures = [
    [
      hasClasses ? "the margin's width" : "‖w‖",
      ({ machine }) => formatNumber(machine.bounded ? machine[simplicity.key] : null),
    ],
    ["the number of support vectors", ({ machine }) => formatCount(machine.support.length)],
    [`the training ${score}`, ({ snapshot }) => format(snapshot.train)],
    [`the test ${score}`, ({ snapshot }) => format(snapshot.test)],
  ];
  const changes = measures
    .filter(([, read]) => read(before) !== read(now))
    .map(
      ([name, read], at) => `${name} ${at ? "" : "has gone "}from ${read(before)} to ${read(now)}`,
    );
  return changes.length
    ? `Since then ${new Intl.ListFormat("en-GB").format(changes)}.`
    : "The model on show measures the same.";
}

/** @param {Shown} model */
function describe(model) {
  const { snapshot, trained } = model;
  const unfinished = snapshot.status !== "converged" && "Not converged.";
  const parts = [
    `${describeSettings(trained.settings, snapshot.gamma)}.`,
    unfinished,
    pairNote(model),
  ];
  return parts.filter(Boolean).join(" ");
}
