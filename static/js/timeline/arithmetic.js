/** One update's formulas with its numbers written in. Every number is the solver's own. */

import { formatNumber } from "../ui/format.js";

/**
 * @import {SgdUpdate, SmoUpdate, TextbookUpdate} from "../training/schema.d.ts"
 * @typedef {{words: string, sums: string[]}} Stage what is done, and the arithmetic of it
 */

/** @param {number | null} value null is a number with no limit, as is C for the hard margin */
const n = (value) => formatNumber(value ?? Infinity);
/** @param {number} value */
const factor = (value) => (value < 0 ? `(${n(value)})` : n(value));
/** @param {number} y */
const sign = (y) => (y > 0 ? "(+1)" : "(−1)");
/** @param {number[]} values */
const vector = (values) =>
  values.length > 1 ? `(${values.map(n).join(", ")})` : factor(values[0]);

/** @type {(update: SgdUpdate | TextbookUpdate, epsilon: number | null) => Stage} */
function test({ target, decision, margin, inside }, epsilon) {
  if (epsilon === null) {
    return {
      words: inside ? "It is inside the margin, as y·f < 1." : "It is clear of the margin.",
      sums: [`y·f = ${sign(target)} × ${factor(decision)} = ${n(margin)}`],
    };
  }
  return {
    words: `It is ${inside ? "outside" : "inside"} the tube of ε = ${n(epsilon)}.`,
    sums: [`t − f = ${n(target)} − ${factor(decision)} = ${n(margin)}`],
  };
}

/** @type {(update: SgdUpdate, epsilon: number | null) => Stage} */
function multiplier({ before, margin, curvature, unclipped, after, lower, upper }, epsilon) {
  const [name, q] = [epsilon === null ? "α" : "β", n(curvature)];
  const sums =
    epsilon === null
      ? ["α + (1 − y·f) / q", `= ${n(before)} + (1 − ${factor(margin)}) / ${q} = ${n(unclipped)}`]
      : [
          `β + (t − f) / q = ${n(before)} + ${factor(margin)} / ${q}`,
          `ε / q nearer 0: ${n(unclipped)}`,
        ];
  const clipped = after === unclipped ? [] : [`clipped to [${n(lower)}, ${n(upper)}]: ${n(after)}`];
  const words =
    after === before
      ? `Its multiplier ${name} stays at ${n(after)}.`
      : `Its multiplier ${name} goes from ${n(before)} to ${n(after)}.`;
  return { words, sums: [...sums, ...clipped] };
}

/** @type {(update: SgdUpdate | TextbookUpdate, epsilon: number | null) => Stage} */
function weights(update, epsilon) {
  const { rate, push, lift, z, w_after, weight_change } = update;
  const textbook = update.kind === "plain_sgd";
  const pushed = `${lift > 0 ? "raises" : "lowers"} f there by ${n(Math.abs(lift))}`;
  const idle = textbook ? "No push: w only shrinks." : "No push: w follows the earlier ones.";
  const size = epsilon === null ? ["Δα·y", "C·y"] : ["Δβ", "(±C)"];
  const start = textbook ? update.w_before : update.w_shrunk;
  const term = `η·${size[Number(textbook)]}·z`;
  const numbers = `${n(rate)} × ${factor(push)} × ${z ? vector(z) : "z"}`;
  const w = start ? vector(start) : "w";
  const [rule, written] = textbook
    ? [`w ← (w + ${term}) / (1 + η/n)`, `= (${w} + ${numbers}) × ${formatNumber(update.shrink, 5)}`]
    : [`w ← w + ${term}`, `= ${w} + ${numbers}`];
  const drift =
    !textbook && start && update.w_before && vector(start) !== vector(update.w_before)
      ? [`w drifts to ${w}, then`]
      : [];
  const result = w_after ? `= ${vector(w_after)}` : `w moves by ${n(weight_change)} in all`;
  if (push === 0) return { words: idle, sums: [w_after ? `w ${result}` : result] };
  return { words: `Its push ${pushed}.`, sums: [...drift, rule, written, result] };
}

/** @type {(update: SmoUpdate) => Stage[]} */
function smo({ signs, before, after, errors, kernel, eta, unclipped, L, H }) {
  const [E1, E2] = [n(errors[0]), factor(errors[1])];
  const end = unclipped < L ? "L" : "H";
  const clipped = unclipped < L || unclipped > (H ?? Infinity);
  return [
    {
      words: "The dual is a parabola along the line.",
      sums: [
        "η = K₁₁ + K₂₂ − 2K₁₂",
        `= ${n(kernel[0])} + ${n(kernel[1])} − 2 × ${factor(kernel[2])} = ${n(eta)}`,
      ],
    },
    {
      words: "Its top follows from the errors E.",
      sums: [
        "α₂ + y₂(E₁ − E₂) / η",
        `= ${n(before[1])} + ${sign(signs[1])}(${E1} − ${E2}) / ${n(eta)} = ${n(unclipped)}`,
      ],
    },
    {
      words: clipped ? `That is out of the box: clip it to ${end}.` : "That is inside the box.",
      sums: [
        `L = ${n(L)}, H = ${n(H)}, so α₂ = ${n(after[1])}`,
        `α₁ follows, from ${n(before[0])} to ${n(after[0])}`,
      ],
    },
  ];
}

/**
 * @param {SgdUpdate | TextbookUpdate | SmoUpdate} update
 * @param {number | null} epsilon null unless the task has a tube
 * @returns {Stage[]}
 */
export function stagesOf(update, epsilon) {
  if (update.kind === "smo") return smo(update);
  const own = update.kind === "sgd" ? [multiplier(update, epsilon)] : [];
  return [test(update, epsilon), ...own, weights(update, epsilon)];
}
