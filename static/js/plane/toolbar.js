/** Above the plane: the tools, the class to draw with, the pair on show, history and zoom. */

import { checkbox, control, segmented } from "../controls/inputs.js";
import { chooseBrush, redo, removePoints, setView, undo } from "../state/actions.js";
import { freshLabel, MAX_CLASSES } from "../state/points.js";
import { currentSnapshot } from "../state/run.js";
import { isRegression } from "../state/state.js";
import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { formatLabel, formatPair } from "../ui/format.js";
import { icon, iconButton } from "../ui/icons.js";
import { fitView, ZOOM_STEP, zoom } from "./navigation.js";
import { pointMarker } from "./point-traces.js";
import { canPrune, keepSupportVectors } from "./prune.js";
import { swatch } from "./swatch.js";

/**
 * @import {Label, State} from "../state/state.js"
 * @import {Tool} from "../state/ui.js"
 */

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ["add", "Add", "Click to add a point; drag one to move it"],
  ["spray", "Spray", "Drag to spray points"],
  ["erase", "Erase", "Click a point, or sweep over many"],
  ["flip", "Flip", "Click a point to give it the next class"],
  ["pan", "Pan", "Drag to move the view"],
];

/**
 * @param {HTMLButtonElement} button
 * @param {(state: State) => boolean} condition
 */
function enabledWhen(button, condition) {
  store.watch(condition, (enabled) => button.toggleAttribute("disabled", !enabled));
  return button;
}

function tools() {
  const options = TOOLS.map(([value, label, title]) => ({
    value,
    content: [icon(value), el("span", {}, label)],
    attributes: { "aria-label": label, title, value },
  }));
  const input = segmented("Tool", options, (tool) => store.patch({ ui: { tool } }));
  store.watch(({ ui }) => ui.tool, input.show);
  store.watch(
    ({ doc }) => isRegression(doc),
    (regression, { ui }) => {
      input.element.querySelector("[value=flip]")?.toggleAttribute("hidden", regression);
      if (regression && ui.tool === "flip") store.patch({ ui: { tool: "add" } });
    },
  );
  return el("div", { class: "tools", ...control("tools", "Drawing tools") }, input.element);
}

function brushes() {
  const element = el("div", { class: "group", ...control("classes", "Class of new points") });
  let show = (/** @type {Label} */ _) => {};
  store.watch(
    ({ doc, ui }) => [ui.labels, ui.dark, isRegression(doc)],
    (_, state) => {
      const { labels, brush } = state.ui;
      const options = labels.map((value) => {
        const name = formatLabel(value, labels);
        const marker = pointMarker(state, value, false);
        return {
          value,
          content: [swatch({ marker }), labels.length < 4 && el("span", {}, name)],
          attributes: { "aria-label": `Class ${name}`, title: `Draw class ${name}` },
        };
      });
      const input = segmented("Class of new points", options, chooseBrush);
      input.element.classList.add("brushes");
      element.replaceChildren(input.element);
      element.hidden = isRegression(state.doc);
      show = input.show;
      show(brush);
    },
  );
  store.watch(
    ({ ui }) => ui.brush,
    (brush) => show(brush),
  );
  return element;
}

function pairPicker() {
  const onchange = () => setView({ pair: picker.selectedIndex });
  const picker = el("select", { "aria-label": "Pair of classes on show", onchange });
  const element = el(
    "div",
    { class: "pair-picker", ...control("pair", "Pair of classes") },
    picker,
  );
  store.watch(
    (state) => {
      const snapshot = currentSnapshot(state);
      if (!snapshot || snapshot.machines.length < 2) return [];
      return snapshot.machines.map(({ classes }) => formatPair(snapshot, classes));
    },
    (pairs, { run }) => {
      picker.replaceChildren(...pairs.map((pair) => el("option", {}, pair)));
      picker.selectedIndex = run.trained?.pair ?? 0;
      element.hidden = pairs.length === 0;
    },
  );
  store.watch(
    ({ run }) => run.trained?.pair ?? 0,
    (selectedIndex) => Object.assign(picker, { selectedIndex }),
  );
  return element;
}

const addClass = () => chooseBrush(freshLabel(store.get().ui.labels));

function menu() {
  /** @type {(name: import("../ui/icons.js").Icon, label: string, run: () => void) => HTMLButtonElement} */
  const item = (name, label, run) => {
    const onclick = () => {
      items.hidePopover();
      run();
    };
    return el("button", { class: "button quiet", onclick }, icon(name), label);
  };
  const test = checkbox("New points are test points", undefined, (brushTest) =>
    store.patch({ ui: { brushTest } }),
  );
  const items = el(
    "div",
    { id: "plane-menu", class: "menu", popover: true },
    enabledWhen(
      item("support", "Remove all but the support vectors", keepSupportVectors),
      canPrune,
    ),
    enabledWhen(
      item("add", "Add a class", addClass),
      ({ doc, ui }) => !isRegression(doc) && ui.labels.length < MAX_CLASSES,
    ),
    test.element,
  );
  const clear = () => removePoints([...store.get().doc.points.y.keys()]);
  return el(
    "div",
    { class: "group", ...control("edit", "Clear, and keep the support vectors") },
    enabledWhen(iconButton("clear", "Clear", clear), ({ doc }) => doc.points.y.length > 0),
    iconButton("more", "More", null, { popovertarget: "plane-menu" }),
    items,
  );
}

/** @param {HTMLElement} element */
export function mountToolbar(element) {
  const history = el(
    "div",
    { class: "group", ...control("history", "Undo and redo") },
    enabledWhen(iconButton("undo", "Undo", undo), (state) => state.history.past.length > 0),
    enabledWhen(iconButton("redo", "Redo", redo), (state) => state.history.future.length > 0),
  );
  const zooming = el(
    "div",
    { class: "group", ...control("zoom", "Zoom") },
    iconButton("zoomOut", "Zoom out", () => zoom(1 / ZOOM_STEP)),
    iconButton("zoomIn", "Zoom in", () => zoom(ZOOM_STEP)),
    iconButton("fit", "Fit the points", fitView),
  );
  const commands = el("div", { class: "group apart" }, history, zooming, menu());
  element.append(tools(), brushes(), pairPicker(), commands);
}
