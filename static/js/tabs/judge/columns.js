/** Why it answers as it does: what shuffling each column costs, and a linear model's weights. */

import { store } from "../../state/store.js";
import { el, setText } from "../../ui/dom.js";
import { formatCount, formatLabel, formatNumber } from "../../ui/format.js";
import { METRICS, numberTable, section } from "../parts.js";

/**
 * @import {ModelAnswer} from "../../training/schema.d.ts"
 * @import {Trained} from "../../state/run.js"
 * @typedef {{name: string, value: number, text: string}} Bar
 */

const MOST_BARS = 12;

export function columnsView() {
  const [lead, weightsLead] = [el("p"), el("p")];
  const importance = el("div", { id: "judge-importance", class: "bars" });
  const weights = el("div", { id: "judge-weights", class: "bars" });
  const caveat = "Columns that carry the same news share the credit, so each may look small.";
  const hint = el("p", { class: "hint" }, caveat);

  return {
    element: section("Why", lead, importance, hint, weightsLead, weights),
    /**
     * @param {ModelAnswer} answer
     * @param {Trained} trained
     * @param {string} phase
     */
    draw(answer, trained, phase) {
      const { columns } = store.get().doc;
      const { metric } = answer.judgement;
      const bars = answer.results.map(({ column, loss, spread }) => {
        const [value, noise] = [loss ?? 0, spread ?? 0];
        /** @param {number} size */
        const format = (size) =>
          metric === "rmse" ? formatNumber(size, 2) : (100 * size).toFixed(1).replace("-", "−");
        return { name: columns[column], value, text: `${format(value)} ± ${format(noise)}` };
      });
      bars.sort((a, b) => b.value - a.value);
      const cost = metric === "rmse" ? "RMSE added" : `Points of ${METRICS[metric]} lost`;
      importance.replaceChildren(barTable(["Shuffled column", "", cost], bars));
      setText(lead, leadFor(bars, answer, phase));

      const terms = (answer.weights ?? []).map(({ column, category, weight }) => ({
        name: category === null ? columns[column] : `${columns[column]} = ${category}`,
        value: weight ?? 0,
        text: formatNumber(weight),
      }));
      terms.sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
      weights.hidden = weightsLead.hidden = terms.length === 0;
      weights.replaceChildren(barTable(["Column", "", "Weight"], terms));
      setText(weightsLead, aboutWeights(answer, trained));
    },
  };
}

/**
 * @param {Bar[]} bars
 * @param {ModelAnswer} answer
 * @param {string} phase
 */
function leadFor(bars, { count }, phase) {
  if (bars.length < count) {
    const done = `${formatCount(bars.length)} of ${formatCount(count, "column")}`;
    return phase === "running" ? `Shuffling: ${done}…` : `There was time to shuffle ${done}.`;
  }
  return bars[0].value > 0
    ? `It leans most on ${bars[0].name}: shuffling that among the test points does most harm.`
    : "Shuffling any one column among the test points does the model no harm.";
}

/**
 * @param {ModelAnswer} answer
 * @param {Trained} trained
 */
function aboutWeights({ pair }, { settings }) {
  const names = pair?.map((label) => formatLabel(label, store.get().doc.classes));
  const sign = names ? `speaks for ${names[1]} against ${names[0]}` : "raises the prediction";
  const unit = settings.standardize
    ? "Numbers are standardised, so their weights can be compared."
    : "Each is for one unit of its column.";
  return `A positive weight ${sign}. ${unit}`;
}

/**
 * @param {string[]} titles
 * @param {Bar[]} bars the most telling first
 */
function barTable(titles, bars) {
  const largest = bars.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0) || 1;
  const rows = bars.slice(0, MOST_BARS).map(({ name, value, text }) => {
    const style = `--share: ${Math.abs(value) / largest}`;
    return [name, el("span", { class: value < 0 ? "bar negative" : "bar", style }), text];
  });
  const rest = bars.length - rows.length;
  return numberTable(titles, rest ? [...rows, [`and ${formatCount(rest)} more`, "", ""]] : rows);
}
