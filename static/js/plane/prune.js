/** "Remove all but the support vectors": the experiment that shows only they hold the model. */

import { removePoints, setOverlay, setSettings } from "../state/actions.js";
import { beginGesture, endGesture } from "../state/history.js";
import { isTrainedOn } from "../state/run.js";
import { store, whenNoLonger } from "../state/store.js";
import { isWide } from "../state/tasks.js";
import { formatCount } from "../ui/format.js";
import { token } from "../ui/plotting.js";
import { toast } from "../ui/toast.js";
import { boundaryTrace } from "./model-traces.js";

/** @param {import("../state/state.js").State} state */
export const canPrune = ({ doc, run }) =>
  !isWide(doc) && isTrainedOn(run.trained, doc) && (run.answer?.support_count ?? 0) > 0;

export function keepSupportVectors() {
  const { doc, run } = store.get();
  const { answer, trained } = run;
  if (!answer || !trained) return;
  const { kernel, gamma, standardize, class_weight } = doc.settings;
  const support = new Set(
    answer.machines.flatMap((m) => m.support.map((row) => trained.trainRows[row])),
  );

  beginGesture();
  removePoints([...doc.points.y.keys()].filter((index) => !support.has(index)));
  // What "auto" chose for all the points it would choose afresh for the few.
  setSettings({
    gamma: kernel === "linear" ? gamma : answer.gamma,
    ...(answer.features?.kind === "fourier" && { n_components: answer.features.count }),
  });
  endGesture();

  const line = { color: token("ghost"), width: 2.5, dash: "dot" };
  setOverlay("before", answer.field && [boundaryTrace(answer.field, line, "With all the points")]);
  const pruned = store.get().doc;
  whenNoLonger(
    (state) => isTrainedOn(pruned, state.doc) && state.doc.view.pair === pruned.view.pair,
    () => setOverlay("before", null),
  );

  const caveat =
    (answer.status !== "converged" && "It had not converged, so it may move.") ||
    (answer.machines[0].nu_bounds && "ν is a share of the points that remain, so it will move.") ||
    (standardize && "Standardising is fitted to the points that remain, so it may move.") ||
    (class_weight && "Class weights follow the points that remain, so it may move.") ||
    "";
  const kept = formatCount(support.size, "support vector");
  toast(`Kept ${kept}. The dotted line is the model from before. ${caveat}`, { untilEdit: true });
}
