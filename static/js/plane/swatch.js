/** A small picture of a Plotly trace's marker or line, for the legend and the brushes. */

import { svg } from "../ui/dom.js";

/** @type {Record<string, string>} */
const SHAPES = {
  circle: "M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0",
  square: "M-1-1h2v2h-2z",
  diamond: "M0-1 1 0 0 1-1 0z",
  cross: "M-1 0h2M0-1v2",
  x: "M-.7-.7.7.7M-.7.7.7-.7",
  dot: "M-.1 0h.2",
};

/** @param {any} [line] */
function stroke(line) {
  const named = { dash: "5 3", dot: "2 2", dashdot: "5 2 2 2" }[String(line?.dash)];
  return {
    stroke: line?.color,
    "stroke-width": line?.width ?? 1,
    "stroke-dasharray": named ?? line?.dash,
    "vector-effect": "non-scaling-stroke",
  };
}

/**
 * @param {{marker?: any, line?: any}} trace
 * @param {number} [radius]
 */
export function swatch({ marker, line }, radius = 5.5) {
  const [shape, engraving] = String(marker?.symbol ?? "circle").split("-");
  const drawing =
    marker && shape !== "arrow"
      ? svg("path", {
          d: (SHAPES[shape] ?? SHAPES.circle) + (SHAPES[engraving] ?? ""),
          transform: `scale(${radius})`,
          fill: marker.color,
          opacity: marker.opacity,
          ...stroke(marker.line),
        })
      : svg("path", { d: "M-8 0h16", ...stroke(line) });
  return svg("svg", { class: "swatch", viewBox: "-8 -8 16 16", "aria-hidden": true }, drawing);
}
