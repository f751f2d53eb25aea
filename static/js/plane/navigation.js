/** Zooming and panning. */

import { setView } from "../state/actions.js";
import { store } from "../state/store.js";
import { toData, visibleRange } from "./geometry.js";
import { boxAround } from "./places.js";

/** @import {Pair} from "../state/state.js" */

export const ZOOM_STEP = 1.4;

/** @param {Pair} ends */
function canBeDrawn([low, high]) {
  const span = high - low;
  return span < 1e90 && span > Math.max(1e-90, Math.abs(low) * 1e-12);
}

/**
 * @param {number} factor above 1 zooms in
 * @param {Pair} [pixel] stays where it is; by default the middle does
 */
export function zoom(factor, pixel) {
  const state = store.get();
  const { x, y } = visibleRange(state);
  const [across, up] = pixel ? toData(state, pixel) : [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2];
  /** @type {(ends: Pair, pivot: number) => Pair} */
  const scaled = ([low, high], pivot) => [
    pivot + (low - pivot) / factor,
    pivot + (high - pivot) / factor,
  ];
  const range = { x: scaled(x, across), y: scaled(y, up) };
  if (canBeDrawn(range.x) && canBeDrawn(range.y)) setView({ range });
}

/** @param {Pair} pixels how far the picture moves, right and down */
export function pan([right, down]) {
  const state = store.get();
  const { x, y } = visibleRange(state);
  const across = (right / state.ui.size[0]) * (x[1] - x[0]);
  const up = (down / state.ui.size[1]) * (y[1] - y[0]);
  setView({ range: { x: [x[0] - across, x[1] - across], y: [y[0] + up, y[1] + up] } });
}

export function fitView() {
  setView({ range: boxAround(store.get()) });
}
