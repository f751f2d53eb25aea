/** Turns the server's marks into SVG. A mark's role is its class in lessons.css. */

import { svg } from "../ui/dom.js";

/**
 * @import {Pair} from "../state/state.js"
 * @typedef {object} Mark
 * @property {"path" | "area" | "arrow" | "dot" | "label"} shape
 * @property {string} role
 * @property {Pair[]} points in the axes' units
 * @property {string} text
 */

const ARROWHEAD = "M0 0l-11 -5v10z";

/** @type {(pixel: number[], words: string) => Element} */
const label = ([x, y], words) => svg("text", { x, y }, words);

/** @type {Record<Mark["shape"], (pixels: Pair[], text: string) => Element[]>} */
const SHAPES = {
  path: (pixels) => [svg("polyline", { points: pixels.join(" ") })],
  area: (pixels) => [svg("polygon", { points: pixels.join(" ") })],
  label: ([pixel], text) => [label(pixel, text)],
  dot: ([[cx, cy]], text) => [svg("circle", { cx, cy, r: 5 }), label([cx + 17, cy - 15], text)],
  arrow([tail, tip], text) {
    const [across, down] = [tip[0] - tail[0], tip[1] - tail[1]];
    if (Math.hypot(across, down) < 4) return [];
    const angle = Math.atan2(down, across);
    const transform = `translate(${tip}) rotate(${(angle * 180) / Math.PI})`;
    return [
      ...SHAPES.path([tail, tip], ""),
      svg("path", { d: ARROWHEAD, transform }),
      label([tip[0] + 20 * Math.cos(angle), tip[1] + 18 * Math.sin(angle)], text),
    ];
  },
};

/**
 * @param {Mark} mark
 * @param {(position: Pair) => Pair} toPixel
 */
export const drawMark = ({ shape, role, points, text }, toPixel) =>
  svg("g", { "data-role": role }, SHAPES[shape](points.map(toPixel), text));
