/** What a table's cells hold. Text makes its column one of categories, and null is a missing cell. */

/**
 * @import {Cell} from "./state.js"
 * @typedef {{categorical: number[], numeric: number[], hasGaps: boolean}} Kinds
 */

/** @type {WeakMap<Cell[][], Kinds>} */
const known = new WeakMap();

/**
 * @param {Cell[][]} rows
 * @returns {Kinds}
 */
export function kindsOf(rows) {
  const kinds = known.get(rows) ?? survey(rows);
  known.set(rows, kinds);
  return kinds;
}

/** @param {Cell[][]} rows */
function survey(rows) {
  const columns = [...(rows[0] ?? []).keys()];
  const isText = columns.map((at) => rows.some((row) => typeof row[at] === "string"));
  return {
    categorical: columns.filter((at) => isText[at]),
    numeric: columns.filter((at) => !isText[at]),
    hasGaps: rows.some((row) => row.includes(null)),
  };
}
