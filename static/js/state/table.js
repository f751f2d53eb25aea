/** The document as a table: all its columns in their order, of which some are the model's inputs. */

import { kindsOf } from "./cells.js";
import { isWide, taskOf } from "./tasks.js";

/**
 * @import {Cell, Doc, Points, Slice} from "./state.js"
 * @typedef {{name: string, values: Cell[], used: boolean}} Input
 */

/**
 * @param {Pick<Doc, "points" | "columns" | "spare">} doc
 * @returns {Input[]}
 */
export function inputsOf({ points, columns, spare }) {
  const inputs = columns.map((name, at) => ({
    name,
    values: points.X.map((row) => row[at]),
    used: true,
  }));
  for (const [at, { name, place }] of spare.entries()) {
    const values = points.y.map((_, row) => points.spare?.[row]?.[at] ?? null);
    inputs.splice(place, 0, { name, values, used: false });
  }
  return inputs;
}

/**
 * The reverse of `inputsOf`.
 * @param {Input[]} inputs
 * @param {Omit<Points, "X">} rest
 * @returns {Pick<Doc, "points" | "columns" | "spare">}
 */
export function fromInputs(inputs, { spare: _, ...rest }) {
  const placed = inputs.map((input, place) => ({ ...input, place }));
  const [used, spare] = [true, false].map((is) => placed.filter((input) => input.used === is));
  /** @param {Input[]} some */
  const rowsOf = (some) => rest.y.map((_, row) => some.map(({ values }) => values[row]));
  return {
    points: { ...rest, X: rowsOf(used), ...(spare.length > 0 && { spare: rowsOf(spare) }) },
    columns: used.map(({ name }) => name),
    spare: spare.map(({ name, place }) => ({ name, place })),
  };
}

/**
 * Whether the columns came with names of their own, as those of a file do.
 * @param {Doc} doc
 */
export function isTable(doc) {
  const named = !doc.source && !doc.lesson && `${doc.columns}` !== `${taskOf(doc).names.columns}`;
  return doc.points.y.length > 0 && (named || doc.spare.length > 0 || isWide(doc));
}

/**
 * The slice on show, unless edits have taken away what it names.
 * @param {Doc} doc
 * @returns {Slice | null}
 */
export function sliceOf(doc) {
  const { slice } = doc.view;
  if (!slice || !isWide(doc) || slice.row >= doc.points.y.length) return null;
  const { numeric } = kindsOf(doc.points.X);
  const axes = new Set(slice.inputs.filter((input) => numeric.includes(input))).size;
  return axes === slice.inputs.length && axes === taskOf(doc).plottedInputs ? slice : null;
}

/**
 * Whether the slice holds no input still, so that every point lies in it.
 * @param {Doc} doc
 */
export const fillsItsSlice = (doc) => sliceOf(doc)?.inputs.length === doc.columns.length;

/**
 * Whether points are drawn where the model puts them, and not at their own inputs.
 * @param {Doc} doc
 */
export const isProjected = (doc) => isWide(doc) && sliceOf(doc) === null;
