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
 * @property {number | null} target null in a task that has none
 * @property {TaskName} task
 * @property {number[]} inputs
 * @property {number | "column"} testShare
 *
 * @typedef {Partial<Choice> & {ticks?: Record<number, boolean>}} Picked what the user has said
 *
 * @typedef {object} Imported the dialog's result
 * @property {string} name
 * @property {Column[]} columns every column and row, with null for a missing cell
 * @property {number | null} target
 * @property {TaskName | null} task null for rows that are to be predicted
 * @property {boolean[]} test for each row, whether it is held out
 * @property {number[]} weight for each row, or none
 * @property {number[]} inputs the ticked columns
 * @property {boolean} named whether the file names its columns
 */

/** With fewer rows, a test score says little and the training misses the rows. */
const ROWS_WORTH_SPLITTING = 50;
/** Of a request or a file, which also holds names and settings. */
const SHARE_FOR_CELLS = 0.9;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * What the user has picked, and the guess for the rest.
 * @param {Table} table
 * @param {Picked} picked
 * @param {number} usualShare
 * @returns {Choice}
 */
export function completeChoice(table, picked, usualShare) {
  const { columns, guess } = table;
  const likeliest = picked.target ?? guess.target ?? 0;
  const task = picked.task ?? guess.tasks[likeliest];
  const target = TASKS[task].hasTargets ? likeliest : null;
  // Without a target, a column of classes is still no measurement.
  const isLabel = target !== null || guess.tasks[likeliest] === "classification";
  const suggested = new Set(suggestedInputs(table, isLabel ? likeliest : null));
  const inputs = [...columns.keys()].filter(
    (at) => at !== target && (picked.ticks?.[at] ?? suggested.has(at)),
  );
  const share = columns[0].values.length < ROWS_WORTH_SPLITTING ? 0 : usualShare;
  const wanted = picked.testShare ?? "column";
  return { target, task, inputs, testShare: wanted === "column" && !guess.test ? share : wanted };
}

/**
 * All but the columns that are set aside, unless that leaves none: a series has only its dates.
 * @param {Table} table
 * @param {number | null} target
 */
export function suggestedInputs({ guess }, target) {
  const usual = [...guess.set_aside.keys()].filter((at) => at !== target && !guess.set_aside[at]);
  return usual.length > 0 ? usual : guess.inputs.filter((at) => at !== target).slice(0, 1);
}

/** @param {Table} table */
export const isNamed = (table) => table.read_as.header !== false;

/**
 * How many of a table's rows fit in a request and in a saved file.
 * @param {Table} table
 * @param {Choice} choice
 * @param {Record<string, number>} limits
 */
export function mostRows({ columns }, { target, task, inputs }, limits) {
  /** @param {number} at */
  const variety = (at) => new Set(/** @type {unknown[]} */ (columns[at].values)).size;
  const classes = target !== null && TASKS[task].hasClasses ? variety(target) : 2;
  const rivals = Math.min(classes, limits.classes) - 1;
  const width = inputs.reduce(
    (sum, at) => sum + (columns[at].type === "text" ? variety(at) : 1),
    0,
  );
  const bytes = JSON.stringify(columns.map(({ values }) => values)).length;
  const bounds = [
    limits.points,
    limits.machine_rows / rivals,
    limits.decisions / ((rivals * (rivals + 1)) / 2),
    limits.cells / width,
    limits.machine_values / (rivals * width),
    (SHARE_FOR_CELLS * limits.json_values) / columns.length,
    (SHARE_FOR_CELLS * limits.body_bytes * columns[0].values.length) / bytes,
  ];
  return Math.floor(Math.min(...bounds));
}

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
