/** Which points are drawn, and how large. The model is always trained on all of them. */

import { isRefined } from "../training/field.js";

/** @import {Points} from "../state/state.js" */

const MOST_DRAWN = 5000;
const SMALLEST = 4;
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
 * A point's diameter in pixels: smaller in a crowd, larger on a large plane, and small where
 * it would otherwise cover the island that the model makes around it.
 * @param {import("../state/state.js").State} state
 */
export function pointSize({ doc, run, ui }) {
  const field = run.answer?.field;
  if (field && "values" in field && isRefined(field)) return SMALLEST + 1;
  const room = Math.sqrt((ui.size[0] * ui.size[1]) / Math.max(1, doc.points.y.length));
  const largest = isLarge(ui.size) || doc.view.projector ? 15 : 11;
  return Math.round(
    Math.min(largest, Math.max(SMALLEST, (doc.view.projector ? 5 : 3) + room / 5.5)),
  );
}

/** @param {import("../state/state.js").Pair} size */
export const isLarge = (size) => Math.min(...size) > 700;
