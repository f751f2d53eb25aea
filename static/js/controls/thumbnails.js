/** A generated set in miniature, with its name. */

import { distinct, positionOf, UNIT_RANGE } from "../state/points.js";
import { TASKS } from "../state/tasks.js";
import { el, svg } from "../ui/dom.js";

/** @param {import("../state/boot.js").Dataset} set */
export function miniature({ name, task, thumbnail }) {
  const points = { X: [], y: [], ...thumbnail, test: [] };
  const labels = distinct(points.y);
  const dots = points.y.map((label, index) => {
    const [cx, up] = positionOf(points, index);
    const colour = TASKS[task].hasClasses ? labels.indexOf(label) : 0;
    return { colour, cx, cy: -up };
  });
  // Later classes are drawn last, so that a lone point among the first class shows.
  const circles = dots
    .sort((a, b) => a.colour - b.colour)
    .map(({ colour, cx, cy }) =>
      svg("circle", { cx, cy, r: 0.08, fill: `var(--class-${colour})` }),
    );
  if (name === "outlier") {
    // Without a ring it would pass for the separable set. It is the leftmost of its class.
    const [{ cx, cy }] = dots.filter(({ colour }) => colour === 1).sort((a, b) => a.cx - b.cx);
    const ring = { fill: "var(--class-1)", stroke: "var(--ink)", "stroke-width": 0.06 };
    circles.push(svg("circle", { cx, cy, r: 0.17, ...ring }));
  }
  const [low, high] = UNIT_RANGE.x;
  const viewBox = [low, low, high - low, high - low].join(" ");
  return svg("svg", { viewBox, "aria-hidden": true }, circles);
}

/**
 * @param {string} title
 * @param {Element} picture
 * @param {() => void} onclick
 */
export function thumbnail(title, picture, onclick) {
  const frame = el("span", { class: "frame" }, picture);
  return el("button", { class: "thumbnail", "aria-label": title, onclick }, frame, title);
}
