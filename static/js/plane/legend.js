/** The legend, made from the named traces. Each entry switches a layer of the plot. */

import { setView } from "../state/actions.js";
import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { LAYERS, layerOf } from "./layers.js";
import { drawnRows } from "./sample.js";
import { swatch } from "./swatch.js";

/** The layers in the legend now, in its order. @type {string[]} */
let listed = [];

/**
 * Undoes `plainLabel`.
 * @param {string} name
 */
const asText = (name) => name.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/** @param {string} layer */
function toggle(layer) {
  const { hidden } = store.get().doc.view;
  const others = hidden.filter((name) => name !== layer);
  // The pointer is still on the entry, and would keep the rest of the plot dim.
  store.patch({ ui: { lit: null } });
  setView({ hidden: hidden.includes(layer) ? others : [...others, layer] });
}

/** @param {boolean} reveal shows the first hidden layer, or else hides the last one shown */
export function stepLayers(reveal) {
  const { hidden } = store.get().doc.view;
  const candidates = listed.filter((layer) => hidden.includes(layer) === reveal);
  const layer = candidates.at(reveal ? 0 : -1);
  if (layer) toggle(layer);
}

/**
 * @param {string} layer
 * @param {any[]} traces
 */
function entry(layer, traces) {
  const { term, title } = LAYERS[layer] ?? {};
  /** The formula after a comma is left to the explanation. A class keeps its whole name. */
  const words = (/** @type {string} */ name) =>
    asText(term && layer !== "points" ? name.split(",")[0] : name);
  const parts = title
    ? [el("span", {}, traces.map((trace) => swatch(trace)).reverse(), el("span", {}, title))]
    : traces.map((trace) => el("span", {}, swatch(trace), el("span", {}, words(trace.name))));
  const attributes = { "data-layer": layer, "data-term": term, onclick: () => toggle(layer) };
  return el("li", {}, el("button", attributes, parts));
}

/**
 * @param {HTMLElement} element
 * @returns {(traces: any[], state: import("../state/state.js").State) => void} redraws only on a change
 */
export function legendIn(element) {
  const showSwitches = () => {
    const { hidden } = store.get().doc.view;
    for (const button of element.querySelectorAll("button")) {
      button.ariaPressed = String(!hidden.includes(button.dataset.layer ?? ""));
    }
  };
  store.watch(({ doc }) => doc.view.hidden, showSwitches);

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
    const tracesOf = (/** @type {string} */ layer) => named.filter((t) => layerOf(t) === layer);
    const layers = new Set([...Object.keys(LAYERS), ...named.map(layerOf)]);
    listed = [...layers].filter((layer) => tracesOf(layer).length > 0);
    const focused = element.querySelector(":focus-visible")?.getAttribute("data-layer");
    element.replaceChildren(
      ...(sample ? [el("li", { class: "sample" }, sample)] : []),
      ...listed.map((layer) => entry(layer, tracesOf(layer))),
    );
    showSwitches();
    // An entry that comes or goes during a run must not take the keyboard's place away.
    if (focused)
      element.querySelectorAll("button")[listed.indexOf(focused)]?.focus({ preventScroll: true });
  };
}
