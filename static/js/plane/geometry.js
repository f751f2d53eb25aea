/** Between the axes' units and pixels from the top left corner of #plane. */

/** @import {Pair, Range, State} from "../state/state.js" */

export const MARGIN = { l: 50, r: 12, t: 4, b: 42 };

/** @type {{key: unknown[], range: Range} | null} */
let last = null;

/**
 * What is in sight: the view's box, widened along one axis where the scales must be equal.
 * It is the same object until it changes, so it can be watched.
 * @param {State} state
 * @returns {Range}
 */
export function visibleRange({ doc, ui }) {
  const { range, equal } = doc.view;
  const key = [range, equal, ui.size];
  if (!last?.key.every((part, index) => part === key[index])) {
    last = { key, range: equal ? withEqualScales(range, ui.size) : { ...range } };
  }
  return last.range;
}

/**
 * @param {Range} range
 * @param {Pair} size
 * @returns {Range}
 */
function withEqualScales({ x, y }, [width, height]) {
  const unit = Math.max((x[1] - x[0]) / width, (y[1] - y[0]) / height);
  /** @type {(ends: Pair, pixels: number) => Pair} */
  const spanning = ([low, high], pixels) => [
    (low + high - unit * pixels) / 2,
    (low + high + unit * pixels) / 2,
  ];
  return { x: spanning(x, width), y: spanning(y, height) };
}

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
