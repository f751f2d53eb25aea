/** Kernels and their settings in words. */

import { boot } from "../state/boot.js";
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

/** @type {number} where ν starts, and what a one-class machine takes if it is given none */
export const USUAL_NU = Object(boot.settings.properties.nu)["x-usual"];

/** @param {import("../state/state.js").Settings} settings */
export const nuOf = (settings) =>
  settings.nu ?? (taskOf({ settings }).hasTargets ? null : USUAL_NU);

/**
 * Whether the user gives this number. The task may have none, or ν or the hard margin may set it.
 * @param {import("../state/state.js").Settings} settings
 * @param {"C" | "epsilon"} name
 */
export function isGiven(settings, name) {
  const task = taskOf({ settings });
  const has = name === "C" ? task.hasTargets && !settings.hard_margin : task.hasNumericTarget;
  return has && (settings.nu === null || task.nu.symbol !== SYMBOLS[name]);
}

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
  const [name, nu] = [KERNEL_NAMES[kernel], nuOf(settings)];
  const parts = [
    `${name[0].toUpperCase()}${name.slice(1)} kernel${kernel === "poly" ? ` of degree ${degree}` : ""}`,
    hard_margin && "hard margin",
    nu !== null && `ν = ${formatSetting(nu)}`,
    formatValues({
      C: isGiven(settings, "C") ? C : null,
      gamma: kernel === "linear" ? null : gamma,
      epsilon: isGiven(settings, "epsilon") ? epsilon : null,
    }),
    solver === "sgd" ? "by SGD" : "solved exactly",
  ];
  return parts.filter(Boolean).join(", ");
}
