/** The strip above the plot, where words can be read with the points and hide none of them. */

import { testScore } from "../report/numbers.js";
import { statusOf } from "../report/status.js";
import { currentSnapshot } from "../state/run.js";
import { store } from "../state/store.js";
import { el, setText } from "../ui/dom.js";
import { watchFrames } from "../ui/schedule.js";
import { meaningOf } from "./meaning.js";
import { planeKeys } from "./shortcuts.js";
import { TOOLS } from "./tools.js";

/** The verdict in one line, for a screen that has the report out of sight. */
function verdictLine() {
  const [headline, score] = [el("strong", { id: "verdict-line" }), el("span")];
  const element = el("div", { class: "verdict-line" }, headline, " ", score);
  watchFrames(
    (state) => {
      const status = statusOf(state);
      const snapshot = state.ui.modelHidden ? null : currentSnapshot(state);
      const { settings } = state.run.trained ?? state.doc;
      const scored = snapshot?.test ? testScore(snapshot, settings).join(" ") : "";
      return [status.tone, status.headline, scored];
    },
    ([tone, first, second]) => {
      element.dataset.tone = tone;
      setText(headline, first);
      setText(score, second);
    },
  );
  return element;
}

function toolHint() {
  const element = el("p", { class: "tool-hint" });
  store.watch(
    // A lesson says for itself what to do.
    (state) => {
      const { doc, ui } = state;
      const { reading } = meaningOf(state);
      if (reading) return reading;
      if (doc.lesson || ui.gesture) return "";
      const { hint, makesPoints } = TOOLS[ui.tool];
      return makesPoints && ui.brushTest
        ? "New points are test points, so they train nothing."
        : hint;
    },
    (hint) => setText(element, hint),
  );
  // Where there is room for the hint or the score, the hint has it until adding has been tried.
  store.watch(
    ({ ui, history }) => ui.tool !== "add" || ui.brushTest || history.past.length === 0,
    (wanted) => element.classList.toggle("wanted", wanted),
  );
  return element;
}

/** @param {HTMLElement} element */
export function mountCaption(element) {
  element.prepend(el("div", { class: "at-rest" }, verdictLine(), toolHint()), planeKeys());
}
