/** A table as /api/import answers it, and what the user chooses from it. */

import { TASKS } from "../state/tasks.js";

/**
 * @typedef {import("../state/state.js").Settings["task"]} TaskName
 * @typedef {import("../training/schema.d.ts").TableAnswer} Table
 * @typedef {import("../training/schema.d.ts").Preview} Preview
 * @typedef {import("../training/schema.d.ts").PreviewRow} RawRow
 * @typedef {import("../training/schema.d.ts").Reading} Reading
 * @typedef {Omit<Table["columns"][number], "values"> & {values: (number | string | null)[]}} Column
 *
 * @typedef {object} Choice columns are given by their place in the table
 * @property {number} target
 * @property {TaskName} task
 * @property {number[]} axes as many inputs as the plot has room for, if the table has them
 * @property {number | "column"} testShare
 *
 * @typedef {object} Imported the dialog's result
 * @property {string} name
 * @property {Column[]} columns every column and row, with null for a missing cell
 * @property {number | null} target null, like the task, for rows that are to be predicted
 * @property {TaskName | null} task
 * @property {boolean[]} test for each row, whether it is held out
 * @property {number[]} inputs all but the target, the split, identifiers, dates and free text
 * @property {number[]} axes the inputs to plot
 */

/** With fewer rows, a test score says little and the training misses the rows. */
const ROWS_WORTH_SPLITTING = 50;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * What the user has picked, and the guess for the rest.
 * @param {Table} table
 * @param {Partial<Choice>} picked
 * @param {number} usualShare
 * @returns {Choice}
 */
export function completeChoice({ columns, guess }, picked, usualShare) {
  const target = picked.target ?? guess.target ?? 0;
  const task = picked.task ?? guess.tasks[target];
  const axes = [...new Set([...(picked.axes ?? []), ...guess.inputs, guess.target ?? target])]
    .filter((index) => index !== target && columns[index].type !== "text")
    .slice(0, TASKS[task].plottedInputs);
  const share = columns[0].values.length < ROWS_WORTH_SPLITTING ? 0 : usualShare;
  const wanted = picked.testShare ?? "column";
  return { target, task, axes, testShare: wanted === "column" && !guess.test ? share : wanted };
}

/**
 * @param {Table} table
 * @param {number | null} target
 */
export const suggestedInputs = ({ guess }, target) =>
  [...guess.set_aside.keys()].filter((index) => index !== target && !guess.set_aside[index]);

/**
 * The table with only `count` of its rows, drawn from all over it and kept in order.
 * @param {Table} table
 * @param {number} count
 * @returns {Table}
 */
export function thinned(table, count) {
  const size = table.columns[0].values.length;
  // Every nth row would do, unless the classes take turns. Steps of the golden ratio never repeat.
  const rows = [...Array(size).keys()]
    .sort((a, b) => ((a * GOLDEN_RATIO) % 1) - ((b * GOLDEN_RATIO) % 1))
    .slice(0, count)
    .sort((a, b) => a - b);
  /** @type {<Values extends unknown[]>(values: Values) => Values} */
  const take = (values) => /** @type {any} */ (rows.map((row) => values[row]));
  const { columns, guess } = table;
  return {
    ...table,
    columns: columns.map((column) => ({ ...column, values: take(column.values) })),
    guess: { ...guess, test: guess.test && take(guess.test) },
  };
}
