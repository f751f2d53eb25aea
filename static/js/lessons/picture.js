/** The screen of a step as one Plotly figure, for a hand-in. */

import { planeForExport } from "../share/caption.js";
import { store } from "../state/store.js";
import { plainLabel, themedLayout, token } from "../ui/plotting.js";

/** @import {Mark} from "./marks.js" */

/**
 * @param {Mark} mark
 * @param {Element} drawn the same mark on the page, which gives its colours
 */
function traceOf({ shape, role, points, text }, drawn) {
  const { color, fill } = getComputedStyle(drawn);
  const isLine = points.length > 1;
  const dashed =
    drawn.firstElementChild && getComputedStyle(drawn.firstElementChild).strokeDasharray;
  return {
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y),
    mode: isLine ? "lines+text" : shape === "dot" ? "markers+text" : "text",
    text: points.map((_, index) => (index === points.length - 1 ? plainLabel(text) : "")),
    textposition: shape === "label" ? "middle center" : "top right",
    textfont: { color, size: 13 },
    marker: { color, size: 18, symbol: "circle-open", opacity: Number(role !== "name") },
    line: { color, width: role === "axis" ? 0.5 : 2, dash: dashed === "none" ? "solid" : "dash" },
    ...(shape === "area" && { fill: "toself", fillcolor: fill, opacity: 0.07 }),
    showlegend: false,
  };
}

/**
 * @param {Mark[]} marks
 * @param {import("../state/state.js").Pair[] | null} cover
 */
export function pictureOf(marks, cover) {
  const drawn = document.querySelectorAll(".marks > g");
  const traces = marks.map((mark, index) => traceOf(mark, drawn[index]));
  if (!cover) {
    const { data, layout } = planeForExport(store.get());
    return structuredClone({ data: [...data, ...traces], layout });
  }
  const [xaxis, yaxis] = cover.map((range) => ({ range, visible: false }));
  const paper = { width: 540, height: 480, paper_bgcolor: token("surface") };
  return { data: traces, layout: themedLayout({ xaxis, yaxis, ...paper }) };
}
