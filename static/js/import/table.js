/** A table as /api/import answers it, and the points that a choice of its columns gives. */

import { boot } from "../state/boot.js";
import { MAX_CLASSES } from "../state/points.js";
import { formatCount } from "../ui/format.js";

/**
 * @import {Label, Settings} from "../state/state.js"
 * @typedef {{name: string, type: "number" | "date" | "text", values: (Label | null)[]}} Column
 * @typedef {Record<string, string | number | boolean | null>} ReadOptions
 * @typedef {{task: Settings["task"], inputs: number[], target: number, split: number | null}} Guess
 * @typedef {object} Table
 * @property {Column[]} columns
 * @property {string[]} notes
 * @property {Guess} guess
 * @property {ReadOptions} read_as
 * @property {string[]} sheets
 *
 * @typedef {object} Choice columns are given by position
 * @property {Settings["task"]} task
 * @property {number[]} inputs two, of which regression uses the first
 * @property {number} target
 * @property {number | "column"} testShare
 *
 * @typedef {object} Selection
 * @property {number[]} rows the table's rows that have every chosen cell
 * @property {number[][]} X
 * @property {Label[]} y
 * @property {string[]} columns
 * @property {string} target
 * @property {string} leftOut how many rows were left out and why, or nothing
 */

const DAY_MS = 86_400_000;
/** With fewer rows, a test score says little and the training misses the rows. */
const ROWS_WORTH_SPLITTING = 50;

/**
 * @param {Table} table
 * @returns {Choice}
 */
export function firstChoice({ columns, guess }) {
  const [first = guess.target, second = first] = guess.inputs;
  const usual = boot.datasets.options.properties.test_share.default;
  const share = columns[0].values.length < ROWS_WORTH_SPLITTING ? 0 : usual;
  const testShare = guess.split === null ? share : "column";
  return { task: guess.task, inputs: [first, second], target: guess.target, testShare };
}

/** @param {Choice} choice */
export const inputsOf = ({ task, inputs }) => inputs.slice(0, task === "regression" ? 1 : 2);

/**
 * A column as an axis needs it: dates become days since the earliest.
 * @param {Column} column
 * @returns {Column}
 */
function measured({ name, type, values }) {
  if (type !== "date") return { name, type, values };
  const [earliest] = values.filter((date) => date !== null).sort();
  const origin = `${earliest}`.slice(0, 10);
  /** @param {Label} date */
  const instant = (date) => Date.parse(`${date}`.includes("T") ? `${date}Z` : `${date}`);
  const days = values.map((date) => date && (instant(date) - instant(origin)) / DAY_MS);
  return { name: `${name} (days since ${origin})`, type: "number", values: days };
}

/**
 * @param {Table} table
 * @param {Choice} choice
 * @returns {Selection}
 */
export function selectPoints(table, choice) {
  const inputs = inputsOf(choice).map((index) => measured(table.columns[index]));
  const labels = table.columns[choice.target];
  const target = choice.task === "regression" ? measured(labels) : labels;
  const chosen = [...inputs, target];
  const all = [...target.values.keys()];
  const rows = all.filter((row) => chosen.every(({ values }) => values[row] !== null));
  return {
    rows,
    X: rows.map((row) => inputs.map(({ values }) => Number(values[row]))),
    y: rows.map((row) => /** @type {Label} */ (target.values[row])),
    columns: inputs.map(({ name }) => name),
    target: target.name,
    leftOut: describeLeftOut(all.length - rows.length, chosen),
  };
}

/**
 * @param {number} count
 * @param {Column[]} chosen
 */
function describeLeftOut(count, chosen) {
  if (count === 0) return "";
  const reasons = chosen.flatMap(({ name, values }) => {
    const missing = values.filter((value) => value === null).length;
    return missing ? [`“${name}” is missing in ${formatCount(missing)}`] : [];
  });
  return `${formatCount(count, "row")} left out: ${reasons.join(", ")}.`;
}

/**
 * Why this choice cannot be trained on, or nothing if it can.
 * @param {Table} table
 * @param {Choice} choice
 * @param {Selection} selection
 */
export function findObstacle({ columns }, choice, { X, y, target }) {
  const inputs = inputsOf(choice);
  const { points, magnitude, label_length } = boot.limits;
  const needed = choice.task === "regression" ? "an input and a target" : "two inputs";
  if (columns.filter(({ type }) => type !== "text").length < 2) {
    return `The plane needs two columns of numbers, as ${needed}, and this table has fewer.`;
  }
  if (new Set([...inputs, choice.target]).size <= inputs.length) {
    return "Choose a different column for each input and for the target.";
  }
  if (choice.task === "regression" && columns[choice.target].type === "text") {
    return `“${target}” holds text. Choose a column of numbers, or classification.`;
  }
  if (y.length === 0) return "No row has a value in every chosen column.";
  if (y.length > points) {
    return `That is ${formatCount(y.length, "point")}, and the limit is ${formatCount(points)}.`;
  }
  if ([...X.flat(), ...y].some((value) => typeof value === "number" && Math.abs(value) > magnitude))
    return `A chosen column holds a number beyond the limit of ±${magnitude}.`;
  if (choice.task === "regression") return "";
  const classes = new Set(y).size;
  if (classes > MAX_CLASSES) {
    const count = `${formatCount(classes)} different values`;
    return `“${target}” has ${count}, and the page shows up to ${MAX_CLASSES} classes. Choose another target, or regression.`;
  }
  const tooLong = y.some((label) => `${label}`.length > label_length);
  return tooLong ? `A label in “${target}” is longer than ${label_length} characters.` : "";
}
