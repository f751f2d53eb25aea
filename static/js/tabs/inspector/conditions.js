/** One point's KKT conditions with its numbers written in. The verdict is the certificate's. */

import { isRegression } from "../../state/state.js";
import { el } from "../../ui/dom.js";
import { formatNumber } from "../../ui/format.js";

/** @import {Shown} from "../parts.js" */

/** @param {number | null} value */
const bracketed = (value) => ((value ?? 0) < 0 ? `(${formatNumber(value)})` : formatNumber(value));

/**
 * @typedef {object} Working
 * @property {string} rule what the point's case asks of it
 * @property {string[][]} lines each condition in symbols, then in numbers
 */

/**
 * @param {Shown} shown
 * @param {number} row
 * @returns {Working}
 */
function classifying({ machine }, row) {
  const [alpha, slack, C] = [machine.alpha, machine.slack, machine.bound].map((values) =>
    formatNumber(values[row]),
  );
  const margin = formatNumber(machine.margin[row]);
  if (machine.bound[row] === null) {
    return {
      rule: ["α = 0 needs y·f ≥ 1", "α > 0 needs y·f = 1"][machine.case[row]],
      lines: [
        ["α ≥ 0", `α = ${alpha}`],
        ["y·f ≥ 1", `y·f = ${margin}`],
        ["α (y·f − 1) = 0", `${alpha} × (${margin} − 1)`],
      ],
    };
  }
  const rules = ["α = 0 needs y·f ≥ 1", "0 < α < C needs y·f = 1", "α = C needs y·f ≤ 1"];
  return {
    rule: rules[machine.case[row]],
    lines: [
      ["0 ≤ α ≤ C", `0 ≤ ${alpha} ≤ ${C}`],
      ["ξ = max(0, 1 − y·f)", `${slack} = max(0, 1 − ${bracketed(machine.margin[row])})`],
      ["α (y·f − 1 + ξ) = 0", `${alpha} × (${margin} − 1 + ${slack})`],
      ["(C − α) ξ = 0", `(${C} − ${alpha}) × ${slack}`],
    ],
  };
}

/**
 * A point can only press on one wall of the tube: the upper through a, or the lower through â.
 * @param {Shown} shown
 * @param {number} row
 * @returns {Working}
 */
function regressing({ machine, snapshot, trained }, row) {
  const above = (machine.dual_coef[row] || machine.margin[row]) >= 0;
  const [a, ξ, beyond] = above ? ["a", "ξ", "t − f"] : ["â", "ξ̂", "f − t"];
  const slacks = above ? machine.slack_above : machine.slack_below;
  const [alpha, slack, C] = [machine.alpha, slacks, machine.bound].map((values) =>
    formatNumber(values?.[row]),
  );
  // With standardising, ε and the slack are in units of the targets' spread.
  const excess = formatNumber(((above ? 1 : -1) * machine.margin[row]) / snapshot.target_scale);
  const epsilon = formatNumber(trained.settings.epsilon);
  const rules = [
    "a = â = 0 needs |t − f| ≤ ε",
    `0 < ${a} < C needs ${beyond} = ε`,
    `${a} = C needs ${beyond} ≥ ε`,
  ];
  return {
    rule: rules[machine.case[row]],
    lines: [
      [`0 ≤ ${a} ≤ C`, `0 ≤ ${alpha} ≤ ${C}`],
      [`${ξ} = max(0, ${beyond} − ε)`, `${slack} = max(0, ${excess} − ${epsilon})`],
      [`${a} (${beyond} − ε − ${ξ}) = 0`, `${alpha} × (${excess} − ${epsilon} − ${slack})`],
      [`(C − ${a}) ${ξ} = 0`, `(${C} − ${alpha}) × ${slack}`],
    ],
  };
}

/**
 * @param {Shown} shown
 * @param {number} row the point's row in the machine
 * @param {number} index its index in the document
 */
export function conditions(shown, row, index) {
  const { rule, lines } = (isRegression(shown.trained) ? regressing : classifying)(shown, row);
  const { satisfied, violation, estimated } = shown.machine;
  const verdict = satisfied[row]
    ? [el("strong", {}, `Point ${index + 1} meets KKT.`), ` ${rule}, and that holds.`]
    : [
        el("strong", {}, `Point ${index + 1} violates KKT.`),
        ` ${rule}, and it misses by ${formatNumber(violation[row])}.`,
      ];
  const caveat = estimated && " The multiplier is an estimate.";
  return [
    el("p", { class: satisfied[row] ? "notice good" : "notice bad" }, verdict, caveat),
    el(
      "dl",
      { class: "working" },
      lines.flatMap(([symbols, numbers]) => [el("dt", {}, symbols), el("dd", {}, numbers)]),
    ),
  ];
}
