/** Pure operations on a set of points. */

import { kindsOf } from "./cells.js";

/** @import {Label, Pair, Points, Range} from "./state.js" */

export const MAX_CLASSES = 26;

/** @type {Range} */
export const UNIT_RANGE = { x: [-1.3, 1.3], y: [-1.3, 1.3] };

/**
 * Where a point is drawn: at its two inputs, or at its one input and its target. The points of a
 * wide table are first put on the plane, by `onColumns` or by plane/places.js.
 * @param {Points} points
 * @param {number} index
 * @returns {Pair}
 */
export function positionOf({ X, y }, index) {
  return /** @type {Pair} */ ([X[index][0], X[index][1] ?? y[index]]);
}

/**
 * The points with only these columns of numbers. A missing cell is NaN, which is drawn nowhere.
 * @param {Points} points
 * @param {number[]} columns
 * @returns {Points}
 */
export const onColumns = (points, columns) => ({
  ...points,
  X: points.X.map((row) => columns.map((at) => row[at] ?? Number.NaN)),
});

/**
 * For a thumbnail: some of the points, on their first columns of numbers.
 * @param {Points} points
 * @param {number} axes how many inputs the plot has room for
 * @param {number} most
 * @returns {{row: number, across: number, down: number}[]} places from 0 to 1
 */
export function sketched(points, axes, most) {
  const flat = onColumns(points, kindsOf(points.X).numeric.slice(0, axes));
  const { x, y } = fitRange(flat);
  const stride = Math.ceil(points.y.length / most);
  return [...points.y.keys()]
    .filter((row) => row % stride === 0 && positionOf(flat, row).every(Number.isFinite))
    .map((row) => {
      const [across, up] = positionOf(flat, row);
      return { row, across: (across - x[0]) / (x[1] - x[0]), down: (y[1] - up) / (y[1] - y[0]) };
    });
}

/**
 * The indices of the test points, or of the training points.
 * @param {Points} points
 * @param {boolean} test
 */
export function rowsWhere(points, test) {
  return [...points.test.keys()].filter((index) => points.test[index] === test);
}

/**
 * @param {Points} points
 * @param {number[]} rows
 * @returns {Points}
 */
export function takeRows(points, rows) {
  const lists = Object.entries(points).map(([name, list]) => [name, rows.map((i) => list[i])]);
  return Object.fromEntries(lists);
}

/** @type {(points: Points, index: number) => number} a test point trains nothing, so it has none */
export const weightOf = ({ weight, test }, index) => (test[index] ? 1 : (weight?.[index] ?? 1));

/**
 * @param {Points} points
 * @param {number[]} weight left out if every point weighs 1
 * @returns {Points}
 */
export const withWeights = ({ weight: _, ...points }, weight) =>
  weight.some((value) => value !== 1) ? { ...points, weight } : points;

/**
 * The distinct labels, sorted.
 * @param {Label[]} labels
 */
export function distinct(labels) {
  return [...new Set(labels)].sort((a, b) => (a < b ? -1 : 1));
}

/**
 * A label that is not yet in use, of the same type as those that are.
 * @param {Label[]} labels
 * @returns {Label}
 */
export function freshLabel(labels) {
  if (labels.every((label) => typeof label === "number")) return Math.max(0, ...labels) + 1;
  let number = labels.length + 1;
  while (labels.includes(`class ${number}`)) number += 1;
  return `class ${number}`;
}

/**
 * The classes to offer for these points: their own, and never fewer than two.
 * @param {Points} points
 */
export function labelsFor(points) {
  const labels = distinct(points.y);
  if (labels.every((label) => label === -1 || label === 1)) return [-1, 1];
  return labels.length > 1 ? labels : [...labels, freshLabel(labels)];
}

/**
 * The classes on offer in their order, then any others that the points have.
 * @param {Points} points
 * @param {Label[]} offered
 */
export function classesFor(points, offered) {
  if (offered.length < 2) return labelsFor(points);
  const others = distinct(points.y).filter((label) => !offered.includes(label));
  return others.length > 0 ? [...offered, ...others] : offered;
}

/**
 * An interval around the numbers among these values, with room to spare.
 * @param {unknown[]} values
 * @returns {Pair}
 */
export function extentOf(values) {
  const numbers = /** @type {number[]} */ (values.filter(Number.isFinite));
  if (numbers.length === 0) return UNIT_RANGE.x;
  const low = numbers.reduce((a, b) => Math.min(a, b));
  const high = numbers.reduce((a, b) => Math.max(a, b));
  const room = (high - low) * 0.09 || Math.max(1, Math.abs(low) * 1e-6);
  return [low - room, high + room];
}

/**
 * A box around the points, with room to spare.
 * @param {Points} points
 * @returns {Range}
 */
export function fitRange(points) {
  if (points.X.length === 0) return UNIT_RANGE;
  /** @type {(axis: number) => Pair} */
  const extent = (axis) => extentOf(points.X.map((_, index) => positionOf(points, index)[axis]));
  return { x: extent(0), y: extent(1) };
}
