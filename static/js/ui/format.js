/** Numbers and labels as the page writes them. */

import { labelsAt } from "../state/run.js";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const grouped = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 0 });

/** @param {string} text */
const withMinus = (text) => text.replace("-", "−");

/**
 * Three significant digits; a dash where there is no number.
 * @param {number | null | undefined} value
 * @param {number} [digits]
 */
export function formatNumber(value, digits = 3) {
  if (value == null || Number.isNaN(value)) return "–";
  if (value === 0) return "0";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size >= 1e-3 && size < 10 ** Math.max(6, digits)) {
    return withMinus(size < 10 ** digits ? rounded.toPrecision(digits) : grouped.format(rounded));
  }
  const [mantissa, exponent] = rounded.toExponential(digits - 1).split("e");
  const power = exponent
    .replace("+", "")
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
  return `${withMinus(mantissa)}×10${power}`;
}

/**
 * A coordinate, with the digits that tell it from its neighbours on an axis of this extent.
 * @param {number} value
 * @param {[number, number]} extent
 */
export function formatCoordinate(value, [low, high]) {
  const extra = Math.ceil(Math.log10(Math.abs(value) / (high - low)));
  return formatNumber(value, Math.min(16, 3 + Math.max(0, extra)));
}

/**
 * A share from 0 to 1. Only the whole reads as 100%.
 * @param {number | null | undefined} share
 */
export function formatPercent(share) {
  if (share == null) return "–";
  return share === 1 ? "100%" : `${Math.min(share * 100, 99.9).toFixed(1)}%`;
}

/**
 * "1 epoch", "1,200 epochs"; without a noun, the number alone.
 * @param {number} count
 * @param {string} [noun]
 * @param {string} [plural]
 */
export function formatCount(count, noun, plural = `${noun}s`) {
  return noun ? `${grouped.format(count)} ${count === 1 ? noun : plural}` : grouped.format(count);
}

/**
 * A class's name. 1 is written +1 where it stands against −1 alone.
 * @param {import("../state/state.js").Label} label
 * @param {import("../state/state.js").Label[]} [labels] all the classes
 */
export function formatLabel(label, labels = [-1, 1]) {
  if (typeof label === "string") return label;
  return label === 1 && labels.includes(-1) ? "+1" : withMinus(String(label));
}

/**
 * A cell of a table, with the digits that a file is likely to have given it.
 * @param {import("../state/state.js").Cell} cell
 */
export function formatCell(cell) {
  if (typeof cell !== "number") return cell ?? "missing";
  return withMinus(String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(6))));
}

/**
 * "setosa against virginica".
 * @param {import("../training/answer.js").Snapshot} snapshot
 * @param {number[] | null} indices of the two classes
 * @param {string} [link]
 */
export function formatPair(snapshot, indices, link = "against") {
  const names = labelsAt(snapshot, indices).map((label) =>
    formatLabel(label, snapshot.classes ?? []),
  );
  return names.join(` ${link} `);
}
