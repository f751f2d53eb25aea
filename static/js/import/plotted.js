/** The points that a table gives the plane: the columns on its axes, and the target. */

import { TASKS } from "../state/tasks.js";
import { formatCount } from "../ui/format.js";

/**
 * @import {Label} from "../state/state.js"
 * @import {Choice, Column} from "./table.js"
 * @typedef {Pick<Choice, "target" | "task" | "axes">} Chosen
 *
 * @typedef {object} Plotted
 * @property {number[]} rows the table's rows that have every chosen cell
 * @property {number[][]} X
 * @property {Label[]} y
 * @property {string[]} columns
 * @property {string} target
 * @property {string} leftOut how many rows were left out and why, or nothing
 */

const DAY_MS = 86_400_000;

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
 * @param {Column[]} columns
 * @param {Chosen} choice
 * @returns {Plotted}
 */
export function plottedPoints(columns, choice) {
  const inputs = choice.axes.map((index) => measured(columns[index]));
  const labels = columns[choice.target];
  const target = TASKS[choice.task].hasNumericTarget ? measured(labels) : labels;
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
 * @param {Column[]} columns
 * @param {Chosen} choice
 * @param {Plotted} points
 * @param {Record<string, number>} limits
 */
export function findObstacle(columns, choice, { X, y, target }, limits) {
  const task = TASKS[choice.task];
  if (task.hasNumericTarget && columns[choice.target].type === "text") {
    return `“${target}” holds text. Choose a column of numbers, or classification.`;
  }
  if (choice.axes.length < task.plottedInputs) {
    const needed = formatCount(task.plottedInputs, "column");
    return `The plane needs ${needed} of numbers besides the target. Check the columns' types.`;
  }
  if (y.length === 0) return "No row has a value in every chosen column.";
  if ([...X.flat(), ...y].some((v) => typeof v === "number" && Math.abs(v) > limits.magnitude)) {
    return `A chosen column holds a number beyond the limit of ±${limits.magnitude}.`;
  }
  if (!task.hasClasses) return "";
  const classes = new Set(y).size;
  if (classes > limits.classes) {
    const count = `${formatCount(classes)} different values`;
    return `“${target}” has ${count}, and the limit is ${limits.classes} classes. Choose another target, or regression.`;
  }
  const tooLong = y.some((label) => `${label}`.length > limits.label_length);
  return tooLong ? `A label in “${target}” is longer than ${limits.label_length} characters.` : "";
}
