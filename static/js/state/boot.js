/** What the server wrote into the page: the settings' schema, its limits and the data sets. */

/**
 * @typedef {{min: number, max: number, scale: "log" | "linear"}} SliderRange
 * @typedef {{
 *   title: string, description?: string, default?: any, type?: string, enum?: string[],
 *   const?: string, minimum?: number, exclusiveMinimum?: number, maximum?: number,
 *   anyOf?: Property[],
 *   "x-slider"?: SliderRange,
 * }} Property
 * @typedef {{properties: Record<string, Property>}} Schema
 * @typedef {{
 *   name: string, title: string, task: import("./state.js").Settings["task"],
 *   kind: "generated" | "bundled", credit: string | null,
 *   thumbnail: {X: number[][], y: number[]} | null,
 * }} Dataset
 * @typedef {{
 *   settings: Schema & {"x-rules": import("./rules.js").Rule[],
 *     "x-kernels": Record<string, ("gamma" | "degree" | "coef0")[]>},
 *   limits: Record<string, number>, datasets: {sets: Dataset[], options: Schema},
 * }} Boot
 */

/** @type {Boot} */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

export const embedded = document.body.classList.contains("embed");

export const inNotebook = new URLSearchParams(location.search).has("notebook");

/** @param {Schema} schema */
export function defaultsOf(schema) {
  const entries = Object.entries(schema.properties).filter(([, field]) => "default" in field);
  return Object.fromEntries(entries.map(([name, field]) => [name, field.default]));
}
