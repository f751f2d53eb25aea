/** The dialog's second step: what to predict, beside the rows and how they were read. */

import { boot } from "../state/boot.js";
import { TASKS } from "../state/tasks.js";
import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { formatList, picker, redraw } from "./fields.js";
import { grid } from "./grid.js";
import { judgements } from "./judgements.js";
import { findObstacle, plottedPoints } from "./plotted.js";
import { readingFields } from "./reading.js";
import { sketch } from "./sketch.js";
import { completeChoice, thinned } from "./table.js";

/**
 * @import {Correct} from "./corrections.js"
 * @import {Plotted} from "./plotted.js"
 * @import {Choice, Table} from "./table.js"
 * @typedef {(changes: Partial<Choice>) => void} Pick
 */

const TEST_SHARES = [0.1, 0.2, 0.3, 0.5];

/**
 * @param {Table} table
 * @param {Choice} choice
 * @param {Pick} pick
 */
function targetFields({ columns, guess }, choice, pick) {
  /** @param {number} target */
  const predict = (target) => pick({ target, task: undefined });
  const others = guess.targets.filter(({ column }) => column !== choice.target);
  const chips = others.map(({ column, why }, at) =>
    el(
      "button",
      { title: why.join("; "), "data-key": `target ${at}`, onclick: () => predict(column) },
      columns[column].name,
    ),
  );
  const why = guess.targets.find(({ column }) => column === choice.target)?.why ?? [];
  const names = [...columns.map(({ name }) => name).entries()];
  return el(
    "div",
    { class: "import-target" },
    picker("Target", names, choice.target, predict),
    why.length > 0 && el("p", { class: "hint" }, `Suggested because ${formatList(why)}.`),
    chips.length > 0 && el("p", { class: "import-chips" }, "Or predict", chips),
  );
}

/**
 * @param {Table} table
 * @param {Choice} choice
 * @param {Pick} pick
 */
function modelFields({ columns, guess }, { task, target, axes, testShare }, pick) {
  /** @type {[number, string][]} */
  const numeric = columns.flatMap(({ name, type }, at) =>
    type === "text" || at === target ? [] : [/** @type {[number, string]} */ ([at, name])],
  );
  /** @type {[Choice["task"], string][]} */
  const tasks = Object.values(TASKS)
    .filter(({ hasClasses, hasNumericTarget }) => hasClasses || hasNumericTarget)
    .map(({ name, title }) => [name, title]);
  /** @type {[Choice["testShare"], string][]} */
  const shares = [[0, "None"]];
  for (const share of TEST_SHARES) shares.push([share, `${share * 100}%`]);
  if (guess.split !== null) shares.unshift(["column", `As in “${columns[guess.split].name}”`]);
  const labels = TASKS[task].plottedInputs === 1 ? ["Input"] : ["Input across", "Input up"];
  /** Choosing the other axis's column swaps the two. @type {(axis: number, at: number) => void} */
  const plot = (axis, at) =>
    pick({ axes: axes.map((other) => (other === at ? axes[axis] : other)).with(axis, at) });
  return [
    picker("Task", tasks, task, (task) => pick({ task })),
    picker("Test points", shares, testShare, (testShare) => pick({ testShare })),
    ...axes.map((input, axis) => picker(labels[axis], numeric, input, (at) => plot(axis, at))),
  ];
}

/**
 * @param {Choice} choice
 * @param {Plotted} points
 */
function summary({ task }, { y, leftOut }) {
  const classes = ` in ${formatCount(new Set(y).size, "class", "classes")}`;
  const count = `${formatCount(y.length, "point")}${TASKS[task].hasClasses ? classes : ""}.`;
  return [el("strong", {}, count), ` ${leftOut}`];
}

export class Chooser {
  /**
   * @param {string} name
   * @param {{onBack: () => void, onLoad: (table: Table, choice: Choice | null) => void}} actions
   */
  constructor(name, actions) {
    this.name = name;
    this.actions = actions;
    /** @type {Partial<Choice>} */
    this.picked = {};
    this.isExpanded = false;
    this.element = el("div", { class: "import-chooser" });
    this.layout = "";
  }

  /**
   * Shows a reading of the file. The user's picks stay for as long as the columns are the same.
   * @param {Table} table
   * @param {Correct} correct
   */
  show(table, correct) {
    const layout = `${table.read_as.sheet} ${table.preview?.columns.map((c) => c.position)}`;
    if (layout !== this.layout) this.picked = {};
    this.layout = layout;
    const again = () => this.show(table, correct);
    /** @type {Pick} */
    const pick = (changes) => {
      this.picked = { ...this.picked, ...changes };
      again();
    };
    const expand = () => {
      this.isExpanded = true;
      again();
    };
    const usualShare = boot.datasets.options.properties.test_share.default;
    const choice =
      table.guess.target === null ? null : completeChoice(table, this.picked, usualShare);
    const { picture, foot } = this.outcome(table, choice);
    const size = `${formatCount(table.columns[0].values.length, "row")}, ${formatCount(table.columns.length, "column")}`;
    const file = el(
      "section",
      { class: "import-file" },
      grid(table, choice, { correct, onExpand: this.isExpanded ? null : expand }),
      judgements(table, correct),
      table.preview && el("div", { class: "import-fields" }, readingFields(table, correct)),
    );
    const model =
      choice &&
      el(
        "section",
        { class: "import-model" },
        targetFields(table, choice, pick),
        modelFields(table, choice, pick),
        picture,
      );
    redraw(this.element, [
      el("h3", {}, this.name, el("span", { class: "hint" }, ` · ${size}`)),
      el("div", { class: "import-panes", "data-key": "panes" }, model, file),
      foot,
    ]);
  }

  /**
   * What loading would give, and the buttons. A table that is too long loads some of its rows.
   * @param {Table} whole
   * @param {Choice | null} choice
   */
  outcome(whole, choice) {
    const limit = boot.limits.points;
    const size = whole.columns[0].values.length;
    const table = choice && size > limit ? thinned(whole, limit) : whole;
    const points = choice && plottedPoints(table.columns, choice);
    const obstacle = choice && points && findObstacle(table.columns, choice, points, boot.limits);
    const isThinned = table !== whole;
    const thinning = ` The page takes ${formatCount(limit)} rows, so these are drawn from all over your ${formatCount(size)}.`;
    const words = choice && points ? [...summary(choice, points), isThinned && thinning] : [];
    const tone = obstacle ? "bad" : isThinned || points?.leftOut ? "warn" : "good";
    const load = el(
      "button",
      {
        class: "button primary",
        disabled: Boolean(obstacle),
        "data-key": "load",
        onclick: () => this.actions.onLoad(table, choice),
      },
      !choice ? "Use these rows" : isThinned ? `Load ${formatCount(limit)} rows` : "Load points",
    );
    const back = el("button", { class: "button", onclick: this.actions.onBack }, "Back");
    return {
      picture:
        choice &&
        points &&
        !obstacle &&
        el("div", { class: "import-sketch" }, sketch(points, choice.task)),
      foot: el(
        "div",
        { class: "import-foot" },
        choice && el("p", { class: `notice ${tone}`, role: "status" }, obstacle || words),
        el("div", { class: "dialog-actions" }, back, load),
      ),
    };
  }
}
