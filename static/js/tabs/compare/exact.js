/** The exact model's boundary, laid over SGD's while the tab is open. */

import { checkbox } from "../../controls/inputs.js";
import { visibleRange } from "../../plane/geometry.js";
import { boundaryTrace, lineTrace } from "../../plane/model-traces.js";
import { setOverlay, setView } from "../../state/actions.js";
import { store } from "../../state/store.js";
import { isWide } from "../../state/tasks.js";
import { gridInView } from "../../training/field.js";
import { token } from "../../ui/plotting.js";
import { watchTab } from "../../ui/schedule.js";
import { toastError } from "../../ui/toast.js";
import { shownModel } from "../parts.js";
import { newestOnly, requestAbout } from "../requests.js";

/**
 * What the model on show was trained on, if SGD trained it.
 * @param {import("../../state/state.js").State} state
 */
export function trainedBySgd(state) {
  const trained = shownModel(state)?.trained;
  return trained?.settings.solver === "sgd" ? trained : null;
}

/** @param {import("../../state/state.js").State} state */
function wanted(state) {
  const { view, settings } = state.doc;
  const trained = trainedBySgd(state);
  if (isWide(state.doc)) return null;
  return view.exact && view.tab === "compare" && trained?.settings.task === settings.task
    ? trained
    : null;
}

const line = () => ({ color: token("good"), width: 2.5, dash: "dash" });

export function exactOverlay() {
  const box = checkbox("Draw the exact model on the plot", undefined, (exact) =>
    setView({ exact }),
  );
  const solve = newestOnly("api/train", toastError);
  store.watch((state) => state.doc.view.exact, box.show);

  // An outdated boundary goes at once, though the next waits for a drag to end. Its entry in the
  // legend stays, or the plane would change size under the pointer.
  let erasures = 0;
  store.watch(wanted, (trained) => {
    erasures += 1;
    solve();
    setOverlay("exact", trained && [lineTrace("key", { x: [null], y: [null] }, line(), "Exact")]);
  });
  watchTab(
    "compare",
    (state) => [wanted(state), erasures, visibleRange(state), state.ui.dark],
    async (_, state) => {
      const trained = wanted(state);
      if (!trained) return;
      const grid = gridInView(state);
      const answer = await solve({ ...requestAbout(trained), grid, solver: "exact" });
      if (!answer) return;
      const name = answer.status === "converged" ? "Exact" : "Exact, stopped short";
      setOverlay("exact", [boundaryTrace(answer.field, line(), name)]);
    },
  );
  box.element.classList.add("for-drawing");
  return box.element;
}
