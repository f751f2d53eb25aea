/** A step's drawing: marks and grips laid over the plane, or a figure in the plane's place. */

import { MARGIN, toData, toPixel, visibleRange } from "../plane/geometry.js";
import { setCover, setGesture, setModelHidden } from "../state/actions.js";
import { store } from "../state/store.js";
import { byId, el, svg } from "../ui/dom.js";
import { mountHandles } from "./handles.js";
import { drawMark } from "./marks.js";
import { isBowl } from "./prose.js";

/**
 * @import {Pair} from "../state/state.js"
 * @typedef {object} Frame pixels count from the element's top left corner
 * @property {HTMLElement} element
 * @property {(position: Pair) => Pair} toPixel
 * @property {(pixel: Pair) => Pair} toData
 */

/**
 * @param {HTMLElement} element
 * @returns {Frame}
 */
function overThePlane(element) {
  element.style.inset = byId("surface").style.inset;
  byId("surface").after(element);
  return {
    element,
    toPixel(position) {
      const [left, top] = toPixel(store.get(), position);
      return [left - MARGIN.l, top - MARGIN.t];
    },
    toData: ([left, top]) => toData(store.get(), [left + MARGIN.l, top + MARGIN.t]),
  };
}

/**
 * @param {HTMLElement} element
 * @param {Pair[]} box the ends of each axis
 * @param {boolean} equal whether the axes share a scale
 * @returns {Frame}
 */
function inPlaceOfThePlane(element, box, equal) {
  setCover(element);
  const centre = box.map(([low, high]) => (low + high) / 2);
  const axes = () => {
    const size = [element.clientWidth, element.clientHeight];
    const fitted = box.map(([low, high], axis) => size[axis] / (high - low));
    const [across, up] = equal ? fitted.map(() => Math.min(...fitted)) : fitted;
    return {
      across,
      up,
      left: size[0] / 2 - centre[0] * across,
      top: size[1] / 2 + centre[1] * up,
    };
  };
  return {
    element,
    toPixel([x, y]) {
      const { across, up, left, top } = axes();
      return [left + x * across, top - y * up];
    },
    toData([x, y]) {
      const { across, up, left, top } = axes();
      return [(x - left) / across, (top - y) / up];
    },
  };
}

/**
 * @param {import("./attempt.js").Attempt} attempt
 * @returns {{show: () => void, remove: () => void}}
 */
export function mountFigure(attempt) {
  const { figure, cover, start } = attempt.step;
  const canvas = svg("svg", { class: "marks", "aria-hidden": true });
  const translate = isBowl(figure) && "no";
  const element = el("div", { class: "lesson-figure", translate }, canvas);
  const frame = cover ? inPlaceOfThePlane(element, cover, isBowl(figure)) : overThePlane(element);
  const placeHandles = mountHandles(attempt, frame);
  // A press that misses a grip should not add a point.
  if (start.line || start.probe) setGesture({});

  /** @type {import("./marks.js").Mark[] | undefined} */
  let drawn;
  const draw = () => {
    drawn = attempt.verdict?.marks;
    canvas.replaceChildren(...(drawn ?? []).map((mark) => drawMark(mark, frame.toPixel)));
    placeHandles();
  };
  const resizing = new ResizeObserver(draw);
  resizing.observe(element);
  const unwatch = store.watch(visibleRange, draw);

  return {
    show() {
      const guessing = figure === "iterate" || (figure === "street" && !attempt.solved);
      if (guessing !== store.get().ui.modelHidden) setModelHidden(guessing);
      if (drawn === attempt.verdict?.marks) placeHandles();
      else draw();
    },
    remove() {
      unwatch();
      resizing.disconnect();
      element.remove();
      setCover(null);
      setGesture(null);
      setModelHidden(false);
    },
  };
}
