/** The chosen point: its KKT conditions, and the sum that gives its f(x). */

import { el } from "../../ui/dom.js";
import { watchTab } from "../../ui/schedule.js";
import { modelParts, section, shownModel } from "../parts.js";
import { newestOnly, requestAbout } from "../requests.js";
import { machineRows } from "./columns.js";
import { conditions } from "./conditions.js";
import { expansion } from "./expansion.js";

/** @param {string} text */
const hint = (text) => el("p", { class: "hint" }, text);

export function chosenPoint() {
  const kkt = el("div", { id: "point-kkt", class: "tab-section" });
  const sum = el("div", { id: "point-sum", class: "tab-section" });
  const element = section("Chosen point", kkt, sum);
  const explain = newestOnly("api/explain", ({ message }) => {
    sum.replaceChildren(el("p", { class: "notice bad" }, message));
    sum.ariaBusy = null;
  });

  watchTab(
    "inspector",
    (state) => [...modelParts(state), state.doc.points, state.ui.selected],
    async (_, state) => {
      const shown = shownModel(state);
      const { selected } = state.ui;
      const sameAxes = shown?.trained.settings.task === state.doc.settings.task;
      element.hidden = !sameAxes;
      if (!shown || !sameAxes || selected === null) {
        kkt.replaceChildren(hint("Choose a point in the table or the plot to see its working."));
        sum.replaceChildren();
        return void explain();
      }
      const { X, test } = state.doc.points;
      const row = machineRows(state)[selected];
      const role = test[selected] ? "is a test point" : "took no part in training this machine";
      kkt.replaceChildren(
        ...(row === undefined
          ? [
              el(
                "p",
                { class: "notice" },
                `Point ${selected + 1} ${role}, so it has no multiplier.`,
              ),
            ]
          : conditions(shown, row, selected)),
      );

      const { machine, trained } = shown;
      const { dual_coef, intercept, w } = machine;
      const point = X[selected];
      const decision = row === undefined ? null : machine.decision[row];
      const model = { ...requestAbout(trained), dual_coef, intercept, w };
      sum.ariaBusy = "true";
      const answer = await explain({ ...model, point, decision });
      if (!answer) return;
      sum.replaceChildren(...expansion(answer, shown));
      sum.ariaBusy = null;
    },
  );
  return element;
}
