/**
 * What differs between the tasks. Views ask a task for the property that they need, never for its
 * name, so a new task is one more entry here.
 */

import { kindsOf } from "./cells.js";

/**
 * @import {Points, Settings} from "./state.js"
 *
 * @typedef {object} Task
 * @property {Settings["task"]} name
 * @property {string} title
 * @property {boolean} hasClasses points carry a class: colours, the brush, pairs, accuracy
 * @property {boolean} hasNumericTarget points carry a number: ε, the tube, residuals, RMSE
 * @property {boolean} hasTargets one or the other. Without, every y is 1 and nothing can be scored.
 * @property {1 | 2} plottedInputs how many inputs the plot has room for; a table may have more.
 *   With one, f is a curve and the upright axis is the target. With two, f shades the plane.
 * @property {string} example the generated set that the task opens on
 * @property {{columns: string[], target: string}} names for points that bring no names of their own
 * @property {Partial<Settings>} fixed the settings that the task leaves no choice in
 * @property {{symbol: string, errors: string, first: number | null}} nu the setting that ν takes
 *   the place of, the points whose share it caps, and its value on coming from another task
 * @property {string} shape what the model draws
 * @property {string} needs what to add when there is too little to train on
 * @property {string} errorName what the model's mistakes are measured by
 * @property {{key: "margin_width" | "norm", title: string}} simplicity what the regulariser buys
 * @property {{margin: string, coefficient: string, cases: string[]}} symbols how the textbook
 *   writes a machine's `margin`, `dual_coef` and `case`
 */

/** @type {Record<Settings["task"], Task>} */
export const TASKS = {
  classification: {
    name: "classification",
    title: "Classification",
    hasClasses: true,
    hasNumericTarget: false,
    hasTargets: true,
    plottedInputs: 2,
    example: "moons",
    names: { columns: ["x₁", "x₂"], target: "class" },
    fixed: {},
    nu: { symbol: "C", errors: "Margin errors", first: null },
    shape: "boundary",
    needs: "Add training points of two classes.",
    errorName: "error",
    simplicity: { key: "margin_width", title: "Margin" },
    symbols: { margin: "y·f", coefficient: "αᵢyᵢ", cases: ["α = 0", "free", "α = C"] },
  },
  regression: {
    name: "regression",
    title: "Regression",
    hasClasses: false,
    hasNumericTarget: true,
    hasTargets: true,
    plottedInputs: 1,
    example: "sine",
    names: { columns: ["x"], target: "t" },
    fixed: { hard_margin: false, class_weight: null },
    nu: { symbol: "ε", errors: "Outside the tube", first: null },
    shape: "curve",
    needs: "Add some training points.",
    errorName: "RMSE",
    simplicity: { key: "norm", title: "‖w‖" },
    symbols: { margin: "t − f", coefficient: "(aᵢ − âᵢ)", cases: ["zero", "free", "at C"] },
  },
  one_class: {
    name: "one_class",
    title: "One class",
    hasClasses: false,
    hasNumericTarget: false,
    hasTargets: false,
    plottedInputs: 2,
    example: "clusters",
    names: { columns: ["x₁", "x₂"], target: "class" },
    fixed: { solver: "exact", hard_margin: false, class_weight: null },
    nu: { symbol: "", errors: "Outliers", first: 0.1 },
    shape: "region",
    needs: "Add some points. They need no class.",
    errorName: "outliers",
    simplicity: { key: "norm", title: "‖w‖" },
    symbols: { margin: "f", coefficient: "αᵢ", cases: ["α = 0", "free", "at limit"] },
  },
};

/** @param {{settings: Pick<Settings, "task">}} doc a document, or what a model was trained on */
export const taskOf = ({ settings }) => TASKS[settings.task];

/**
 * Whether the inputs are anything but the plot's own axes: more or fewer, categories, or with gaps.
 * @param {{settings: Pick<Settings, "task">, points: Pick<Points, "X">}} doc
 */
export function isWide(doc) {
  const { X } = doc.points;
  const { categorical, hasGaps } = kindsOf(X);
  const fits = X.length === 0 || X[0].length === taskOf(doc).plottedInputs;
  return !fits || categorical.length > 0 || hasGaps;
}
