/** The lift: the points raised into a third dimension, where a flat plane can cut them. */

import { setView } from "../state/actions.js";
import { isRegression } from "../state/state.js";
import { el } from "../ui/dom.js";
import { formatPercent } from "../ui/format.js";
import { watchTab } from "../ui/schedule.js";
import { decisionScene, squaresScene } from "./lift/scenes.js";
import { viewer } from "./lift/viewer.js";
import { choices, modelParts, pairNote, say, shownModel, whyNoModel } from "./parts.js";
import { Inquiry } from "./requests.js";

/** @import {Squares} from "./lift/scenes.js" */

const notice = el("p", { id: "lift-notice" });
const view = viewer();

/** @type {Inquiry<Squares>} */
const squares = new Inquiry("api/lift");

/** @param {HTMLElement} element */
export function mount(element) {
  const modes = choices(
    "Height",
    { decision: "Height f(x)", squares: "Height x₁² + x₂²" },
    (state) => state.doc.view.lift,
    (lift) => setView({ lift }),
  );
  element.append(el("div", { class: "tab-section" }, modes, notice, view.element));
  watchTab(
    "lift",
    (state) => [...modelParts(state), state.doc.view.lift, squares.answer],
    (_, state) => {
      modes.hidden = isRegression(state.doc);
      draw(state);
    },
  );
}

/** @param {import("../state/state.js").State} state */
function draw(state) {
  const { trained } = state.run;
  if (isRegression(state.doc) || (trained && isRegression(trained))) {
    return explain(
      "The lift is for classification. In regression the plot's curve is already f(x).",
    );
  }
  // The explicit feature needs no model, so it also serves where no hard margin was found.
  if (state.doc.view.lift === "squares" && trained && !state.ui.modelHidden) {
    return drawSquares(state, trained);
  }
  const shown = shownModel(state);
  if (!shown) return explain(whyNoModel(state));
  const story =
    "Each point is raised to f(x). The boundary is where the plane at height 0 cuts the surface.";
  say(notice, `${story} ${pairNote(shown)}`.trim());
  view.show(decisionScene(shown), state.doc.columns);
}

/**
 * @param {import("../state/state.js").State} state
 * @param {import("../state/run.js").Trained} trained
 */
function drawSquares(state, trained) {
  const answer = squares.about(trained);
  if (!answer) {
    view.element.ariaBusy = "true";
    return;
  }
  if (answer instanceof Error) {
    view.element.hidden = true;
    return squares.sayFailure(notice, answer);
  }
  const shown = shownModel(state);
  const story = [
    "With x₁² + x₂² as a third input, a circle becomes a flat plane.",
    `A linear SVM's plane puts ${formatPercent(answer.accuracy)} of the points on their own side.`,
    !answer.converged && "Its solver stopped short.",
    shown && pairNote(shown),
  ];
  say(notice, story.filter(Boolean).join(" "), answer.converged ? "" : "warn");
  view.show(squaresScene(answer, trained), state.doc.columns);
}

/** @param {string} reason why there is nothing to see */
function explain(reason) {
  say(notice, reason);
  view.element.hidden = true;
}
