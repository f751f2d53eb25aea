/** Where things stand, in words. It is pure, so that the machine's tests can read it. */

import { currentMachine, currentSnapshot, isTrainedOn } from "../state/run.js";
import { taskOf } from "../state/tasks.js";
import { formatCount, formatLabel } from "../ui/format.js";
import { kktSentence, outcomeOf, progressOf } from "./outcome.js";

/**
 * @import {Label, State} from "../state/state.js"
 *
 * @typedef {{kind: "train" | "exact" | "soft" | "remove" | "trainingPoints"}
 *   | {kind: "brush", label: Label} | {kind: "nu", nu: number}} Offer a way on that one click takes
 * @typedef {object} Verdict
 * @property {"good" | "warn" | "bad" | "plain"} tone
 * @property {string} headline one short line, in plain words
 * @property {string} detail
 * @property {boolean} [urgent] whether it needs the user's attention on any tab
 * @property {Offer[]} [offers]
 */

/** How the server ends its refusal of an infeasible ν. */
const LARGEST_NU = /The largest that would do is (\S+)\.$/;

/**
 * @param {State} state
 * @returns {Verdict}
 */
function tooFewPoints({ doc, ui }) {
  const { y, test } = doc.points;
  const present = y.find((_, index) => !test[index]);
  /** @type {(headline: string, ...offers: Offer[]) => Verdict} */
  const asking = (headline, ...offers) => {
    return { tone: "plain", headline, detail: taskOf(doc).needs, urgent: true, offers };
  };
  if (y.length > 0 && ui.brushTest) {
    return asking("New points are test points, which train nothing.", { kind: "trainingPoints" });
  }
  if (y.length === 0) return asking("Click the plane to add points.");
  if (present === undefined) return asking("These are all test points. Add some to train on.");
  const label = doc.classes.find((other) => other !== present) ?? ui.brush;
  const headline = `Now add a point of class ${formatLabel(label, doc.classes)}.`;
  return ui.brush === label ? asking(headline) : asking(headline, { kind: "brush", label });
}

/**
 * What stands between the document and its model, if anything does.
 * @param {State} state
 * @returns {Verdict | null}
 */
function obstacle(state) {
  const { phase, error, trained, late } = state.run;
  const urgent = true;
  const largest = error?.field === "nu" && LARGEST_NU.exec(error.message)?.[1];
  if (largest) {
    const headline = `ν can be at most ${largest} here.`;
    const detail =
      "Each class carries half of the multipliers, so ν cannot pass twice the smaller class’s share.";
    return { tone: "bad", headline, detail, urgent, offers: [{ kind: "nu", nu: Number(largest) }] };
  }
  if (error?.kind === "refused") {
    return { tone: "bad", headline: "This cannot be trained.", detail: error.message, urgent };
  }
  if (error) {
    const detail = "Your points and settings are kept. The page will go on trying.";
    return { tone: "bad", headline: error.message, detail, urgent };
  }
  if (phase === "retrying") {
    return { tone: "warn", headline: "The server is busy.", detail: "Trying again soon.", urgent };
  }
  if (phase === "empty" && !state.ui.loading) return tooFewPoints(state);
  const detail = trained ? "The faded model is from before your changes." : "";
  if (phase === "stale") {
    const headline = "Not trained on this yet.";
    return { tone: "warn", headline, detail, urgent, offers: [{ kind: "train" }] };
  }
  return late ? { tone: "plain", headline: "Training…", detail } : null;
}

/**
 * @param {State} state
 * @returns {Verdict}
 */
export function verdictOf(state) {
  const { run, doc, ui } = state;
  const snapshot = currentSnapshot(state);
  const blocked = obstacle(state);
  if (blocked) return blocked;
  if (!snapshot || !run.trained) return { tone: "plain", headline: "Training…", detail: "" };
  if (ui.modelHidden)
    return { tone: "plain", headline: "The model is hidden for now.", detail: "" };
  if (snapshot.status !== "running") return outcomeOf(snapshot, run.trained, doc.lesson !== null);

  const { pair } = run.trained;
  const detail = kktSentence(snapshot);
  if (run.phase === "interrupted") {
    const last = run.frames[run.frames.length - 1];
    const place =
      snapshot === last
        ? "This is the last model that the solver sent."
        : `This is after ${progressOf(snapshot, pair)}.`;
    const sent = snapshot.field || snapshot.projection?.pair === pair;
    const unsent = sent ? "" : " Train again to draw this pair’s margins.";
    const headline = `You stopped it after ${progressOf(last, pair)}.`;
    return { tone: "warn", headline, detail: `${place} ${detail}${unsent}`, urgent: true };
  }
  if (snapshot.updates === 0) {
    const points = formatCount(run.trained.trainRows.length, "point");
    const from = currentMachine(state)?.nu_bounds ? "multipliers that add up as ν asks" : "f = 0";
    const start = `It starts from ${from}, and has learnt nothing from the ${points} yet.`;
    return { tone: "plain", headline: "Before training.", detail: start };
  }
  return {
    tone: "plain",
    headline: `Still learning, after ${progressOf(snapshot, pair)}.`,
    detail,
  };
}

/**
 * The server's advice on the answer, while that answer is the document's and is on show.
 * @param {State} state
 */
export function warningsOf(state) {
  const { run, doc, ui } = state;
  const outdated = !isTrainedOn(run.trained, doc) && (run.late || run.phase !== "working");
  const advice = outdated || ui.modelHidden ? [] : (currentSnapshot(state)?.warnings ?? []);
  // Roughness changes what "converged" means, so the verdict itself says it.
  return advice.filter(({ code }) => code !== "rough_kernel").map(({ message }) => message);
}
