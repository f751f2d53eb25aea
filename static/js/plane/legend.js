/** The legend, made from the named traces that are drawn. */

import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { drawnRows } from "./sample.js";
import { swatch } from "./swatch.js";

/**
 * Undoes `plainLabel`.
 * @param {string} name
 */
const asText = (name) => name.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/**
 * @param {HTMLElement} element
 * @returns {(traces: any[], state: import("../state/state.js").State) => void} redraws only on a change
 */
export function legendIn(element) {
  let drawn = "";
  return (traces, { doc, ui }) => {
    const named = traces.filter((trace) => trace.name && trace.showlegend !== false);
    const [shown, all] = [drawnRows(doc.points).length, doc.points.y.length];
    const sample =
      shown < all &&
      `Showing ${formatCount(shown)} of ${formatCount(all)} points; the model uses them all`;
    const key = JSON.stringify([named.map((trace) => trace.name), sample, ui.dark]);
    if (key === drawn) return;
    drawn = key;
    element.replaceChildren(
      ...named.map((trace) => el("li", {}, swatch(trace), el("span", {}, asText(trace.name)))),
      ...(sample ? [el("li", { class: "sample" }, sample)] : []),
    );
  };
}
