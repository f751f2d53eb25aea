/** The ring on the selected point, the point in hand, and the card of numbers for the hovered one. */

import { positionOf } from "../state/points.js";
import { currentMachine, currentSnapshot, pointsOfMachine } from "../state/run.js";
import { isWide, taskOf } from "../state/tasks.js";
import { showsVote } from "../training/pairs.js";
import { byId, el, setText } from "../ui/dom.js";
import {
  formatCell,
  formatCoordinate,
  formatCount,
  formatLabel,
  formatNumber,
} from "../ui/format.js";
import { formatSetting } from "../ui/kernels.js";
import { watchFrames } from "../ui/schedule.js";
import { visibleRange } from "./geometry.js";
import { placed } from "./places.js";
import { pointMarker, scaleOf } from "./point-traces.js";
import { swatch } from "./swatch.js";
import { pixelOfPoint, withinAxes } from "./tools.js";

/**
 * @import {Machine} from "../training/answer.js"
 * @import {State} from "../state/state.js"
 * @typedef {{role: string, facts: [string, string][]}} Description
 */

const MOST_CELLS = 3;
const ROLES = ["Not a support vector", "Free support vector", "Support vector at C"];

/** @param {unknown} prediction of a one-class machine */
const sideOf = (prediction) => (prediction === 1 ? "inside" : "outside");

/**
 * @param {Machine} machine
 * @param {number} row
 * @param {import("../state/tasks.js").Task} task
 * @returns {Description}
 */
function inMachine(machine, row, task) {
  const beta = machine.dual_coef[row];
  /** @type {[string, number | undefined][]} */
  const numbers = task.hasNumericTarget
    ? [
        ["a", Math.max(beta, 0)],
        ["â", Math.max(-beta, 0)],
        ["ξ above", machine.slack_above?.[row]],
        ["ξ below", machine.slack_below?.[row]],
        ["t − f", machine.margin[row]],
      ]
    : [
        [machine.estimated ? "α (estimate)" : "α", machine.alpha[row]],
        ["ξ", machine.slack[row]],
        ["y·f", machine.margin[row]],
      ];
  if (!task.hasTargets) numbers.pop();
  /** @type {[string, string][]} */
  const facts = numbers.map(([name, value]) => [name, formatNumber(value)]);
  const kkt = machine.satisfied[row] ? "met" : `off by ${formatNumber(machine.violation[row])}`;
  const role = ROLES[machine.case[row]];
  return {
    role: task.hasTargets ? role : role.replace("at C", "at its limit"),
    facts: [...facts, ["KKT", kkt]],
  };
}

/**
 * @param {State} state
 * @param {number} row the point's among the training points
 * @returns {Description}
 */
function inVote(state, row) {
  const { machines = [], train } = currentSnapshot(state) ?? {};
  const own = machines.filter(({ rows }) => rows.includes(row));
  const supported = own.filter(({ support }) => support.includes(row)).length;
  return {
    role: supported ? `Support vector in ${supported} of its ${own.length} pairs` : ROLES[0],
    facts: train ? [["Predicted", formatLabel(train.prediction[row], state.doc.classes)]] : [],
  };
}

/**
 * What the model on show says of a point, if it was trained with these points.
 * @param {State} state
 * @param {number} index
 * @returns {Description}
 */
export function pointInModel(state, index) {
  const { doc, run, ui } = state;
  const test = doc.points.test[index];
  const machine = currentMachine(state);
  const plain = { role: test ? "Test point" : "Training point", facts: [] };
  if (!machine || run.trained?.points !== doc.points || ui.modelHidden) return plain;
  if (!test && showsVote(state)) return inVote(state, run.trained.trainRows.indexOf(index));
  if (!test) {
    const row = pointsOfMachine(run.trained, machine).indexOf(index);
    if (row < 0) return { role: "Not in this pair of classes", facts: [] };
    const { role, facts } = inMachine(machine, row, taskOf(doc));
    const voted = currentSnapshot(state)?.train?.prediction[machine.rows[row]] ?? "";
    /** @type {[string, string][]} */
    const output = [["f", formatNumber(machine.decision[row])]];
    if (taskOf(doc).hasClasses) output.push(["Predicted", formatLabel(voted, doc.classes)]);
    if (!taskOf(doc).hasTargets) output.push(["Lies", sideOf(voted)]);
    if (doc.points.weight) output.push(["Weight", formatSetting(doc.points.weight[index])]);
    return { role, facts: [...facts, ...output] };
  }
  const row = run.trained.testRows.indexOf(index);
  const scores = currentSnapshot(state)?.test;
  if (!scores) return plain;
  const predicted = scores.prediction[row];
  if (taskOf(doc).hasNumericTarget)
    return { ...plain, facts: [["f", formatNumber(Number(predicted))]] };
  /** @type {[string, string][]} */
  const decision = scores.decision ? [["f", formatNumber(scores.decision[row])]] : [];
  if (!taskOf(doc).hasTargets)
    return { ...plain, facts: [["Lies", sideOf(predicted)], ...decision] };
  return { ...plain, facts: [["Predicted", formatLabel(predicted, doc.classes)], ...decision] };
}

