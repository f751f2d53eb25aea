/** The model's values on a grid: asking for them, and unpacking them for Plotly. */

import { isProjected, sliceOf } from "../state/table.js";
import { taskOf } from "../state/tasks.js";
import { visibleRange } from "../state/ui.js";

/**
 * @import {Doc} from "../state/state.js"
 * @import {Curve, Plane, Slice, Snapshot} from "./answer.js"
 * @typedef {{x: number[], y?: number[], size: number, slice?: Slice}} Grid
 */

const PLANE_LINES = 100;
/** A vote has hard edges, which a coarse grid shows as steps. */
const VOTE_LINES = 180;
/** Every pair's machine is evaluated, and the server allows 26 classes no more lines than these. */
const MANY_CLASSES = { past: 10, lines: 96 };
/** Every point of a slice is a whole row, so it costs as much as a prediction. */
const COSTLY_SLICE = { past: 20_000, lines: 60 };
const CURVE_POINTS = 256;

/**
 * The grid that covers what is in sight. The exact view of a table needs none.
 * @param {import("../state/state.js").State} state
 * @returns {Grid | null}
 */
export function gridInView(state) {
  const { doc } = state;
  if (isProjected(doc)) return null;
  const { x, y } = visibleRange(state);
  const slice = sliceInView(doc);
  if (taskOf(doc).plottedInputs === 1) return { x, size: CURVE_POINTS, slice };
  const classes = doc.classes.length;
  const cells = doc.points.y.length * doc.columns.length;
  if (slice && cells > COSTLY_SLICE.past) return { x, y, size: COSTLY_SLICE.lines, slice };
  if (classes > MANY_CLASSES.past) return { x, y, size: MANY_CLASSES.lines, slice };
  return { x, y, size: classes > 2 ? VOTE_LINES : PLANE_LINES, slice };
}

/**
 * The fields of a request that ask for this grid.
 * @param {Grid | null} wanted
 */
export function gridRequest(wanted) {
  if (!wanted) return {};
  const { slice, ...grid } = wanted;
  return { grid, slice };
}

/**
 * @param {Doc} doc
 * @returns {Slice | undefined}
 */
function sliceInView(doc) {
  const slice = sliceOf(doc);
  return slice ? { columns: slice.inputs, through: doc.points.X[slice.row] } : undefined;
}

/** @type {(a?: Slice, b?: Slice) => boolean} */
export const sameSlice = (a, b) => a?.columns === b?.columns && a?.through === b?.through;

/**
 * Whether a snapshot's field is of the plane or the slice on show, and not of another.
 * @param {Snapshot} snapshot
 * @param {Doc} doc
 */
export const isOfView = (snapshot, doc) => sameSlice(snapshot.slice, sliceInView(doc));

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
 * @param {Pick<Plane, "x" | "y">} field
 */
export function isRefined({ x, y }) {
  return [x, y].some((lines) => {
    const step = lines[1] - lines[0];
    return lines.slice(1).some((line, at) => Math.abs(line - lines[at] - step) > step / 100);
  });
}

/**
 * The grid line at or before a value, and how far the value is towards the next.
 * @param {number[]} lines
 * @param {number} value
 */
function cellOf(lines, value) {
  const at = lines.findLastIndex((line, index) => line <= value && index < lines.length - 1);
  const share = (value - lines[at]) / (lines[at + 1] - lines[at]);
  return share <= 1 ? { at, share } : null;
}

/** @type {(values: ArrayLike<number>, cell: {at: number, share: number}) => number} */
const along = (values, { at, share }) => values[at] * (1 - share) + values[at + 1] * share;

/**
 * Reads a field between its grid lines, just as the plot shades it.
 * @param {Plane | Curve} field
 * @returns {(x: number, y: number) => {f: number, vote?: number} | null} null off the grid
 */
export function fieldReader(field) {
  if ("curve" in field) {
    return (x) => {
      const across = cellOf(field.x, x);
      return across && { f: along(field.curve, across) };
    };
  }
  const [values, votes] = [fieldValues(field), fieldVotes(field)];
  return (x, y) => {
    const [across, up] = [cellOf(field.x, x), cellOf(field.y, y)];
    if (!across || !up) return null;
    const ends = [0, 1].map((row) => along(values[up.at + row], across));
    const [column, row] = [across, up].map(({ at, share }) => at + Math.round(share));
    return { f: along(ends, { at: 0, share: up.share }), vote: votes?.[row][column] };
  };
}
