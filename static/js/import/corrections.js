/** The user's word on how to read a file, as /api/import takes it. */

/**
 * @typedef {object} Edits rows go by line, and columns by their position in the file
 * @property {number | null} [header_line]
 * @property {Record<number, boolean>} [rows]
 * @property {Record<number, string>} [types]
 * @property {Record<number, Record<string, string | null>>} [cells]
 * @property {string[]} [missing]
 *
 * @typedef {{options?: Record<string, string | number | boolean>, edits?: Edits}} Corrections
 * @typedef {(change: Corrections) => void} Correct
 */

/**
 * @param {Corrections} earlier
 * @param {Corrections} change
 * @returns {Corrections}
 */
export function corrected(earlier, change) {
  const { options = {}, edits = {} } = change;
  // What was said of one sheet's cells, or of cells cut another way, says nothing of these.
  if ("sheet" in options) return change;
  const before = "separator" in options ? {} : (earlier.edits ?? {});
  const cells = { ...before.cells };
  for (const [at, readings] of Object.entries(edits.cells ?? {})) {
    cells[Number(at)] = { ...cells[Number(at)], ...readings };
  }
  return {
    options: { ...earlier.options, ...options },
    edits: {
      ...before,
      ...edits,
      rows: { ...before.rows, ...edits.rows },
      types: { ...before.types, ...edits.types },
      cells,
      missing: [...(before.missing ?? []), ...(edits.missing ?? [])],
    },
  };
}

/**
 * @param {Corrections} corrections
 * @param {boolean} hasTarget
 */
export function queryOf({ options, edits = {} }, hasTarget) {
  const all = { ...options, edits: JSON.stringify(edits), target: hasTarget };
  return new URLSearchParams(Object.entries(all).map(([name, value]) => [name, `${value}`]));
}

/**
 * The correction that turns a reading the other way.
 * @param {number} position
 * @param {import("./table.js").Reading} reading
 * @returns {Corrections}
 */
export const reversal = (position, { cell, other, applied }) => ({
  edits: { cells: { [position]: { [cell]: applied ? cell : other } } },
});
