/** Which points are drawn, and how large. The model is always trained on all of them. */

/** @import {Points} from "../state.js" */

const MOST_DRAWN = 5000;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/**
 * Past the limit, an even sample that no ordering of the rows falls into step with.
 * @param {Points} points
 * @param {number} index
 */
export const isDrawn = (points, index) =>
  ((index * GOLDEN_RATIO) % 1) * points.y.length < MOST_DRAWN;

/** @param {Points} points */
export const drawnRows = (points) => [...points.y.keys()].filter((i) => isDrawn(points, i));

/**
 * A point's diameter in pixels: smaller in a crowd, larger on a large plane.
 * @param {import("../state.js").State} state
 */
export function pointSize({ doc, ui }) {
  const room = Math.sqrt((ui.size[0] * ui.size[1]) / Math.max(1, doc.points.y.length));
  const largest = Math.min(...ui.size) > 700 ? 14 : 11;
  return Math.round(Math.min(largest, Math.max(4, 3 + room / 5.5)));
}
