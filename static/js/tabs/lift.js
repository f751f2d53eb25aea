/** The lift: the points raised into a third dimension, where a flat plane can cut them. */

import { setView } from "../state/actions.js";
import { store } from "../state/store.js";
import { isWide, taskOf } from "../state/tasks.js";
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
  // The plane must come back at once, though this tab is no longer drawn.
  store.watch(
    (state) => state.doc.view.tab === "lift",
    (open) => open || view.hide(),
  );
  watchTab(
    "lift",
    (state) => [state.doc.view.tab, ...modelParts(state), state.doc.view.lift, squares.answer],
    (_, state) => {
      modes.hidden = !isFlat(state.doc) || !taskOf(state.doc).hasClasses;
      draw(state);
    },
  );
}

/** @param {Parameters<typeof isWide>[0]} doc */
const isFlat = (doc) => taskOf(doc).plottedInputs === 2 && !isWide(doc);

/** @param {import("../state/state.js").State} state */
function draw(state) {
  const { trained } = state.run;
  if (!isFlat(state.doc) || (trained && !isFlat(trained))) {
    return explain(
      isWide(state.doc)
        ? "The lift raises a plane of two inputs, and this table has more."
        : "The lift is for classification. In regression the plot's curve is already f(x).",
    );
  }
  // The explicit feature needs no model, so it also serves where no hard margin was found.
  const bySquares = state.doc.view.lift === "squares" && trained && taskOf(trained).hasClasses;
  if (bySquares && !state.ui.modelHidden) {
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
    view.hide();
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
  view.hide();
}
