/** What the inspector's table holds: its columns, and each point's value in them. */

import { fitRange } from "../../state/points.js";
import { indicesInTraining, pointsOfMachine } from "../../state/run.js";
import { taskOf } from "../../state/tasks.js";
import { formatCoordinate, formatLabel, formatNumber } from "../../ui/format.js";
import { shownModel } from "../parts.js";

/**
 * @import {Label, State} from "../../state/state.js"
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {string} [meaning]
 * @property {(index: number) => Label | null} value what it sorts by; null sorts last
 * @property {(index: number) => string} text
 */

/**
 * For each of the document's points, its row in the machine on show. A point that the machine did
 * not train on, or that has changed since, has none.
 * @param {State} state
 * @returns {(number | undefined)[]}
 */
export function machineRows(state) {
  const shown = shownModel(state);
  if (!shown) return [];
  const indices = pointsOfMachine(shown.trained, shown.machine);
  const rowOf = new Map(indices.map((index, row) => [index, row]));
  return indicesInTraining(state.doc.points, shown.trained).map((was) => rowOf.get(was ?? -1));
}

/**
 * Small values get fewer digits, which keeps the columns narrow.
 * @param {number} value
 */
function formatBriefly(value) {
  const size = Math.abs(value);
  return formatNumber(value, size < 1e-3 ? 1 : size < 0.1 ? 2 : 3);
}

/**
 * A coordinate with as many decimals as the rest of its column, unless that would take too many.
 * @param {number} value
 * @param {[number, number]} extent
 */
function formatAligned(value, extent) {
  const decimals = 2 - Math.floor(Math.log10((extent[1] - extent[0]) / 3));
  if (Math.abs(decimals) > 6) return formatCoordinate(value, extent);
  return value.toFixed(Math.max(0, decimals)).replace("-", "−");
}

/**
 * @param {State} state
 * @returns {Column[]}
 */
function dataColumns({ doc }) {
  const { X, y } = doc.points;
  const range = fitRange(doc.points);
  const coordinate = (/** @type {number} */ value, /** @type {"x" | "y"} */ axis) =>
    formatAligned(value, range[axis]);
  return [
    { key: "index", title: "#", meaning: "point", value: (i) => i, text: (i) => `${i + 1}` },
    ...doc.columns.map((title, axis) => ({
      key: `x${axis}`,
      title,
      value: (/** @type {number} */ i) => X[i][axis],
      text: (/** @type {number} */ i) => coordinate(X[i][axis], axis ? "y" : "x"),
    })),
    {
      key: "y",
      title: doc.target,
      value: (i) => y[i],
      text: (i) =>
        taskOf(doc).hasClasses ? formatLabel(y[i], doc.classes) : coordinate(Number(y[i]), "y"),
    },
  ];
}

/**
 * @param {State} state
 * @returns {Column[]}
 */
function modelColumns(state) {
  const machine = shownModel(state)?.machine;
  const rows = machineRows(state);
  /**
   * @param {string} key
   * @param {string} title
   * @param {string} meaning
   * @param {number[] | null | undefined} values
   * @returns {Column}
   */
  const column = (key, title, meaning, values, format = formatBriefly) => {
    const value = (/** @type {number} */ index) => values?.[rows[index] ?? -1] ?? null;
    const text = (/** @type {number} */ index) => {
      const found = value(index);
      if (found !== null) return format(found);
      return key === "case" && state.doc.points.test[index] ? "test" : "–";
    };
    return { key, title, meaning, value, text };
  };
  const estimate = machine?.estimated ? ", estimated" : "";
  const quantities = taskOf(state.doc).hasNumericTarget
    ? [
        column("dual_coef", "a − â", `multiplier${estimate}`, machine?.dual_coef),
        column("slack", "ξ", "slack", machine?.slack),
        column("decision", "f", "prediction", machine?.decision),
        column("margin", "t − f", "residual", machine?.margin),
      ]
    : [
        column("alpha", estimate ? "≈α" : "α", `multiplier${estimate}`, machine?.alpha),
        column("slack", "ξ", "slack", machine?.slack),
        column("margin", "y·f", "functional margin", machine?.margin),
        column("distance", "f/‖w‖", "distance from the boundary", machine?.distance),
      ];
  const verdicts = machine?.satisfied.map(Number);
  return [
    ...quantities,
    column(
      "case",
      "Case",
      "KKT case",
      machine?.case,
      (value) => taskOf(state.doc).symbols.cases[value],
    ),
    column("satisfied", "KKT", "whether it meets KKT", verdicts, (met) => (met ? "✓" : "✗")),
  ];
}

/** @param {State} state */
export const columnsOf = (state) => [...dataColumns(state), ...modelColumns(state)];

/**
 * The points' indices in a column's order.
 * @param {number} count
 * @param {Column} column
 * @param {boolean} ascending
 */
export function sortedIndices(count, column, ascending) {
  const values = Array.from({ length: count }, (_, index) => column.value(index));
  return [...values.keys()].sort((i, j) => {
    const [a, b] = [values[i], values[j]];
    if (a === b) return i - j;
    if (a === null || b === null) return a === null ? 1 : -1;
    return a < b === ascending ? -1 : 1;
  });
}
