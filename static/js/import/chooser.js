/** The dialog's second step: what to predict, beside the rows and how they were read. */

import { boot } from "../state/boot.js";
import { isWide, TASKS } from "../state/tasks.js";
import { noteOn, tickList } from "../table/ticks.js";
import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { chosenData, findObstacle } from "./chosen.js";
import { formatList, picker, redraw } from "./fields.js";
import { grid } from "./grid.js";
import { judgements } from "./judgements.js";
import { readingFields } from "./reading.js";
import { sketch } from "./sketch.js";
import { completeChoice, mostRows, thinned } from "./table.js";

/**
 * @import {Correct} from "./corrections.js"
 * @import {Chosen} from "./chosen.js"
 * @import {Choice, Picked, Table} from "./table.js"
 * @typedef {(changes: Picked) => void} Pick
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
    picker("Target", names, choice.target ?? 0, predict),
    why.length > 0 && el("p", { class: "hint" }, `Suggested because ${formatList(why)}.`),
    chips.length > 0 && el("p", { class: "import-chips" }, "Or predict", chips),
  );
}

/**
 * @param {Table} table
 * @param {Choice} choice
 * @param {Pick} pick
 */
function modelFields({ columns, guess }, { task, testShare }, pick) {
  /** @type {[Choice["task"], string][]} */
  const tasks = Object.values(TASKS).map(({ name, title }) => [name, title]);
  /** @type {[Choice["testShare"], string][]} */
  const shares = [[0, "None"]];
  for (const share of TEST_SHARES) shares.push([share, `${share * 100}%`]);
  if (guess.split !== null) shares.unshift(["column", `As in “${columns[guess.split].name}”`]);
  return [
    picker("Task", tasks, task, (task) => pick({ task })),
    picker("Test points", shares, testShare, (testShare) => pick({ testShare })),
  ];
}

/**
 * @param {Choice} choice
 * @param {Chosen} chosen
 */
function summary({ task, inputs }, { points: { y }, remarks }) {
  const classes = ` in ${formatCount(new Set(y).size, "class", "classes")}`;
  const count = `${formatCount(y.length, "point")}${TASKS[task].hasClasses ? classes : ""}`;
  return [
    el("strong", {}, `${count}, with ${formatCount(inputs.length, "input")}.`),
    ` ${remarks}`,
  ];
}

export class Chooser {
  /**
   * @param {string} name
   * @param {{onBack: () => void, onLoad: (table: Table, choice: Choice | null) => void}} actions
   */
  constructor(name, actions) {
    this.name = name;
    this.actions = actions;
    /** @type {Picked} */
    this.picked = {};
    this.isExpanded = false;
    /** @type {HTMLElement | false} shown above the rows */
    this.offer = false;
    this.element = el("div", { class: "import-chooser" });
    this.layout = "";
    /** @type {(used: boolean[]) => void} */
    this.onTicks = () => {};
    this.ticks = tickList((used) => this.onTicks(used));
  }

  /**
   * @param {Table} table
   * @param {Choice} choice
   * @param {Pick} pick
   */
  inputFields({ columns, guess }, { target, inputs }, pick) {
    const others = [...columns.keys()].filter((at) => at !== target);
    const ticked = new Set(inputs);
    this.onTicks = (used) => {
      const turned = others.flatMap((at, row) => (used[row] === ticked.has(at) ? [] : at));
      const ticks = Object.fromEntries(turned.map((at) => [at, !ticked.has(at)]));
      pick({ ticks: { ...this.picked.ticks, ...ticks } });
    };
    this.ticks.show(
      others.map((at) => ({
        name: columns[at].name,
        used: ticked.has(at),
        note: guess.set_aside[at] ?? noteOn(columns[at].values),
      })),
    );
    return el("div", { class: "field import-inputs" }, "Inputs", this.ticks.element);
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
    const model = () =>
      choice &&
      el(
        "section",
        { class: "import-model" },
        choice.target !== null && targetFields(table, choice, pick),
        modelFields(table, choice, pick),
        this.inputFields(table, choice, pick),
        picture,
      );
    redraw(this.element, () => [
      el("h3", {}, this.name, el("span", { class: "hint" }, ` · ${size}`)),
      this.offer,
      el("div", { class: "import-panes", "data-key": "panes" }, model(), file),
      foot,
    ]);
  }

  /**
   * What loading would give, and the buttons. A table that is too long loads some of its rows.
   * @param {Table} whole
   * @param {Choice | null} choice
   */
  outcome(whole, choice) {
    const limit = choice ? mostRows(whole, choice, boot.limits) : Infinity;
    const size = whole.columns[0].values.length;
    const table = choice && size > limit ? thinned(whole, limit) : whole;
    const chosen = choice && chosenData(table.columns, choice);
    const obstacle = choice && chosen && findObstacle(table.columns, choice, chosen, boot.limits);
    const isThinned = table !== whole;
    const thinning = ` The page takes ${formatCount(limit)} such rows, so these are drawn from all over your ${formatCount(size)}.`;
    const words = choice && chosen ? [...summary(choice, chosen), isThinned && thinning] : [];
    const tone = obstacle ? "bad" : isThinned || chosen?.remarks ? "warn" : "good";
    const load = el(
      "button",
      {
        class: "button primary",
        disabled: Boolean(obstacle),
        "data-key": "load",
        onclick: () => this.actions.onLoad(table, choice),
      },
      !choice
        ? "Predict these rows"
        : isThinned
          ? `Load ${formatCount(limit)} rows`
          : "Load points",
    );
    const back = el("button", { class: "button", onclick: this.actions.onBack }, "Back");
    return {
      picture:
        choice &&
        chosen &&
        !obstacle &&
        !isWide({ points: chosen.points, settings: choice }) &&
        el("div", { class: "import-sketch" }, sketch(chosen.points, choice.task)),
      foot: el(
        "div",
        { class: "import-foot" },
        choice && el("p", { class: `notice ${tone}`, role: "status" }, obstacle || words),
        el("div", { class: "dialog-actions" }, back, load),
      ),
    };
  }
}
