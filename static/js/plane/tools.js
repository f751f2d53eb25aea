/** What each tool does at a pixel, whether a mouse, a finger or the keyboard put it there. */

import { addPoints, editPoint, removePoints, select } from "../state/actions.js";
import { boot } from "../state/boot.js";
import { positionOf } from "../state/points.js";
import { store } from "../state/store.js";
import { isWide, taskOf } from "../state/tasks.js";
import { formatCount } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { MARGIN, toData, toPixel, visibleRange } from "./geometry.js";
import { pan } from "./navigation.js";
import { placed } from "./places.js";
import { drawnRows } from "./sample.js";

/**
 * @import {Pair, Points, State} from "../state/state.js"
 * @typedef {object} Stroke one press of a tool
 * @property {() => void} tap the press ended where it began
 * @property {(pixel: Pair, previous: Pair) => void} move
 */

/** @type {Record<import("../state/ui.js").Tool, {title: string, hint: string, makesPoints?: true}>} */
export const TOOLS = {
  add: {
    title: "Add",
    hint: "Click to add a point. Drag one, and the model follows.",
    makesPoints: true,
  },
  spray: { title: "Spray", hint: "Drag to spray points.", makesPoints: true },
  erase: { title: "Erase", hint: "Click a point to erase it, or sweep over many." },
  flip: { title: "Flip", hint: "Click a point to give it the next class." },
  pan: { title: "Pan", hint: "Drag to move the view. Choose Add to draw again." },
};

/**
 * A place on the plot does not give a row of a wide table, so none can be drawn or dragged.
 * @param {State} state
 */
export const toolOf = ({ doc, ui }) => (isWide(doc) ? "pan" : ui.tool);

const BRUSH_RADIUS = 22;
const SPRAY_BURST = 5;
const SPRAY_SPACING = 7;

/** @type {(a: Pair, b: Pair) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Pair, b: Pair, share: number) => Pair} */
export const between = (a, b, share) => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
];

/** @type {(state: State, index: number) => Pair} */
export const pixelOfPoint = (state, index) => toPixel(state, positionOf(placed(state), index));

/**
 * The points within a radius, nearest first.
 * @param {Pair} pixel
 * @param {number} radius
 * @param {(points: Points) => number[]} [among] by default, those that are drawn
 */
export function pointsNear(pixel, radius, among = drawnRows) {
  const state = store.get();
  return among(state.doc.points)
    .map((index) => ({ index, away: distance(pixel, pixelOfPoint(state, index)) }))
    .filter(({ away }) => away <= radius)
    .sort((a, b) => a.away - b.away)
    .map(({ index }) => index);
}

/**
 * Every point, drawn or not, that a round brush passes over between two pixels.
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} radius
 */
function swept(from, to, radius) {
  const steps = Math.max(1, Math.ceil(distance(from, to) / radius));
  const stops = Array.from({ length: steps + 1 }, (_, at) => between(from, to, at / steps));
  return stops.flatMap((stop) => pointsNear(stop, radius, (points) => [...points.y.keys()]));
}

/**
 * The nearest pixel inside the axes.
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function withinAxes([left, top]) {
  const [width, height] = store.get().ui.size;
  return [
    Math.min(Math.max(left, MARGIN.l), MARGIN.l + width),
    Math.min(Math.max(top, MARGIN.t), MARGIN.t + height),
  ];
}

/**
 * The inputs of a point at a pixel, and in regression its target, without digits finer than a pixel.
 * @param {Pair} pixel
 */
function placedAt(pixel) {
  const state = store.get();
  const { x, y } = visibleRange(state);
  const [across, up] = toData(state, withinAxes(pixel)).map((value, axis) => {
    const [low, high] = axis === 0 ? x : y;
    const decimals = Math.ceil(-Math.log10((high - low) / state.ui.size[axis] / 2));
    return Number(value.toFixed(Math.min(100, Math.max(0, decimals))));
  });
  return taskOf(state.doc).plottedInputs === 1 ? { x: [across], y: up } : { x: [across, up] };
}

/** @param {Pair[]} pixels */
function addAt(pixels) {
  const { doc, ui } = store.get();
  if (doc.points.y.length + pixels.length > boot.limits.points) {
    return toast(`The plane holds at most ${formatCount(boot.limits.points, "point")}.`);
  }
  const added = pixels.map(placedAt);
  addPoints({
    X: added.map(({ x }) => x),
    y: added.map(({ y }) => y ?? (taskOf(doc).hasClasses ? ui.brush : 1)),
    test: added.map(() => ui.brushTest),
  });
}

/** @type {(index: number, pixel: Pair) => void} */
export const movePoint = (index, pixel) => editPoint(index, placedAt(pixel));

/**
 * Gives a point the next class.
 * @param {number | undefined} index
 */
export function flip(index) {
  const { doc } = store.get();
  if (index === undefined || !taskOf(doc).hasClasses) return;
  editPoint(index, {
    y: doc.classes[(doc.classes.indexOf(doc.points.y[index]) + 1) % doc.classes.length],
  });
}

/**
 * @param {Pair} centre
 * @returns {Pair}
 */
function scattered([left, top]) {
  const [radius, angle] = [BRUSH_RADIUS * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
  return [left + radius * Math.cos(angle), top + radius * Math.sin(angle)];
}

/** @type {Stroke["move"]} */
const panBetween = (pixel, previous) => pan([pixel[0] - previous[0], pixel[1] - previous[1]]);

/**
 * @param {Pair} start
 * @param {number} index
 * @returns {Stroke}
 */
function dragStroke(start, index) {
  const [left, top] = pixelOfPoint(store.get(), index);
  return {
    tap: () => select(index),
    move(pixel, previous) {
      if (previous === start) store.patch({ ui: { held: index, selected: index } });
      // An undo or a new data set in mid-drag lets go of the point.
      if (store.get().ui.held !== index) return;
      movePoint(index, [left + pixel[0] - start[0], top + pixel[1] - start[1]]);
    },
  };
}

/**
 * Begins a stroke of the chosen tool.
 * @param {Pair} start
 * @param {number | undefined} index the point under it
 * @returns {Stroke}
 */
export function strokeAt(start, index) {
  switch (toolOf(store.get())) {
    case "add":
      if (index !== undefined) return dragStroke(start, index);
      return {
        tap() {
          select(null);
          addAt([start]);
        },
        move: panBetween,
      };
    case "spray": {
      let last = start;
      return {
        tap: () => addAt(Array.from({ length: SPRAY_BURST }, () => scattered(start))),
        move(pixel) {
          if (distance(pixel, last) < SPRAY_SPACING) return;
          last = pixel;
          addAt([scattered(pixel)]);
        },
      };
    }
    case "erase":
      return {
        tap: () => removePoints(index === undefined ? swept(start, start, BRUSH_RADIUS) : [index]),
        move: (pixel, previous) => removePoints(swept(previous, pixel, BRUSH_RADIUS)),
      };
    case "flip": {
      const flipped = new Set();
      return {
        tap: () => flip(index),
        move(pixel, previous) {
          for (const near of swept(previous, pixel, BRUSH_RADIUS / 2)) {
            if (!flipped.has(near)) flip(near);
            flipped.add(near);
          }
        },
      };
    }
    case "pan":
      return { tap: () => select(index ?? null), move: panBetween };
  }
}