/**
 * @param {State} state
 * @param {number} index
 * @returns {Description}
 */
function describe(state, index) {
  if (isWide(state.doc)) return describeRow(state, index);
  const { points, columns, target } = state.doc;
  const [across, up] = positionOf(points, index);
  const { x, y } = visibleRange(state);
  const { role, facts } = pointInModel(state, index);
  /** @type {[string, string][]} */
  const own = [
    [columns[0], formatCoordinate(across, x)],
    [columns[1] ?? target, formatCoordinate(up, y)],
  ];
  if (taskOf(state.doc).hasClasses)
    own.push([target, formatLabel(points.y[index], state.doc.classes)]);
  return { role, facts: [...own, ...facts] };
}

/**
 * @param {State} state
 * @param {number} index
 * @returns {Description}
 */
function describeRow(state, index) {
  const { points, columns, target, classes, view } = state.doc;
  const { role, facts } = pointInModel(state, index);
  const listed = [...new Set([...(view.slice?.inputs ?? []), ...columns.keys()])].slice(
    0,
    MOST_CELLS,
  );
  /** @type {[string, string][]} */
  const cells = listed.map((at) => [columns[at], formatCell(points.X[index][at])]);
  const more = columns.length - listed.length;
  if (more > 0) cells.push([`and ${formatCount(more)} more`, ""]);
  const label = points.y[index];
  if (taskOf(state.doc).hasTargets)
    cells.push([
      target,
      taskOf(state.doc).hasClasses ? formatLabel(label, classes) : formatCell(label),
    ]);
  return {
    role: `Row ${index + 1}: ${role[0].toLowerCase()}${role.slice(1)}`,
    facts: [...cells, ...facts],
  };
}

/**
 * Moves an element to a point, or hides it if there is none in sight.
 * @param {HTMLElement} element
 * @param {State} state
 * @param {number | null} index
 * @returns {index is number}
 */
function pinTo(element, state, index) {
  const pixel = index !== null && index in state.doc.points.y ? pixelOfPoint(state, index) : null;
  const inSight = pixel && withinAxes(pixel).every((at, axis) => Math.abs(at - pixel[axis]) < 2);
  element.hidden = !inSight;
  if (!inSight) return false;
  element.style.translate = `${pixel[0]}px ${pixel[1]}px`;
  element.classList.toggle("leftwards", pixel[0] > state.ui.size[0] / 2);
  element.classList.toggle("upwards", pixel[1] > state.ui.size[1] / 2);
  return true;
}

/** @param {HTMLElement} plane */
export function mountHover(plane) {
  const ring = el("div", { class: "selection", hidden: true });
  const card = el("div", { class: "card", id: "hover-card", hidden: true });
  plane.append(ring, card);

  watchFrames(
    (state) => [state.ui.selected, state.ui.held, placed(state), visibleRange(state)],
    (_, state) => pinTo(ring, state, state.ui.selected),
  );
  watchFrames(
    (state) => state.ui.held,
    (held, state) => {
      if (held === null) return ring.replaceChildren();
      const marker = pointMarker(state, state.doc.points.y[held], state.doc.points.test[held]);
      ring.replaceChildren(swatch({ marker }, (marker.size * scaleOf(state.doc.points, held)) / 2));
    },
  );
  watchFrames(
    (state) =>
      state.ui.hovered === null || state.ui.gesturing
        ? []
        : [state.ui.hovered, placed(state), currentSnapshot(state), visibleRange(state)],
    (_, state) => {
      const index = state.ui.gesturing ? null : state.ui.hovered;
      byId("surface").classList.toggle("over-point", index !== null);
      if (!pinTo(card, state, index)) return;
      const { role, facts } = describe(state, index);
      const rows = facts.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
      card.replaceChildren(el("strong", {}, role), el("dl", {}, rows));
      if (byId("surface").matches(":focus-visible") && !state.run.playing) {
        setText(byId("announcer"), [role, ...facts.map((fact) => fact.join(" "))].join(", "));
      }
    },
  );
}
