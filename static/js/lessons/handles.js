/** The grips by which a reader moves a figure's line or probe, with a pointer or the arrow keys. */

import { beginGesture, endGesture } from "../state/history.js";
import { el, svg } from "../ui/dom.js";

/**
 * @import {Pair} from "../state/state.js"
 * @import {Attempt} from "./attempt.js"
 * @import {Frame} from "./figure.js"
 * @typedef {{name: string, label: string, at: () => Pair, moveTo: (position: Pair) => void}} Grip
 */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = { fine: 4, coarse: 24 };

/** @type {(a: Pair, b: Pair, times?: number) => Pair} */
const plus = (a, b, times = 1) => [a[0] + times * b[0], a[1] + times * b[1]];

/**
 * @param {Attempt} attempt
 * @returns {Grip[]}
 */
function gripsOf(attempt) {
  const { probe, line } = attempt.held;
  if (probe) {
    // The server may hold the probe to a line, so the grip sits where it is drawn.
    const drawn = () => attempt.verdict?.marks.find(({ role }) => role === "spot")?.points[0];
    const moveTo = (/** @type {Pair} */ position) => attempt.hold({ probe: position });
    return [{ name: "probe", label: "The point", at: () => drawn() ?? probe, moveTo }];
  }
  if (!line) return [];
  const ends = () => attempt.held.line ?? line;
  const middle = () => plus(ends()[0], plus(ends()[1], ends()[0], -1), 0.5);
  /** @type {(index: number) => Grip} */
  const end = (index) => ({
    name: "end",
    label: `Handle ${index + 1}, which turns the line`,
    at: () => ends()[index],
    moveTo: (position) => attempt.hold({ line: ends().with(index, position) }),
  });
  /** @param {Pair} position */
  const shift = (position) => {
    const by = plus(position, middle(), -1);
    attempt.hold({ line: ends().map((at) => plus(at, by)) });
  };
  return [end(0), { name: "middle", label: "The whole line", at: middle, moveTo: shift }, end(1)];
}

/**
 * @param {Element} element
 * @param {Grip} grip
 * @param {Frame} frame
 */
function makeDraggable(element, grip, frame) {
  /** @param {Pair} pixel */
  const moveTo = ([left, top]) => {
    const { clientWidth, clientHeight } = frame.element;
    const [x, y] = [
      Math.min(Math.max(left, 0), clientWidth),
      Math.min(Math.max(top, 0), clientHeight),
    ];
    grip.moveTo(frame.toData([x, y]));
  };
  /** @type {Pair} from the pointer to the grip, so that the grip does not jump when it is taken */
  let offset = [0, 0];
  const target = /** @type {HTMLElement} */ (element);
  target.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    target.setPointerCapture(pointerId);
    beginGesture();
    offset = plus(frame.toPixel(grip.at()), [clientX, clientY], -1);
  });
  target.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (target.hasPointerCapture(pointerId)) moveTo(plus(offset, [clientX, clientY]));
  });
  target.addEventListener("lostpointercapture", endGesture);
  target.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const pixels = event.shiftKey ? KEY_PIXELS.coarse : KEY_PIXELS.fine;
    moveTo(plus(frame.toPixel(grip.at()), ARROWS[event.key], pixels));
  });
}

/**
 * @param {Attempt} attempt
 * @param {Frame} frame
 * @returns {() => void} puts the grips in their places
 */
export function mountHandles(attempt, frame) {
  const grips = gripsOf(attempt);
  const buttons = grips.map((grip) => {
    const label = `${grip.label}: drag it, or use the arrow keys`;
    const button = el("button", { class: `grip ${grip.name}`, "aria-label": label, title: label });
    makeDraggable(button, grip, frame);
    return button;
  });
  const whole = grips.find(({ name }) => name === "middle");
  const rail = svg("polyline");
  if (whole) makeDraggable(rail, whole, frame);
  frame.element.append(svg("svg", { class: "rail", "aria-hidden": true }, rail), ...buttons);

  return () => {
    for (const [index, { at }] of grips.entries()) {
      const [left, top] = frame.toPixel(at());
      buttons[index].style.translate = `${left}px ${top}px`;
    }
    const line = attempt.verdict?.marks.find(({ role }) => role === "line");
    rail.setAttribute("points", whole && line ? line.points.map(frame.toPixel).join(" ") : "");
  };
}
