/** What a table gives the document: its rows that have a target, and the columns that are ticked. */

import { withWeights } from "../state/points.js";
import { fromInputs } from "../state/table.js";
import { TASKS } from "../state/tasks.js";
import { formatCount } from "../ui/format.js";
import { measured } from "./dates.js";

/**
 * @import {Doc, Label} from "../state/state.js"
 * @import {Choice, Column} from "./table.js"
 * @typedef {Pick<Choice, "target" | "task" | "inputs">} Roles
 * @typedef {Pick<Doc, "points" | "columns" | "spare" | "target"> & {remarks: string}} Chosen
 *   `remarks` says which rows are left out and which cells are filled, or nothing
 */

/**
 * In a task that has no target, every row's is 1.
 * @param {Column[]} columns
 * @param {Pick<Roles, "target" | "task">} roles
 * @returns {Column}
 */
export function targetColumn(columns, { target, task }) {
  if (target !== null) return columns[target];
  return { name: TASKS[task].names.target, type: "number", values: columns[0].values.map(() => 1) };
}

/**
 * @param {Column[]} columns
 * @param {Roles} roles
 * @param {{test: boolean[], weight: number[]}} [marks] for each of the table's rows
 * @returns {Chosen}
 */
export function chosenData(columns, { target, task, inputs }, marks) {
  const labels = targetColumn(columns, { target, task });
  const { name, values } = TASKS[task].hasNumericTarget ? measured(labels) : labels;
  const rows = [...values.keys()].filter((row) => values[row] !== null);
  const others = columns.flatMap((column, at) => {
    if (at === target) return [];
    const whole = measured(column);
    const cells = rows.map((row) => whole.values[row]);
    return [{ name: whole.name, values: cells, used: inputs.includes(at) }];
  });
  const y = rows.map((row) => /** @type {Label} */ (values[row]));
  const table = fromInputs(others, { y, test: rows.map((row) => marks?.test[row] ?? false) });
  const leftOut = values.length - rows.length;
  const gaps = table.points.X.reduce((sum, row) => sum + row.filter((c) => c === null).length, 0);
  const remarks = [
    leftOut > 0 && `${formatCount(leftOut, "row")} left out, with no “${name}”.`,
    gaps > 0 && `${formatCount(gaps, "missing cell is", "missing cells are")} filled in training.`,
  ];
  const points = withWeights(
    table.points,
    rows.map((row) => marks?.weight[row] ?? 1),
  );
  return { ...table, points, target: name, remarks: remarks.filter(Boolean).join(" ") };
}

/**
 * Why this choice cannot be trained on, or nothing if it can.
 * @param {Column[]} columns
 * @param {Roles} roles
 * @param {Chosen} chosen
 * @param {Record<string, number>} limits
 */
export function findObstacle(columns, roles, { points, target }, limits) {
  const task = TASKS[roles.task];
  const labels = targetColumn(columns, roles);
  if (task.hasNumericTarget && labels.type === "text") {
    return `“${target}” holds text. Choose a column of numbers, or classification.`;
  }
  if (roles.inputs.length === 0) return "Tick at least one input.";
  if (points.y.length === 0) return `No row has a value for “${target}”.`;
  for (const { name, values } of [labels, ...roles.inputs.map((at) => columns[at])]) {
    if (values.some((cell) => typeof cell === "number" && Math.abs(cell) > limits.magnitude)) {
      return `“${name}” holds a number beyond the limit of ±${limits.magnitude}.`;
    }
    if (values.some((cell) => typeof cell === "string" && cell.length > limits.label_length)) {
      return `A cell of “${name}” is longer than ${limits.label_length} characters.`;
    }
  }
  const classes = task.hasClasses ? new Set(points.y).size : 0;
  if (classes <= limits.classes) return "";
  const count = `${formatCount(classes)} different values`;
  return `“${target}” has ${count}, and the limit is ${limits.classes} classes. Choose another target, or regression.`;
}
