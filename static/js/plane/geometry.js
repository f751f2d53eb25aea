/** Between the axes' units and pixels from the top left corner of #plane. */

import { visibleRange } from "../state/ui.js";

export { visibleRange };

/** @import {Pair, State} from "../state/state.js" */

export const MARGIN = { l: 50, r: 12, t: 4, b: 42 };

/**
 * @param {State} state
 * @param {Pair} position
 * @returns {Pair}
 */
export function toPixel(state, [across, up]) {
  const { x, y } = visibleRange(state);
  const [width, height] = state.ui.size;
  return [
    MARGIN.l + ((across - x[0]) / (x[1] - x[0])) * width,
    MARGIN.t + ((y[1] - up) / (y[1] - y[0])) * height,
  ];
}

/**
 * @param {State} state
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function toData(state, [left, top]) {
  const { x, y } = visibleRange(state);
  const [width, height] = state.ui.size;
  return [
    x[0] + ((left - MARGIN.l) / width) * (x[1] - x[0]),
    y[1] - ((top - MARGIN.t) / height) * (y[1] - y[0]),
  ];
}
