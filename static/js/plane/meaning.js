/** What the plot's axes are, and for a wide table how to read it. */

import { currentSnapshot, labelsAt } from "../state/run.js";
import { fillsItsSlice, isProjected, sliceOf } from "../state/table.js";
import { taskOf } from "../state/tasks.js";
import { showsVote } from "../training/pairs.js";
import { formatCount, formatLabel } from "../ui/format.js";

/** @import {State} from "../state/state.js" */

const REMAINING = "Direction of most remaining variance";

/**
 * @param {State} state
 * @returns {{axes: string[], reading: string}} `reading` is empty for a plain plane
 */
export function meaningOf(state) {
  const { doc } = state;
  if (isProjected(doc)) return exactView(state);
  const slice = sliceOf(doc);
  const [across, up = doc.target] = slice?.inputs.map((at) => doc.columns[at]) ?? doc.columns;
  const axes = [across, up];
  if (!slice) return { axes, reading: "" };
  if (fillsItsSlice(doc)) return { axes, reading: "Rows with a missing cell are not drawn." };
  const fixed = formatCount(doc.columns.length - slice.inputs.length, "other input");
  const reading = `Only row ${slice.row + 1} lies in this slice, with its ${fixed} held still.`;
  return { axes, reading };
}

/** @param {State} state */
function exactView(state) {
  const { doc } = state;
  const snapshot = currentSnapshot(state);
  const inputs = formatCount(doc.columns.length, "input");
  if (taskOf(doc).hasNumericTarget) {
    const reading = `Each row’s prediction from ${inputs}. A perfect one lies on the diagonal.`;
    return { axes: [`Predicted ${doc.target}`, `Actual ${doc.target}`], reading };
  }
  if (snapshot?.overlap) {
    const reading = "With no model, the rows lie along their two widest directions.";
    return { axes: [REMAINING, "The next such direction"], reading };
  }
  if (showsVote(state)) {
    const reading = `Right of 0, a row’s own class beats every other, on ${inputs}.`;
    return { axes: ["Least margin y·f among the row’s pairs of classes", REMAINING], reading };
  }
  const pair = snapshot?.machines[snapshot.projection?.pair ?? 0]?.classes ?? null;
  const labels = (snapshot ? labelsAt(snapshot, pair) : []).map((label) =>
    formatLabel(label, doc.classes),
  );
  const sides = taskOf(doc).hasTargets ? labels : ["outlier", "inside"];
  const reading = `Each row at its exact f, from ${inputs}. The height only spreads them out.`;
  return { axes: [sides[1] ? `← ${sides[0]}   f(x)   ${sides[1]} →` : "f(x)", REMAINING], reading };
}
