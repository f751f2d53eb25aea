/** Mouse, pen and touch on the plane: strokes of a tool, the wheel, and a two-finger pinch. */

import { select } from "../state/actions.js";
import { beginGesture, endGesture } from "../state/history.js";
import { store } from "../state/store.js";
import { MARGIN, toData } from "./geometry.js";
import { pan, zoom } from "./navigation.js";
import { between, distance, pointsNear, strokeAt } from "./tools.js";

/** @import {Pair} from "../state/state.js" */

/** In pixels: how near a point a press must be, and how far it may slip and still be a tap. */
const MOUSE = { reach: 9, slip: 6 };
const FINGER = { reach: 16, slip: 10 };
const WHEEL_REST_MS = 150;

/**
 * @param {HTMLElement} surface
 * @param {MouseEvent} event
 * @returns {Pair}
 */
function pixelOf(surface, event) {
  const box = surface.getBoundingClientRect();
  // The projector view is zoomed, so the window's pixels may not be the plane's.
  const scale = Number.parseFloat(getComputedStyle(surface).width) / box.width;
  return [
    (event.clientX - box.left) * scale + MARGIN.l,
    (event.clientY - box.top) * scale + MARGIN.t,
  ];
}

/** @param {HTMLElement} surface */
export function listenToPointer(surface) {
  /** @type {Map<number, Pair>} */
  const pressed = new Map();
  /** @type {{stroke: import("./tools.js").Stroke, last: Pair, slip: number} | null} */
  let press = null;

  /** @type {(pixel: Pair, reach: number) => void} */
  const hover = (pixel, reach) => {
    const hovered = pointsNear(pixel, reach)[0] ?? null;
    if (hovered !== store.get().ui.hovered) store.patch({ ui: { hovered } });
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const pixel = pixelOf(surface, event);
    const { reach, slip } = event.pointerType === "touch" ? FINGER : MOUSE;
    const state = store.get();
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    press = null;
    if (state.ui.gesture) return state.ui.gesture.down?.(toData(state, pixel));
    if (pressed.size > 1) return;
    hover(pixel, reach);
    const point = store.get().ui.hovered ?? undefined;
    const stroke = strokeAt(pixel, point);
    // A finger has no other way to close a point's card than a tap beside it.
    const closesCard =
      event.pointerType === "touch" && state.ui.hovered !== null && point === undefined;
    press = {
      stroke: closesCard ? { ...stroke, tap: () => select(null) } : stroke,
      last: pixel,
      slip,
    };
  });

  surface.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(surface, event);
    const before = pressed.get(event.pointerId);
    if (!before) return hover(pixel, MOUSE.reach);
    pressed.set(event.pointerId, pixel);
    const state = store.get();
    if (state.ui.gesture) return state.ui.gesture.move?.(toData(state, pixel));
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      beginGesture();
      pan([(pixel[0] - before[0]) / 2, (pixel[1] - before[1]) / 2]);
      zoom(distance(pixel, other) / distance(before, other), between(pixel, other, 0.5));
    } else if (press && distance(pixel, press.last) > press.slip) {
      beginGesture();
      press.stroke.move(pixel, press.last);
      press = { stroke: press.stroke, last: pixel, slip: 0 };
    }
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pressed.delete(event.pointerId)) return;
    const state = store.get();
    state.ui.gesture?.up?.(toData(state, pixelOf(surface, event)));
    const tapped = event.type === "pointerup" && press?.slip;
    if (tapped) press?.stroke.tap();
    // A finger leaves a card open only on a point that it has tapped to select.
    const { selected, hovered } = store.get().ui;
    if (event.pointerType === "touch" && !(tapped && selected === hovered)) {
      store.patch({ ui: { hovered: null } });
    }
    press = null;
    if (pressed.size === 0) endGesture();
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  // Left alone, a quick drag ends in an unseen fling, and Chromium spends the next tap stopping it.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  // WebKit would select the page's text when a drag leaves the plane.
  document.addEventListener("selectstart", (event) => pressed.size > 0 && event.preventDefault());
  surface.addEventListener("pointerleave", (event) => {
    // A finger leaves whenever it lifts.
    if (event.pointerType !== "touch") store.patch({ ui: { hovered: null } });
  });

  let wheelRest = 0;
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    const pageScrolls = document.documentElement.scrollHeight > innerHeight || parent !== window;
    if (pageScrolls && !event.ctrlKey) return;
    event.preventDefault();
    beginGesture();
    zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.005 : 0.002)), pixelOf(surface, event));
    clearTimeout(wheelRest);
    wheelRest = setTimeout(() => pressed.size === 0 && endGesture(), WHEEL_REST_MS);
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
