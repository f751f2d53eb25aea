/** The chosen point: its KKT conditions, and the sum that gives its f(x). */

import { weightSlider } from "../../controls/weight.js";
import { setView } from "../../state/actions.js";
import { indicesInTraining } from "../../state/run.js";
import { pairsOf } from "../../training/pairs.js";
import { el } from "../../ui/dom.js";
import { formatLabel } from "../../ui/format.js";
import { watchTab } from "../../ui/schedule.js";
import { modelParts, section, shownModel } from "../parts.js";
import { newestOnly, requestAbout } from "../requests.js";
import { machineRows } from "./columns.js";
import { conditions } from "./conditions.js";
import { expansion } from "./expansion.js";

/**
 * @import {Shown} from "../parts.js"
 * @import {State} from "../../state/state.js"
 */

/**
 * The selected point. Until there is one, the point that weighs most in the model.
 * @param {State} state
 * @param {Shown} shown
 */
function pointToExplain(state, { machine }) {
  if (state.ui.selected !== null) return state.ui.selected;
  const weights = machineRows(state).map((row) => machine.alpha[row ?? -1] ?? -1);
  const heaviest = weights.reduce((a, b) => Math.max(a, b), 0);
  return Math.max(0, weights.indexOf(heaviest));
}

/**
 * @param {State} state
 * @param {Shown} shown
 * @param {number} index a point with no row in the machine
 */
function whyNoMultiplier({ doc }, { trained }, index) {
  /** @type {(words: string) => HTMLElement} */
  const notice = (words) => el("p", { class: "notice" }, `Point ${index + 1} ${words}`);
  if (doc.points.test[index]) return [notice("is a test point, so it has no multiplier.")];
  if (indicesInTraining(doc.points, trained)[index] === undefined) {
    return [notice("is new or has changed since this model was trained.")];
  }
  const buttons = pairsOf(trained.classes)
    .filter((pair) => pair.includes(doc.points.y[index]))
    .map((pair) => {
      const name = pair.map((label) => formatLabel(label, trained.classes)).join(" against ");
      return el("button", { class: "button", onclick: () => setView({ pair }) }, name);
    });
  const words = "has a multiplier in each pair that its class is in. Choose one.";
  return [notice(words), el("div", { class: "own-pairs" }, buttons)];
}

export function chosenPoint() {
  const kkt = el("div", { id: "point-kkt", class: "tab-section" });
  const sum = el("div", { id: "point-sum", class: "tab-section" });
  const weight = weightSlider();
  const parts = {
    conditions: el(
      "section",
      { class: "tab-section", "aria-label": "Chosen point" },
      kkt,
      weight.element,
    ),
    sum: section("Its prediction, term by term", sum),
  };
  const explain = newestOnly("api/explain", ({ message }) => {
    sum.replaceChildren(el("p", { class: "notice bad" }, message));
    sum.ariaBusy = null;
  });

  watchTab(
    "inspector",
    (state) => [...modelParts(state), state.doc.points, state.ui.selected],
    async (_, state) => {
      const shown = shownModel(state);
      const sameAxes =
        shown?.trained.settings.task === state.doc.settings.task &&
        shown.trained.columns.length === state.doc.columns.length;
      for (const part of Object.values(parts)) part.hidden = !sameAxes;
      if (!shown || !sameAxes) return void explain();
      const index = pointToExplain(state, shown);
      const row = machineRows(state)[index];
      weight.show(state.doc, index);
      kkt.replaceChildren(
        ...(row === undefined
          ? whyNoMultiplier(state, shown, index)
          : conditions(shown, row, index)),
      );

      const { machine, trained } = shown;
      const { dual_coef, intercept, w } = machine;
      const point = state.doc.points.X[index];
      const decision = row === undefined ? null : machine.decision[row];
      const model = { ...requestAbout(trained), dual_coef, intercept, w };
      sum.ariaBusy = "true";
      const answer = await explain({ ...model, point, decision });
      if (!answer) return;
      sum.replaceChildren(...expansion(answer, shown, state.doc.points));
      sum.ariaBusy = null;
    },
  );
  return parts;
}
