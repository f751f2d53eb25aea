/** The `ui` part of the state: what the hand is doing, which no link or undo step holds. */

/** @import {Label, Pair, Range, State} from "./state.js" */

/**
 * @typedef {"add" | "spray" | "erase" | "flip" | "pan"} Tool
 *
 * @typedef {object} Gesture takes over presses on the plane; positions are in the axes' units
 * @property {(at: Pair) => void} [down]
 * @property {(at: Pair) => void} [move] only while pressed
 * @property {(at: Pair) => void} [up]
 *
 * @typedef {object} Ui
 * @property {Tool} tool
 * @property {Label} brush the class of new points
 * @property {boolean} brushTest whether new points are held out for testing
 * @property {number | null} selected an index in doc.points
 * @property {number | null} hovered
 * @property {number | null} held the point being dragged
 * @property {boolean} gesturing a drag is under way, on the plane or a slider
 * @property {boolean} loading a data set is on its way
 * @property {Record<string, object[]>} overlays Plotly traces drawn over the field, by owner
 * @property {Gesture | null} gesture
 * @property {boolean} modelHidden only the points are drawn, for a reader to guess the rest
 * @property {HTMLElement | null} cover a figure shown in place of the plane
 * @property {string[] | null} lit the layers that the term being explained names
 * @property {Pair} size the plotting area in pixels
 * @property {boolean} dark
 */

/** @type {Ui} */
export const initialUi = {
  tool: "add",
  brush: 1,
  brushTest: false,
  selected: null,
  hovered: null,
  held: null,
  gesturing: false,
  loading: true,
  overlays: {},
  gesture: null,
  modelHidden: false,
  cover: null,
  lit: null,
  size: [600, 500],
  dark: false,
};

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
