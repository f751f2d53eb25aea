/** The verdict, with a button's label and effect for each of its offers. */

import { chooseBrush, removePoints, setSettings } from "../state/actions.js";
import { isTrainedOn } from "../state/run.js";
import { store } from "../state/store.js";
import { trainFromScratch } from "../training/training.js";
import { verdictOf } from "../training/verdict.js";
import { formatCount, formatLabel } from "../ui/format.js";

export { warningsOf } from "../training/verdict.js";

/** @import {State} from "../state/state.js" */

/** @param {State} state */
function ringedPoints({ doc, run }) {
  const { trained, answer } = run;
  if (!trained || !isTrainedOn(trained, doc)) return [];
  return (answer?.overlap?.remove ?? []).map((row) => trained.trainRows[row]);
}

/**
 * @param {import("../training/verdict.js").Offer} offer
 * @param {State} state
 * @returns {import("../ui/toast.js").Action}
 */
function actionFor(offer, state) {
  switch (offer.kind) {
    case "train":
      return { label: "Train now", run: trainFromScratch };
    case "exact":
      return { label: "Use the exact solver", run: () => setSettings({ solver: "exact" }) };
    case "soft":
      return { label: "Use the soft margin", run: () => setSettings({ hard_margin: false }) };
    case "nu":
      return { label: `Use ν = ${offer.nu}`, run: () => setSettings({ nu: offer.nu }) };
    case "remove":
      return {
        label: `Remove ${formatCount(state.run.answer?.overlap?.remove?.length ?? 0, "point")}`,
        run: () => removePoints(ringedPoints(store.get())),
      };
    case "trainingPoints":
      return { label: "Add training points", run: () => store.patch({ ui: { brushTest: false } }) };
    case "brush":
      return {
        label: `Switch to ${formatLabel(offer.label, state.doc.classes)}`,
        run: () => chooseBrush(offer.label),
      };
  }
}

/** @param {State} state */
export function statusOf(state) {
  const { offers = [], ...verdict } = verdictOf(state);
  return { ...verdict, actions: offers.map((offer) => actionFor(offer, state)) };
}
