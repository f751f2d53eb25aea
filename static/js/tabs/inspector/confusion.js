/** Which classes the model takes for which. */

import { el } from "../../ui/dom.js";
import { formatCount, formatLabel } from "../../ui/format.js";
import { watchTab } from "../../ui/schedule.js";
import { modelParts, numberTable, section, shownModel } from "../parts.js";

export function confusionMatrix() {
  const matrices = el("div", { id: "confusion", class: "confusions" });
  const caption = el("p", { class: "hint" }, "Rows are true classes, and columns predicted ones.");
  const element = section("Confusion matrix", caption, matrices);
  watchTab("inspector", modelParts, (_, state) => {
    const snapshot = shownModel(state)?.snapshot;
    const classes = snapshot?.classes;
    element.hidden = !classes;
    if (!classes) return;
    const names = classes.map((label) => formatLabel(label, state.doc.classes));
    matrices.replaceChildren(
      matrix("Train", names, snapshot.train?.confusion),
      matrix("Test", names, snapshot.test?.confusion),
    );
  });
  return element;
}

/**
 * @param {string} title
 * @param {string[]} names
 * @param {number[][] | null | undefined} counts
 */
function matrix(title, names, counts) {
  if (!counts) return "";
  const rows = counts.map((row, truth) => [
    names[truth],
    ...row.map((count, predicted) => {
      const tone = count === 0 ? "" : predicted === truth ? "good" : "bad";
      return el("span", { class: `count ${tone}` }, formatCount(count));
    }),
  ]);
  const attributes = { tabindex: 0, role: "group", "aria-label": `${title} points` };
  return el("div", attributes, numberTable([title, ...names], rows));
}
