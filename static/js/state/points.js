/** Pure operations on a set of points. */

/** @import {Label, Pair, Points, Range} from "./state.js" */

export const MAX_CLASSES = 26;

/** @type {Range} */
export const UNIT_RANGE = { x: [-1.3, 1.3], y: [-1.3, 1.3] };

/**
 * Where a point is drawn: at its two inputs, or at its one input and its target.
 * @param {Points} points
 * @param {number} index
 * @returns {Pair}
 */
export function positionOf({ X, y }, index) {
  return [X[index][0], X[index][1] ?? y[index]];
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
export function takeRows({ X, y, test }, rows) {
  return { X: rows.map((i) => X[i]), y: rows.map((i) => y[i]), test: rows.map((i) => test[i]) };
}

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
 * A box around the points, with room to spare.
 * @param {Points} points
 * @returns {Range}
 */
export function fitRange(points) {
  if (points.X.length === 0) return UNIT_RANGE;
  /** @type {(axis: number) => Pair} */
  const extent = (axis) => {
    const values = points.X.map((_, index) => positionOf(points, index)[axis]);
    const low = values.reduce((a, b) => Math.min(a, b));
    const high = values.reduce((a, b) => Math.max(a, b));
    const room = (high - low) * 0.09 || Math.max(1, Math.abs(low) * 1e-6);
    return [low - room, high + room];
  };
  return { x: extent(0), y: extent(1) };
}
