/** The model's values on a grid: asking for them, and unpacking them for Plotly. */
/// <reference lib="esnext.float16" />

import { visibleRange } from "./plane/geometry.js";
import { isRegression } from "./state.js";

/** @import {Plane} from "./answer.js" */

const PLANE_LINES = 100;
const CURVE_POINTS = 256;

/**
 * The `grid` of a request, covering what is in sight.
 * @param {import("./state.js").State} state
 * @returns {{x: number[], y?: number[], size: number}}
 */
export function gridInView(state) {
  const { x, y } = visibleRange(state);
  return isRegression(state.doc) ? { x, size: CURVE_POINTS } : { x, y, size: PLANE_LINES };
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * @param {Float32Array} values
 * @param {Plane} field
 */
function rowsOf(values, { x, y }) {
  return y.map((_, row) => values.subarray(row * x.length, (row + 1) * x.length));
}

/**
 * f on the grid, as Plotly's `z`: one row for each of `field.y`.
 * @param {Plane} field
 */
export function fieldValues(field) {
  return rowsOf(new Float32Array(new Float16Array(bytesOf(field.values).buffer)), field);
}

/**
 * The index of the winning class on the grid, or null with only two classes.
 * @param {Plane} field
 */
export function fieldVotes(field) {
  return field.vote ? rowsOf(new Float32Array(bytesOf(field.vote)), field) : null;
}
