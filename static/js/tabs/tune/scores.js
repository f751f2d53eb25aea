/** Reading the map's scores: which is best, how dark each is drawn, and how each is put in words. */

import { formatCount, formatNumber, formatPercent } from "../../ui/format.js";
import { formatSetting } from "../parts.js";

/**
 * What /api/tune sends.
 * @typedef {{C: number[], gamma: number[] | null, folds: number, metric: keyof typeof METRICS}} Plan
 * @typedef {object} Cell
 * @property {number} C
 * @property {number | null} gamma
 * @property {number | null} score
 * @property {number | null} spread
 * @property {number} stopped
 * @property {string | null} refusal
 * @import {Search} from "./search.js"
 */

const METRICS = { accuracy: "accuracy", balanced_accuracy: "balanced accuracy", rmse: "RMSE" };

/** @param {{C: number, gamma: number | null}} cell */
export const nameOf = ({ C, gamma }) =>
  `C = ${formatSetting(C)}${gamma === null ? "" : `, γ = ${formatSetting(gamma)}`}`;

/**
 * How far a cell falls short of a perfect score.
 * @param {Cell} cell
 * @param {Plan} plan
 */
const errorOf = ({ score }, { metric }) =>
  score === null ? Infinity : metric === "rmse" ? score : 1 - score;

/**
 * The cells that share the best score.
 * @param {Cell[]} cells
 * @param {Plan} plan
 */
function tiedBest(cells, plan) {
  const least = Math.min(...cells.map((cell) => errorOf(cell, plan)));
  return cells.filter((cell) => cell.score !== null && errorOf(cell, plan) === least);
}

/**
 * Of cells that tie, the one in their midst, where a small change of C or γ does least harm.
 * @param {Cell[]} cells
 * @param {Plan} plan
 * @returns {Cell | undefined}
 */
export function bestOf(cells, plan) {
  const tied = tiedBest(cells, plan);
  /** @type {(a: Cell, b: Cell) => number} */
  const apart = (a, b) =>
    Math.hypot(Math.log(a.C / b.C), Math.log((a.gamma ?? 1) / (b.gamma ?? 1)));
  const remoteness = tied.map((cell) => tied.reduce((sum, other) => sum + apart(cell, other), 0));
  return tied[remoteness.indexOf(Math.min(...remoteness))];
}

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
  if (cell.refusal) return `${nameOf(cell)}: ${cell.refusal}`;
  const format = metric === "rmse" ? formatNumber : formatPercent;
  const score = `${METRICS[metric]} ${format(cell.score)} ± ${format(cell.spread)}`;
  const short = cell.stopped ? `; ${formatCount(cell.stopped, "fit")} stopped short` : "";
  return `${nameOf(cell)}: ${score}${short}`;
}

/**
 * @param {Cell[]} cells
 * @param {Plan} plan
 * @param {number} unit
 */
export function captionFor(cells, { metric, folds }, unit) {
  const units = unit === 1 ? "" : `, in units of ${formatSetting(unit)}`;
  const scale = metric === "rmse" ? units : ", in per cent";
  const notes = [
    `The exact solver's mean ${METRICS[metric]} over ${folds} folds of the training points${scale}.`,
    "The test points take no part. The best cell is underlined.",
    cells.some(({ stopped }) => stopped) && "In a hatched cell, some fits stopped short.",
    cells.some(({ refusal }) => refusal) && "A dash marks settings that cannot be trained.",
  ];
  return notes.filter(Boolean).join(" ");
}

/** @param {Search} search */
export function summary({ plan, results }) {
  const best = bestOf(results, plan);
  if (!best) return "No cell has a score.";
  const ties = tiedBest(results, plan).length;
  const lead = ties > 1 ? `${ties} cells tie for best. In their midst is` : "Best is";
  return `${lead} ${describe(best, plan)}.`;
}
