/** Where the model goes wrong: each class's precision and recall and the ROC curve, or residuals. */

import { offerFigure } from "../../share/figures.js";
import { store } from "../../state/store.js";
import { el } from "../../ui/dom.js";
import { formatCount, formatLabel, formatPercent } from "../../ui/format.js";
import { themedAxis, themedLayout, token } from "../../ui/plotting.js";
import { chart, numberTable, section, selectClicked } from "../parts.js";
import { rocView } from "./roc.js";

/**
 * @import {ModelAnswer} from "../../training/schema.d.ts"
 * @import {Trained} from "../../state/run.js"
 */

export function mistakesView() {
  const table = el("div", { id: "judge-classes" });
  const roc = rocView();
  const terms =
    "Precision: how often it is right when it names the class. " +
    "Recall: how many of the class it finds.";
  const byClass = section("By class", table, el("p", { class: "hint" }, terms), roc.element);
  const residuals = chart("residuals", "Each test point's residual against its prediction", {
    plotly_click: selectClicked,
  });
  offerFigure({ name: "residuals", title: "Residuals", element: residuals.element });
  const advice =
    "A good model leaves a level, shapeless band. A curve or a fan is something missed.";
  const ofNumbers = section("Residuals", residuals.element, el("p", { class: "hint" }, advice));
  /** @type {unknown[]} */
  let drawn = [];

  return {
    element: el("div", {}, byClass, ofNumbers),
    /**
     * @param {ModelAnswer} answer
     * @param {Trained} trained
     */
    draw(answer, trained) {
      byClass.hidden = !answer.classes;
      ofNumbers.hidden = !answer.residuals;
      const { dark } = store.get().ui;
      // The columns' results stream in later, and must not reset a threshold that is being dragged.
      if (drawn[0] === answer.rows && drawn[1] === dark) return;
      drawn = [answer.rows, dark];
      if (!answer.classes) return residuals.draw(...residualFigure(answer, trained));
      table.replaceChildren(classTable(answer.classes));
      roc.draw(answer);
    },
  };
}

/** @param {NonNullable<ModelAnswer["classes"]>} classes */
function classTable(classes) {
  const rows = classes.map(({ label, rows, precision, recall }) => [
    formatLabel(label, store.get().doc.classes),
    formatCount(rows),
    formatPercent(precision),
    formatPercent(recall),
  ]);
  return numberTable(["Class", "Test points", "Precision", "Recall"], rows);
}

/**
 * @param {ModelAnswer} answer
 * @param {Trained} trained
 * @returns {[object[], object]}
 */
function residualFigure({ rows, predicted, residuals }, { testRows }) {
  const points = {
    x: predicted,
    y: residuals,
    customdata: rows.map((row) => testRows[row] + 1),
    mode: "markers",
    marker: { color: token("accent"), size: rows.length > 300 ? 4 : 7, opacity: 0.7 },
    hovertemplate: "Point %{customdata}<br>f %{x:.3g}, t − f %{y:.3g}<extra></extra>",
  };
  const layout = themedLayout({
    xaxis: themedAxis("Prediction f"),
    yaxis: themedAxis("t − f", { zeroline: true, zerolinecolor: token("ink") }),
  });
  return [[points], layout];
}
