/** f(x) as a sum over the support vectors, term by term. */

import { select } from "../../state/actions.js";
import { indicesInTraining } from "../../state/run.js";
import { taskOf } from "../../state/tasks.js";
import { el } from "../../ui/dom.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { numberTable } from "../parts.js";

/**
 * What /api/explain sends.
 * @typedef {object} Expansion
 * @property {{row: number, dual_coef: number, kernel: number, product: number}[]} terms
 * @property {number} other_count
 * @property {number} other_sum
 * @property {number} intercept
 * @property {number} total
 * @property {number} decision
 * @property {boolean} centred
 * @property {number | null} shortfall
 */

// Less than this is lost in the three digits on show, or is only the rounding of a frame.
const VISIBLE_SHARE = 5e-3;

/**
 * @param {Expansion} sum
 * @param {import("../parts.js").Shown} shown
 * @param {import("../../state/state.js").Points} points the document's, which may have changed since
 */
export function expansion(sum, shown, points) {
  const { trained } = shown;
  const { symbols, hasNumericTarget } = taskOf(trained);
  const { coefficient } = symbols;
  const inTraining = indicesInTraining(points, trained);
  const terms = sum.terms.map(({ row, dual_coef, kernel, product }) => {
    const index = inTraining.indexOf(trained.trainRows[row]);
    const link =
      index < 0
        ? "Erased or changed"
        : el("button", { class: "link", onclick: () => select(index) }, `Point ${index + 1}`);
    return [link, ...[dual_coef, kernel, product].map((value) => formatNumber(value))];
  });
  /** @type {(name: string, value: number) => string[]} */
  const line = (name, value) => [name, "", "", formatNumber(value)];
  const rescaled = hasNumericTarget && trained.settings.standardize;
  const table = numberTable(
    [`f(x) = Σ ${coefficient} k(xᵢ, x) + b`, coefficient, "k(xᵢ, x)", "Term"],
    [
      ...terms,
      ...(sum.other_count
        ? [line(formatCount(sum.other_count, "smaller term"), sum.other_sum)]
        : []),
      line("b", sum.intercept),
      line(rescaled ? "Sum, standardised" : "Sum", sum.total),
      ...(rescaled ? [line("In the target's units", sum.decision)] : []),
    ],
  );
  table.classList.add("sum");
  const notes = remarks(sum, shown).filter(Boolean).join(" ");
  return notes ? [table, el("p", { class: "hint" }, notes)] : [table];
}

/**
 * @param {Expansion} sum
 * @param {import("../parts.js").Shown} shown
 */
function remarks({ shortfall, decision, centred }, { machine, snapshot }) {
  const size = Math.max(snapshot.tube ?? 1, Math.abs(decision));
  const differs = Math.abs(shortfall ?? 0) > VISIBLE_SHARE * size;
  const causes = [
    machine.method.endsWith("sgd") && "SGD's w is not yet the sum that its multipliers give",
    machine.method === "interior_point" && "w is not yet the sum that the multipliers give",
    snapshot.status === "running" && "an iterate's multipliers are sent rounded",
  ];
  const { features } = snapshot;
  const part = features?.kind === "landmarks" ? "landmark point" : "Fourier feature";
  const cause = causes.filter(Boolean).join(", and ") || "large terms cancel, which costs digits";
  return [
    centred && "The points are far from the origin, so x is measured from their mean here.",
    features && `k is SGD's copy of the kernel, made of ${formatCount(features.count, part)}.`,
    differs && `The model's own f(x) differs from this by ${formatNumber(shortfall)}: ${cause}.`,
  ];
}
