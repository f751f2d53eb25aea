/** Where things stand, in words. */

import { chooseBrush, setSettings } from "../state/actions.js";
import { embedded } from "../state/boot.js";
import { currentSnapshot } from "../state/run.js";
import { isRegression } from "../state/state.js";
import { trainFromScratch } from "../training/training.js";
import { formatCount, formatLabel, formatNumber, formatPair } from "../ui/format.js";

/**
 * @import {Snapshot} from "../training/answer.js"
 * @import {State} from "../state/state.js"
 * @typedef {object} Status
 * @property {"good" | "warn" | "bad" | "plain"} tone
 * @property {string} headline
 * @property {string} detail
 * @property {boolean} [urgent] whether the plane shows the headline too
 * @property {import("../ui/toast.js").Action} [action]
 */

/** @param {Snapshot} snapshot */
const stepUnit = ({ machines }) => (machines[0]?.method.endsWith("sgd") ? "epoch" : "step");

/**
 * "Epoch 54", or "Step 12".
 * @param {Snapshot} snapshot
 */
export const stepName = (snapshot) =>
  `${stepUnit(snapshot) === "epoch" ? "Epoch" : "Step"} ${formatCount(snapshot.step)}`;

/** @param {Snapshot} snapshot */
function kktSentence({ machines }) {
  const cases = machines.flatMap((machine) => machine.kkt_cases);
  const all = cases.reduce((sum, { count }) => sum + count, 0);
  const met = cases.reduce((sum, { satisfied }) => sum + satisfied, 0);
  const share =
    met === all ? `All ${formatCount(all)}` : `${formatCount(met)} of ${formatCount(all)}`;
  if (machines.length > 1) return `${share} KKT conditions hold (${machines.length} pairs).`;
  if (met === all && all < 3) return "Every point meets KKT.";
  return `${share} points meet KKT${machines[0].estimated ? ", with α estimated" : ""}.`;
}

/**
 * @param {Snapshot} snapshot
 * @returns {Status}
 */
function notSeparable(snapshot) {
  const { overlap } = snapshot;
  const pair = formatPair(snapshot, overlap?.classes ?? null, "and");
  const detail =
    (overlap?.twins && `The ringed point is labelled both ${pair}, so no kernel can part them.`) ||
    (overlap?.hulls && `The convex hulls of ${pair} overlap, so no line can pass between them.`) ||
    `This kernel cannot part the ringed points of ${pair}.`;
  const action = { label: "Use the soft margin", run: () => setSettings({ hard_margin: false }) };
  return { tone: "bad", headline: "No hard margin exists.", detail, urgent: true, action };
}

/**
 * @param {State} state
 * @param {Snapshot} snapshot
 * @returns {Status}
 */
function ofModel(state, snapshot) {
  if (snapshot.status === "not_separable") return notSeparable(snapshot);
  const steps = formatCount(snapshot.step, stepUnit(snapshot));
  const kkt = kktSentence(snapshot);
  if (snapshot.status === "converged") {
    return { tone: "good", headline: `Converged in ${steps}.`, detail: kkt };
  }
  // Where the verdict may be out of sight, an unfinished model must not pass for the answer.
  const urgent = embedded || state.doc.view.tab !== "report";
  if (snapshot.status === "running") {
    if (state.run.phase !== "interrupted") {
      return { tone: "plain", headline: `${stepName(snapshot)}: not there yet.`, detail: kkt };
    }
    return {
      tone: "warn",
      headline: `Stopped after ${steps}, at your request.`,
      detail: kkt,
      urgent,
    };
  }
  const gap = Math.max(...snapshot.machines.map((machine) => machine.gap ?? Infinity));
  const why = {
    epochs: "Allow more epochs, or use the exact solver.",
    deadline: "The server’s time limit was reached.",
    precision: "Rounding error allows no closer answer.",
  }[snapshot.stop_reason ?? "deadline"];
  const shortfall = snapshot.kkt_satisfied === 1 ? ` The gap is still ${formatNumber(gap)}.` : "";
  return {
    tone: "warn",
    headline: `Stopped short after ${steps}.`,
    detail: `${kkt}${shortfall} ${why}`,
    urgent,
  };
}

/**
 * @param {State} state
 * @returns {Status}
 */
function tooFewPoints({ doc, ui }) {
  const present = doc.points.y.find((_, index) => !doc.points.test[index]);
  const other = ui.labels.find((label) => label !== present) ?? ui.brush;
  const needs = isRegression(doc)
    ? "at least one training point"
    : "training points of two classes";
  const asking = /** @type {const} */ ({
    tone: "plain",
    detail: `An SVM needs ${needs}.`,
    urgent: true,
  });
  if (present === undefined) return { ...asking, headline: "Click the plane to add points." };
  const name = formatLabel(other, ui.labels);
  const action =
    ui.brush === other ? undefined : { label: `Switch to ${name}`, run: () => chooseBrush(other) };
  return { ...asking, headline: `Now add a point of class ${name}.`, action };
}

/**
 * @param {State} state
 * @returns {Status}
 */
export function statusOf(state) {
  const { phase, error } = state.run;
  const snapshot = currentSnapshot(state);
  const urgent = true;
  if (error?.kind === "refused") {
    return { tone: "bad", headline: "This cannot be trained.", detail: error.message, urgent };
  }
  if (error) {
    const detail = "Your points and settings are kept. The page will go on trying.";
    return { tone: "bad", headline: error.message, detail, urgent };
  }
  if (phase === "retrying") {
    return {
      tone: "warn",
      headline: "The server is busy.",
      detail: "Trying again shortly.",
      urgent,
    };
  }
  if (phase === "stale") {
    const detail = snapshot ? "The faded model is from before your changes." : "";
    const action = { label: "Train now", run: trainFromScratch };
    return { tone: "warn", headline: "Not trained on this yet.", detail, urgent, action };
  }
  if (phase === "empty" && !state.ui.loading) return tooFewPoints(state);
  if (!snapshot) return { tone: "plain", headline: "Training…", detail: "" };
  if (state.ui.modelHidden)
    return { tone: "plain", headline: "The model is hidden for now.", detail: "" };
  return ofModel(state, snapshot);
}

/** @param {State} state */
export const warningsOf = ({ run, ui }) =>
  ui.modelHidden ? [] : (run.answer?.warnings ?? []).map(({ message }) => message);
