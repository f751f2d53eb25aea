/** One point's KKT conditions with its numbers written in. The verdict is the certificate's. */

import { el } from "../../ui/dom.js";
import { formatNumber } from "../../ui/format.js";
import { explained } from "../../ui/terms.js";

/**
 * @import {Shown} from "../parts.js"
 *
 * @typedef {object} Working
 * @property {string} rule what the point's case asks of it
 * @property {string[][]} lines each condition in symbols, then in numbers
 */

/** A difference this small beside the numbers it came from is the rounding of doubles. */
const NOISE = 1e-9;

/** @type {(difference: number, size?: number) => number} */
const beyondNoise = (difference, size = 1) =>
  Math.abs(difference) > NOISE * size ? difference : 0;

/**
 * Writes a value with the digits that show how far it is from what it should be.
 * @param {number} value
 * @param {number} ideal
 * @param {Shown} shown
 */
function finely(value, ideal, { snapshot }) {
  // An iterate's numbers are sent rounded, and have no more digits to show.
  const miss = snapshot.status === "running" ? 0 : Math.abs(beyondNoise(value - ideal));
  const digits = miss && value ? 2 + Math.ceil(Math.log10(Math.abs(value) / miss)) : 3;
  return formatNumber(value, miss < 0.01 ? Math.max(3, digits) : 3);
}

/**
 * The two products that are zero at the optimum.
 * @param {Shown} shown
 * @param {number} row
 * @param {number} room by how much the point clears its margin or the tube's wall
 */
function products({ machine }, row, room) {
  const [alpha, slack, C] = [machine.alpha[row], machine.slack[row], machine.bound[row] ?? 0];
  return [
    alpha * Math.max(0, beyondNoise(room)),
    beyondNoise(C - alpha, C) * beyondNoise(slack),
  ].map((product) => formatNumber(product));
}

/** @type {(shown: Shown, row: number) => Working} */
function classifying(shown, row) {
  const { machine } = shown;
  const [alpha, C] = [machine.alpha, machine.bound].map((values) => formatNumber(values[row]));
  const slack = formatNumber(beyondNoise(machine.slack[row]));
  const margin = finely(machine.margin[row], 1, shown);
  const room = machine.margin[row] - 1;
  if (machine.bound[row] === null) {
    const product = formatNumber(machine.alpha[row] * beyondNoise(room));
    return {
      rule: ["α = 0 needs y·f ≥ 1", "α > 0 needs y·f = 1"][machine.case[row]],
      lines: [
        ["α ≥ 0", `α = ${alpha}`],
        ["y·f ≥ 1", `y·f = ${margin}`],
        ["α (y·f − 1) = 0", `${alpha} × (${margin} − 1) = ${product}`],
      ],
    };
  }
  const rules = ["α = 0 needs y·f ≥ 1", "0 < α < C needs y·f = 1", "α = C needs y·f ≤ 1"];
  const [first, second] = products(shown, row, room);
  const bracketed = machine.margin[row] < 0 ? `(${margin})` : margin;
  return {
    rule: rules[machine.case[row]],
    lines: [
      ["0 ≤ α ≤ C", `0 ≤ ${alpha} ≤ ${C}`],
      ["ξ = max(0, 1 − y·f)", `${slack} = max(0, 1 − ${bracketed})`],
      ["α (y·f − 1 + ξ) = 0", `${alpha} × (${margin} − 1 + ${slack}) = ${first}`],
      ["(C − α) ξ = 0", `(${C} − ${alpha}) × ${slack} = ${second}`],
    ],
  };
}

/**
 * With one class the margin is the boundary itself, and a point's weight c is its α's limit.
 * @type {(shown: Shown, row: number) => Working}
 */
