/** Kernels and their settings in words. */

import { taskOf } from "../state/tasks.js";
import { formatNumber } from "./format.js";

/** @type {Record<string, string>} as they stand in the middle of a sentence */
export const KERNEL_NAMES = {
  rbf: "RBF",
  linear: "linear",
  poly: "polynomial",
  sigmoid: "sigmoid",
  laplacian: "Laplacian",
};

export const SYMBOLS = { C: "C", gamma: "γ", epsilon: "ε" };

/**
 * A parameter's value without trailing zeros: 0.1, 30, 3×10⁻⁴.
 * @param {number} value
 */
export const formatSetting = (value) =>
  formatNumber(value)
    .replace(/(\.\d*?)0+(?=×|$)/, "$1")
    .replace(/\.(?=×|$)/, "");

/**
 * "C = 10, γ = 0.3", of those parameters that are not null.
 * @param {Partial<Record<keyof typeof SYMBOLS, number | null>>} values
 */
export const formatValues = (values) =>
  Object.entries(SYMBOLS)
    .map(([name, symbol]) => ({ symbol, value: values[/** @type {"C"} */ (name)] }))
    .flatMap(({ symbol, value }) => (value == null ? [] : `${symbol} = ${formatSetting(value)}`))
    .join(", ");

/**
 * "RBF kernel, C = 10, γ = 0.3, by SGD".
 * @param {import("../state/state.js").Settings} settings
 * @param {number | null} gamma the one in use, which the settings may leave to the data
 */
export function describeSettings(settings, gamma) {
  const { kernel, degree, solver, hard_margin, C, epsilon } = settings;
  const name = KERNEL_NAMES[kernel];
  const parts = [
    `${name[0].toUpperCase()}${name.slice(1)} kernel${kernel === "poly" ? ` of degree ${degree}` : ""}`,
    hard_margin && "hard margin",
    formatValues({
      C: hard_margin ? null : C,
      gamma: kernel === "linear" ? null : gamma,
      epsilon: taskOf({ settings }).hasNumericTarget ? epsilon : null,
    }),
    solver === "sgd" ? "by SGD" : "solved exactly",
  ];
  return parts.filter(Boolean).join(", ");
}
