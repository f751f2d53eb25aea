/** The model's values on a grid: asking for them, and unpacking them for Plotly. */

import { visibleRange } from "../plane/geometry.js";
import { MAX_CLASSES } from "../state/points.js";
import { isRegression } from "../state/state.js";

/** @import {Plane} from "./answer.js" */

const PLANE_LINES = 100;
/** A vote has hard edges, which a coarse grid shows as steps. */
const VOTE_LINES = 180;
const CURVE_POINTS = 256;

/**
 * The `grid` of a request, covering what is in sight.
 * @param {import("../state/state.js").State} state
 * @returns {{x: number[], y?: number[], size: number}}
 */
export function gridInView(state) {
  const { x, y } = visibleRange(state);
  if (isRegression(state.doc)) return { x, size: CURVE_POINTS };
  const classes = state.ui.labels.length;
  return { x, y, size: classes > 2 && classes <= MAX_CLASSES ? VOTE_LINES : PLANE_LINES };
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * The value of an IEEE half float. Browsers older than mid-2025 have no Float16Array.
 * @param {number} bits a sign, five bits of exponent and ten of fraction
 */
function halfFloat(bits) {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return sign * 2 ** -24 * (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction);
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
  const halves = new Uint16Array(bytesOf(field.values).buffer);
  return rowsOf(new Float32Array(halves).map(halfFloat), field);
}

/**
 * The index of the winning class on the grid, or null with only two classes.
 * @param {Plane} field
 */
export function fieldVotes(field) {
  return field.vote ? rowsOf(new Float32Array(bytesOf(field.vote)), field) : null;
}

/**
 * Whether the server added grid lines, as it does for detail that is only a few pixels wide.
 * @param {Plane} field
 */
export function isRefined({ x, y }) {
  return [x, y].some((lines) => {
    const step = lines[1] - lines[0];
    return lines.slice(1).some((line, at) => Math.abs(line - lines[at] - step) > step / 100);
  });
}