function enclosing(shown, row) {
  const { machine } = shown;
  const [alpha, c] = [machine.alpha, machine.bound].map((values) => formatNumber(values[row]));
  const slack = formatNumber(beyondNoise(machine.slack[row]));
  const f = formatNumber(beyondNoise(machine.margin[row]));
  const rules = ["α = 0 needs f ≥ 0", `0 < α < ${c} needs f = 0`, `α = ${c} needs f ≤ 0`];
  const [first, second] = products(shown, row, machine.margin[row]);
  return {
    rule: rules[machine.case[row]],
    lines: [
      ["0 ≤ α ≤ weight", `0 ≤ ${alpha} ≤ ${c}`],
      ["ξ = max(0, −f)", `${slack} = max(0, −(${f}))`],
      ["α (f + ξ) = 0", `${alpha} × (${f} + ${slack}) = ${first}`],
      ["(weight − α) ξ = 0", `(${c} − ${alpha}) × ${slack} = ${second}`],
    ],
  };
}

const WORKINGS = { classification: classifying, regression: regressing, one_class: enclosing };

/**
 * A point can only press on one wall of the tube: the upper through a, or the lower through â.
 * @type {(shown: Shown, row: number) => Working}
 */
function regressing(shown, row) {
  const { machine, snapshot, trained } = shown;
  const above = (machine.dual_coef[row] || machine.margin[row]) >= 0;
  const [a, ξ, beyond] = above ? ["a", "ξ", "t − f"] : ["â", "ξ̂", "f − t"];
  const [alpha, C] = [machine.alpha, machine.bound].map((values) => formatNumber(values[row]));
  const ownSlack = beyondNoise((above ? machine.slack_above : machine.slack_below)?.[row] ?? 0);
  const slack = formatNumber(ownSlack);
  // With standardising, ε and the slack are in units of the targets' spread.
  const residual = (above ? 1 : -1) * machine.margin[row];
  const scaled = residual / snapshot.target_scale;
  const tube = machine.implied ?? trained.settings.epsilon;
  const excess = finely(scaled, tube, shown);
  const epsilon = formatNumber(tube);
  const [first, second] = products(shown, row, tube - scaled);
  const division = `${formatNumber(residual)} ÷ ${formatNumber(snapshot.target_scale)} = ${excess}`;
  const rules = [
    "a = â = 0 needs |t − f| ≤ ε",
    `0 < ${a} < C needs ${beyond} = ε`,
    `${a} = C needs ${beyond} ≥ ε`,
  ];
  const room = `${epsilon} + ${slack} − ${scaled < 0 ? `(${excess})` : excess}`;
  return {
    rule: rules[machine.case[row]],
    lines: [
      ...(trained.settings.standardize ? [[`${beyond}, standardised`, division]] : []),
      [`0 ≤ ${a} ≤ C`, `0 ≤ ${alpha} ≤ ${C}`],
      [`${ξ} = max(0, ${beyond} − ε)`, `${slack} = max(0, ${excess} − ${epsilon})`],
      [`${a} (ε + ${ξ} − (${beyond})) = 0`, `${alpha} × (${room}) = ${first}`],
      [`(C − ${a}) ${ξ} = 0`, `(${C} − ${alpha}) × ${slack} = ${ownSlack ? second : 0}`],
    ],
  };
}

/**
 * @param {Shown} shown
 * @param {number} row the point's row in the machine
 * @param {number} index its index in the document
 */
export function conditions(shown, row, index) {
  const { rule, lines } = WORKINGS[shown.trained.settings.task](shown, row);
  const { satisfied, violation, estimated, tolerance } = shown.machine;
  const miss = beyondNoise(violation[row]);
  const by = `by ${formatNumber(miss)}, and the tolerance is ${formatNumber(tolerance)}.`;
  const held = miss ? `and that holds closely enough: it is off ${by}` : "and that holds.";
  const words = [
    `${rule}, ${satisfied[row] ? held : `but it misses ${by}`}`,
    estimated && "The multiplier is an estimate.",
  ];
  const headline = `Point ${index + 1} ${satisfied[row] ? "meets" : "violates"} KKT.`;
  return [
    el(
      "p",
      { class: satisfied[row] ? "notice good" : "notice bad" },
      el("strong", {}, explained(headline)),
      ` ${words.filter(Boolean).join(" ")}`,
    ),
    el(
      "dl",
      { class: "working" },
      lines.map(([symbols, numbers]) =>
        el("div", {}, el("dt", {}, symbols), el("dd", {}, numbers)),
      ),
    ),
  ];
}
