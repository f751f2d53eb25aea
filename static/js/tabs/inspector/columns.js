/** What the inspector's table holds: its columns, and each point's value in them. */

import { extentOf } from "../../state/points.js";
import { indicesInTraining, pointsOfMachine } from "../../state/run.js";
import { isWide, taskOf } from "../../state/tasks.js";
import { formatCell, formatCoordinate, formatLabel, formatNumber } from "../../ui/format.js";
import { formatSetting } from "../../ui/kernels.js";
import { shownModel } from "../parts.js";

/**
 * @import {Cell, Label, State} from "../../state/state.js"
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {string} [meaning]
 * @property {(index: number) => Label | null} value what it sorts by; null sorts last
 * @property {(index: number) => string} text
 */

const MOST_INPUTS = 40;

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
  /** @type {(values: Cell[]) => (index: number) => string} */
  const writer = (values) => {
    if (isWide(doc)) return (i) => formatCell(values[i]);
    const extent = extentOf(values);
    return (i) => formatAligned(Number(values[i]), extent);
  };
  return [
    { key: "index", title: "#", meaning: "point", value: (i) => i, text: (i) => `${i + 1}` },
    ...doc.columns.slice(0, MOST_INPUTS).map((title, axis) => ({
      key: `x${axis}`,
      title,
      value: (/** @type {number} */ i) => X[i][axis],
      text: writer(X.map((row) => row[axis])),
    })),
    ...(taskOf(doc).hasTargets
      ? [
          {
            key: "y",
            title: doc.target,
            value: (/** @type {number} */ i) => y[i],
            text: taskOf(doc).hasClasses
              ? (/** @type {number} */ i) => formatLabel(y[i], doc.classes)
              : writer(y),
          },
        ]
      : []),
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
  const { hasNumericTarget, hasTargets, symbols } = taskOf(state.doc);
  const quantities = hasNumericTarget
    ? [
        column("dual_coef", "a − â", `multiplier${estimate}`, machine?.dual_coef),
        column("slack", "ξ", "slack", machine?.slack),
        column("decision", "f", "prediction", machine?.decision),
        column("margin", "t − f", "residual", machine?.margin),
      ]
    : [
        column("alpha", estimate ? "≈α" : "α", `multiplier${estimate}`, machine?.alpha),
        column("slack", "ξ", "slack", machine?.slack),
        column(
          "margin",
          symbols.margin,
          hasTargets ? "functional margin" : "score",
          machine?.margin,
        ),
        column("distance", "f/‖w‖", "distance from the boundary", machine?.distance),
      ].filter(({ key }) => key !== "distance" || (hasTargets && machine?.bounded !== false));
  const verdicts = machine?.satisfied.map(Number);
  return [
    ...quantities,
    column("case", "Case", "KKT case", machine?.case, (value) => symbols.cases[value]),
    column("satisfied", "KKT", "whether it meets KKT", verdicts, (met) => (met ? "✓" : "✗")),
  ];
}

/**
 * @param {import("../../state/state.js").Points} points
 * @returns {Column[]} none while every point weighs 1
 */
function weightColumn({ weight, test }) {
  if (!weight) return [];
  const value = (/** @type {number} */ i) => (test[i] ? null : weight[i]);
  const text = (/** @type {number} */ i) => (test[i] ? "–" : formatSetting(weight[i]));
  return [{ key: "weight", title: "Wt", meaning: "weight", value, text }];
}

/**
 * A wide table's inputs come last, or they would push the model's numbers out of sight.
 * @param {State} state
 */
export function columnsOf(state) {
  const data = dataColumns(state);
  const inputs = isWide(state.doc)
    ? data.splice(1, Math.min(MOST_INPUTS, state.doc.columns.length))
    : [];
  return [...data, ...weightColumn(state.doc.points), ...modelColumns(state), ...inputs];
}

/** @param {State} state */
export const noteOnColumns = ({ doc }) =>
  doc.columns.length > MOST_INPUTS &&
  `The first ${MOST_INPUTS} inputs are listed; Export has them all.`;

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
