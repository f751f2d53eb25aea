/** The dialog's second step: choosing the task and the columns. */

import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { picker, redraw } from "./fields.js";
import { previewTable, sketch } from "./preview.js";
import { findObstacle, firstChoice, inputsOf, selectPoints } from "./table.js";

/** @import {Choice, Selection, Table} from "./table.js" */

const TEST_SHARES = [0.1, 0.2, 0.3, 0.5];

/**
 * @param {Table} table
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => void} change
 */
function choicePickers({ columns, guess }, choice, change) {
  /** @type {[number, string][]} */
  const all = columns.map(({ name }, index) => [index, name]);
  const numeric = all.filter(([index]) => columns[index].type !== "text");
  /** @type {[Choice["task"], string][]} */
  const tasks = [
    ["classification", "Classification"],
    ["regression", "Regression"],
  ];
  /** @type {[Choice["testShare"], string][]} */
  const shares = [[0, "None"]];
  for (const share of TEST_SHARES) shares.push([share, `${share * 100}%`]);
  if (guess.split !== null) shares.unshift(["column", `As in “${columns[guess.split].name}”`]);
  const axes = choice.task === "regression" ? ["Input"] : ["Input across", "Input up"];
  return [
    picker("Task", tasks, choice.task, (task) => change({ task })),
    ...inputsOf(choice).map((input, axis) =>
      picker(axes[axis], numeric, input, (index) =>
        change({ inputs: choice.inputs.with(axis, index) }),
      ),
    ),
    picker("Target", all, choice.target, (target) => change({ target })),
    picker("Test points", shares, choice.testShare, (testShare) => change({ testShare })),
  ];
}

/**
 * @param {Choice} choice
 * @param {Selection} selection
 */
function summary({ task }, { y, leftOut }) {
  const classes = formatCount(new Set(y).size, "class", "classes");
  const scaled = task === "regression" ? "The input and the target" : "The inputs";
  return [
    el(
      "strong",
      {},
      formatCount(y.length, "point"),
      task !== "regression" && ` in ${classes}`,
      ".",
    ),
    ` ${leftOut} ${scaled} will be standardised; the axes keep your units.`,
  ];
}

/**
 * @param {Table} table
 * @param {object} parts
 * @param {HTMLElement[]} parts.reading the lists that say how the file was read
 * @param {() => void} parts.onBack
 * @param {(choice: Choice, selection: Selection) => void} parts.onLoad
 */
export function chooser(table, { reading, onBack, onLoad }) {
  let choice = firstChoice(table);
  let selection = selectPoints(table, choice);
  const pickers = el("div", { class: "import-pickers" });
  const preview = el("div", { class: "import-preview" });
  const verdict = el("p", { role: "status" });
  const onclick = () => onLoad(choice, selection);
  const load = el("button", { class: "button primary", onclick }, "Load points");

  function draw() {
    const obstacle = findObstacle(table, choice, selection);
    redraw(pickers, choicePickers(table, choice, change));
    redraw(preview, [previewTable(table, choice), !obstacle && sketch(selection, choice)]);
    verdict.className = `notice ${obstacle ? "bad" : selection.leftOut ? "warn" : "good"}`;
    verdict.replaceChildren(...(obstacle ? [obstacle] : summary(choice, selection)));
    load.disabled = Boolean(obstacle);
  }

  /** @param {Partial<Choice>} changes */
  function change(changes) {
    choice = { ...choice, ...changes };
    selection = selectPoints(table, choice);
    draw();
  }

  draw();
  const notes = table.notes.map((note) => el("li", {}, note));
  const back = el("button", { class: "button", onclick: onBack }, "Back");
  return [
    pickers,
    preview,
    notes.length > 0 && el("ul", { class: "import-notes hint" }, notes),
    verdict,
    el(
      "div",
      { class: "import-foot" },
      reading,
      el("div", { class: "dialog-actions" }, back, load),
    ),
  ];
}
