/** Reading the map's scores: how dark each is drawn, and how each is put in words. */

import { formatCount } from "../../ui/format.js";
import { formatSetting, formatValues } from "../../ui/kernels.js";
import { formatMetric, METRICS } from "../parts.js";

/** @import {TuneAnswer as Plan, TuneCell as Cell} from "../../training/schema.d.ts" */

/**
 * How far a cell falls short of a perfect score.
 * @param {Cell} cell
 * @param {Plan} plan
 */
const errorOf = ({ score }, { metric }) =>
  score === null ? Infinity : metric === "rmse" ? score : 1 - score;

/**
 * From 0 for the worst score to 1 for the best, with most of the range spent on the good ones.
 * @param {Cell[]} cells
 * @param {Plan} plan
 * @returns {(cell: Cell) => number}
 */
export function shading(cells, plan) {
  const errors = cells.map((cell) => errorOf(cell, plan)).filter(Number.isFinite);
  const least = Math.min(...errors);
  // Neither may noise be stretched over the whole range, nor one wild cell flatten the rest.
  const [narrowest, widest] = plan.metric === "rmse" ? [least / 4, 3 * least] : [0.1, 1];
  const span = Math.min(Math.max(Math.max(...errors) - least, narrowest), widest);
  return (cell) => Math.max(0, 1 - (errorOf(cell, plan) - least) / (span || 1)) ** 3;
}

/**
 * The power of ten that gives the best RMSE two digits.
 * @param {number} best
 */
export const unitFor = (best) => (best > 0 ? Number(`1e${Math.floor(Math.log10(best)) - 1}`) : 1);

/**
 * @param {Cell} cell
 * @param {Plan} plan
 * @param {number} unit
 */
export function cellText({ score }, { metric }, unit) {
  if (score === null) return "–";
  const rounded = Math.round(score / unit);
  if (metric === "rmse") return rounded > 999 ? "1k+" : `${rounded}`;
  return `${score < 1 ? Math.min(rounded, 99) : rounded}`;
}

/**
 * @param {Cell} cell
 * @param {Plan} plan
 */
export function describe(cell, { metric }) {
  if (cell.refusal) return `${formatValues(cell)}: ${cell.refusal}`;
  const [mean, spread] = [cell.score, cell.spread].map((value) => formatMetric(metric, value));
  const score = `${METRICS[metric]} ${mean} ± ${spread}`;
  const short = cell.stopped ? `; ${formatCount(cell.stopped, "fit")} stopped short` : "";
  return `${formatValues(cell)}: ${score}${short}`;
}

/**
 * @param {Cell[]} cells
 * @param {Plan} plan
 * @param {number} unit
 */
export function captionFor(cells, { metric, folds, repeats }, unit) {
  const units = unit === 1 ? "" : `, in units of ${formatSetting(unit)}`;
  const scale = metric === "rmse" ? units : ", in per cent";
  const notes = [
    `The exact solver's mean ${METRICS[metric]} over ${folds} folds of the training points${scale}.`,
    "The recommended cell is underlined. The test points take no part.",
    repeats > 0 && `Nor do ${formatCount(repeats, "copy", "copies")} of other rows.`,
    cells.some(({ stopped }) => stopped) && "In a marked cell, some fits stopped short.",
    cells.some(({ refusal }) => refusal) && "A dash marks settings that cannot be trained.",
  ];
  return notes.filter(Boolean).join(" ");
}

/** @param {Plan} answer */
export function summary(answer) {
  const { recommended: cell, results, C, gamma } = answer;
  if (!cell) return "No cell has a score.";
  const beaten = results.some((other) => errorOf(other, answer) < errorOf(cell, answer));
  const lead = beaten ? "The smoothest model that nearly ties with the best is" : "Best is";
  const high = cell.C === C.at(-1) || cell.gamma === gamma?.at(-1);
  const edge = high
    ? " That is at the edge of the map; the search under Judge goes beyond it."
    : "";
  return `${lead} ${describe(cell, answer)}.${edge}`;
}
